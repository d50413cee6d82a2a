select
    subject_id as patient_id,
    hadm_id as encounter_id,
    'discharge' as diagnosis_type,
    cast(null as timestamp) as diagnosis_time,
    icd_version,
    icd_code,
    cast(null as string) as set_aside_reason,
    'diagnoses_icd' as source_table
from {{ source('mimic_iv', 'diagnoses_icd') }}
