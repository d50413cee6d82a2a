{{ config(materialized='table') }}

with concepts as (
    select * from {{ ref('stg_ordermine__omop_concepts') }}
),

visits as (
    select
        patient_id,
        encounter_id,
        min(arrival_time) as arrival_time,
        max(discharge_time) as discharge_time
    from {{ ref('stg_ordermine__omop_encounters') }}
    group by patient_id, encounter_id
),

conditions as (
    select
        given_rows.*,
        visits.arrival_time,
        visits.discharge_time,
        standard.concept_name,
        given.concept_name as source_name,
        given.vocabulary_id,
        coalesce(given_rows.condition_start_datetime, given_rows.condition_start_date) as start_time,
        date_trunc('day', coalesce(given_rows.condition_start_datetime, given_rows.condition_start_date)) as start_day,
        {{ omop_known_time('given_rows.condition_start') }} as known_time,
        coalesce(given_rows.condition_status_concept_id, '0') in ('32896', '32903', '32909', '4230359') as is_final,
        coalesce({{ omop_record_kind('given_rows.condition_type_concept_id') }}, '') = 'billing record' as is_billed,
        upper(translate(coalesce(given.concept_code, given_rows.condition_source_value), '†*', '')) as icd_code
    from {{ source('omop', 'condition_occurrence') }} as given_rows
    left join concepts as standard on given_rows.condition_concept_id = standard.concept_id
    left join concepts as given on given_rows.condition_source_concept_id = given.concept_id
    left join visits on given_rows.person_id = visits.patient_id and given_rows.visit_occurrence_id = visits.encounter_id
),

-- A code that was made afterwards and names no visit may belong to any stay of that day.
stay_ends as (
    select
        days.person_id,
        days.start_day,
        max(visits.discharge_time) as stay_end_time
    from (
        select distinct
            person_id,
            start_day
        from conditions
        where arrival_time is null and (is_billed or is_final)
    ) as days
    inner join visits
        on
            days.person_id = visits.patient_id
            and days.start_day between date_trunc('day', visits.arrival_time) and visits.discharge_time
    group by days.person_id, days.start_day
),

placed as (
    select
        conditions.*,
        stay_ends.stay_end_time
    from conditions
    left join stay_ends on conditions.person_id = stay_ends.person_id and conditions.start_day = stay_ends.start_day
),

classified as (
    select
        *,
        case
            when vocabulary_id = 'ICD9CM' then 9
            when vocabulary_id like 'ICD10%' then 10
            when vocabulary_id is not null then null
            -- Local ids and Read codes can look like ICD. Beside a standard concept, it takes a claim or ICD's own dot.
            when
                coalesce(condition_concept_id, '0') <> '0' and not is_billed
                and not {{ matches('icd_code', '^(E\\d{3}|[0-9A-Z]\\d[0-9A-Z])\\.[0-9A-Z]') }}
                then null
            -- Without its dot, E8490 could be of either version.
            when {{ matches('icd_code', '^E(0[0-3]|8\\d)\\d\\d?$') }} then 0
            when {{ matches('icd_code', '^((\\d{3}|V\\d\\d)(\\.?\\d\\d?)?|E[089]\\d\\d\\.\\d|E9\\d{2,3})$') }} then 9
            when {{ matches('icd_code', '^[A-Z]\\d[0-9A-Z](\\.?[0-9A-Z]{1,4})?$') }} then 10
        end as own_version,
        case
            when condition_status_concept_id in ('32890', '32901', '32907', '4203942') then 'admission'
            when condition_type_concept_id in ('32840', '38000245') then 'problem'
            -- Most conditions are coded after the visit and dated to its start. One with a time of its own was charted then.
            when start_time > arrival_time and start_time = known_time and not is_billed and not is_final then 'problem'
            when arrival_time is null then 'problem'
            else 'discharge'
        end as diagnosis_type
    from placed
),

{%- set in_visit = '(nullif(own_version, 0))'
    ~ ' over (partition by person_id, coalesce(visit_occurrence_id, cast(start_time as string)))' %}

versioned as (
    select
        *,
        case
            when own_version <> 0 then own_version
            when own_version = 0 and min{{ in_visit }} = max{{ in_visit }} then min{{ in_visit }}
        end as icd_version
    from classified
)

select
    person_id as patient_id,
    visit_occurrence_id as encounter_id,
    diagnosis_type,
    case
        when diagnosis_type = 'discharge' then discharge_time
        when arrival_time is null and (is_billed or is_final)
            then greatest({{ end_of_day('start_day') }}, stay_end_time)
        when diagnosis_type = 'admission' and start_time <> known_time then coalesce(arrival_time, known_time)
        when known_time < arrival_time then arrival_time
        else known_time
    end as diagnosis_time,
    icd_version,
    icd_code,
    {{ omop_code('condition_concept_id', 'concept_name', 'condition_source_value') }} as code,
    coalesce(concept_name, source_name, condition_source_value) as description
from versioned
