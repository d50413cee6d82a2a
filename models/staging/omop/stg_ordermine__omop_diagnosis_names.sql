select
    case when vocabulary_id = 'ICD9CM' then 9 else 10 end as icd_version,
    concept_code as icd_code,
    concept_name as description
from {{ source('omop', 'concept') }}
where vocabulary_id in ('ICD9CM', 'ICD10CM', 'ICD10')
