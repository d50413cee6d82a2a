select
    icd_version,
    icd_code,
    description
from {{ staged('diagnosis_names') }}
