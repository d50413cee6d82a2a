select
    patient_id,
    encounter_id,
    case when category = 'admission_diagnosis' then 'admission' else 'problem' end as diagnosis_type,
    coalesce(coded_time, event_time) as diagnosis_time,
    icd_version,
    icd_code,
    case when event_time is null then 'no time' end as set_aside_reason,
    'data' as source_table
from {{ ref('stg_ordermine__meds_events') }}
where category in ('admission_diagnosis', 'problem', 'discharge_diagnosis') and icd_version is not null
