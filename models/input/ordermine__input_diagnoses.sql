select
    patient_id,
    encounter_id,
    diagnosis_type,
    diagnosis_time,
    icd_version,
    icd_code
from {{ staged('diagnoses') }}
