select
    patient_id,
    encounter_id,
    measured_time,
    vital,
    value,
    source_table
from {{ staged('vital_signs') }}
