{{ config(materialized='table') }}

with entries as (
    select
        source_table,
        patient_id,
        encounter_id,
        event_time,
        'admission_diagnosis' as category,
        'apache/' || {{ slug('admitdxname') }} as code,
        admitdxname as description,
        not {{ matches('admitdxpath', '\\|(All Diagnosis|Organ System)\\|') }} as is_form_answer
    from ({{ eicu_events('admissiondx', 'events.admitdxenteredoffset') }}) as admissiondx

    union all

    select
        source_table,
        patient_id,
        encounter_id,
        event_time,
        'problem' as category,
        'eicu/' || {{ slug(replace_all('diagnosisstring', '^[^|]*\\|', '')) }} as code,
        replace({{ replace_all('diagnosisstring', '^[^|]*\\|', '') }}, '|', ': ') as description,
        false as is_form_answer
    from ({{ eicu_events('diagnosis', 'events.diagnosisoffset') }}) as diagnosis
    where {{ eicu_diagnosis_codes() }} is null

    union all

    select
        source_table,
        patient_id,
        encounter_id,
        event_time,
        'problem' as category,
        'history/' || {{ slug(replace_all('pasthistorypath', '^.*Organ Systems/[^/]*/|\\(R\\)', '')) }} as code,
        'History: ' || pasthistoryvalue as description,
        pasthistorypath not like '%Organ Systems/%' as is_form_answer
    from ({{ eicu_events('pasthistory', 'events.pasthistoryenteredoffset') }}) as pasthistory
)

select
    patient_id,
    encounter_id,
    event_time as item_time,
    category,
    code,
    description,
    case when is_form_answer then 'answer on a form, not a diagnosis' else {{ charted_again('code') }} end as set_aside_reason,
    source_table
from entries
