select
    patient_id,
    encounter_id,
    diagnosis_type,
    diagnosis_time,
    icd_version,
    icd_code,
    set_aside_reason,
    source_table
from {{ staged('diagnoses') }}
