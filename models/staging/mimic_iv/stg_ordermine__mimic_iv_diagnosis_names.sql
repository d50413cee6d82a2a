select
    icd_version,
    icd_code,
    long_title as description
from {{ source('mimic_iv', 'd_icd_diagnoses') }}
