{{ config(materialized='table') }}

-- Despite its name, icd9code lists ICD-9 and ICD-10 codes.

with lists as (
    select
        icd9code,
        {{ eicu_diagnosis_codes() }} as codes
    from ({{ distinct_values(source('eicu', 'diagnosis'), ['icd9code']) }}) as written
),

listed as (
    select
        icd9code,
        trim(listed_code) as icd_code,
        case when {{ matches('trim(listed_code)', '^(\\d|V\\d\\d(\\.?\\d\\d?)?$|E\\d{3})') }} then 9 else 10 end as icd_version,
        row_number() over (partition by icd9code order by listed_code) = 1 as is_first
    from (select icd9code, {{ each_of("split(codes, ',')") }} as listed_code from lists) as each_code
),

numbered as (
    select
        *,
        row_number() over (order by encounter_id asc, event_time asc nulls last, icd9code asc) as row_key
    from ({{ eicu_events('diagnosis', 'events.diagnosisoffset') }}) as diagnosis
),

charted as (
    select
        numbered.source_table,
        numbered.patient_id,
        numbered.encounter_id,
        numbered.event_time,
        numbered.row_key,
        listed.icd_code,
        listed.icd_version,
        listed.is_first
    from numbered
    inner join listed on numbered.icd9code = listed.icd9code
),

first_rows as (
    select
        encounter_id,
        icd_code,
        min(row_key) as row_key
    from charted
    group by encounter_id, icd_code
),

codes as (
    select
        charted.*,
        charted.row_key > first_rows.row_key as is_repeat
    from charted
    inner join first_rows on {{ same_values('charted', 'first_rows', ['encounter_id', 'icd_code']) }}
)

select
    patient_id,
    encounter_id,
    'problem' as diagnosis_type,
    event_time as diagnosis_time,
    icd_version,
    icd_code,
    case
        when patient_id is not null and event_time is null then 'no time'
        when patient_id is not null and is_repeat then 'charted again'
    end as set_aside_reason,
    case when is_first then source_table end as source_table
from codes
where is_first or (not is_repeat and event_time is not null)
