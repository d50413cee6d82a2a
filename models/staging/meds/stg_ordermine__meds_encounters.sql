{{ config(materialized='table') }}

-- MEDS has no encounters. An arrival opens one, unless it continues another: an admission from the emergency department.

with written as (
    select distinct
        given.subject_id,
        case when codes.category = 'arrival' then {{ without_end_of_day('given.time') }} else given.time end as time,
        codes.category
    from {{ source('meds', 'data') }} as given
    inner join {{ ref('stg_ordermine__meds_codes') }} as codes on {{ meds_same_code() }}
    where codes.category in ('arrival', 'discharge') and given.subject_id is not null and given.time is not null
),

{%- set in_order = 'over (partition by subject_id order by time asc, category desc)' %}

-- A discharge with a date alone, and no stay to close, belongs to one that begins later that day.
boundaries as (
    select
        subject_id,
        case
            when category = 'discharge' and lag(category) {{ in_order }} is distinct from 'arrival' then {{ known_by('time') }}
            else time
        end as time,
        category
    from written

    union

    -- A visit from OMOP is one row, with its end in a column.
    select
        given.subject_id,
        case
            when given.end_time > given.time then given.end_time
            else {{ end_of_day("date_trunc('day', given.time)") }}
        end as time,
        'discharge' as category
    from {{ source('meds', 'data') }} as given
    inner join {{ ref('stg_ordermine__meds_codes') }} as codes on {{ meds_same_code() }}
    where codes.category = 'arrival' and given.subject_id is not null and given.end_time >= date_trunc('day', given.time)
),

marked as (
    select
        *,
        category = 'arrival' and not coalesce(
            lag(category) {{ in_order }} = 'arrival' and time <= lag(time) {{ in_order }} + interval '2' day, false
        ) as opens
    from boundaries
),

numbered as (
    select
        *,
        sum(case when opens then 1 else 0 end) {{ in_order }} as encounter_number
    from marked
),

stays as (
    select
        subject_id as patient_id,
        min(time) as arrival_time,
        max(case when category = 'discharge' then time end) as discharge_time
    from numbered
    where encounter_number > 0
    group by subject_id, encounter_number
),

visits as (
    select
        given.subject_id as patient_id,
        min({{ without_end_of_day('given.time') }}) as arrival_time,
        {{ end_of_day("date_trunc('day', min(given.time))") }} as discharge_time
    from {{ source('meds', 'data') }} as given
    inner join {{ ref('stg_ordermine__meds_codes') }} as codes on {{ meds_same_code() }}
    where codes.category = 'outpatient_visit' and given.subject_id is not null and given.time is not null
    group by given.subject_id, date_trunc('day', given.time)
)

select
    patient_id,
    cast(arrival_time as string) as encounter_id,
    arrival_time,
    discharge_time,
    cast(null as string) as encounter_class
from stays

union all

-- Without these, a patient who was never admitted would have admissions inferred from the times of their rows.
select
    visits.patient_id,
    cast(visits.arrival_time as string) as encounter_id,
    visits.arrival_time,
    visits.discharge_time,
    'outpatient' as encounter_class
from visits
where not exists (
    select 1 from stays
    where
        stays.patient_id = visits.patient_id and stays.arrival_time <= visits.discharge_time
        and coalesce(stays.discharge_time, stays.arrival_time + interval '2' day) >= visits.arrival_time
)
