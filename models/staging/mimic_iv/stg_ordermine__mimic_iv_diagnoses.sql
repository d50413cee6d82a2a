select
    subject_id as patient_id,
    hadm_id as encounter_id,
    'discharge' as diagnosis_type,
    cast(null as timestamp) as diagnosis_time,
    icd_version,
    icd_code
from {{ source('mimic_iv', 'diagnoses_icd') }}
