select
    patient_id,
    encounter_id,
    diagnosis_type,
    diagnosis_time,
    icd_version,
    icd_code,
    case when diagnosis_time is null then 'no time' end as set_aside_reason,
    'condition_occurrence' as source_table
from {{ ref('stg_ordermine__omop_conditions') }}
where icd_version is not null
