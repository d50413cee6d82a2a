select
    patient_id,
    encounter_id,
    arrival_time,
    discharge_time,
    service
from {{ source('timeline', 'encounters') }}
