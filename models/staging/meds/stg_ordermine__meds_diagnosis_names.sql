select
    icd_version,
    icd_code,
    description
from {{ ref('stg_ordermine__meds_codes') }}
where category in ('admission_diagnosis', 'problem', 'discharge_diagnosis') and icd_version is not null
