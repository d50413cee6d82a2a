select
    patient_id,
    encounter_id,
    measured_time,
    vital,
    value
from {{ staged('vital_signs') }}
