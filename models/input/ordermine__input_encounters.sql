select
    patient_id,
    encounter_id,
    arrival_time,
    discharge_time,
    service,
    source_table
from {{ staged('encounters') }}
