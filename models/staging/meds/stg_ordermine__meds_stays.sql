{{ config(materialized='table') }}

with stays as (
    select
        patient_id,
        encounter_id,
        arrival_time,
        discharge_time,
        coalesce(lead(arrival_time) over (partition by patient_id order by arrival_time), timestamp '9999-01-01')
            as next_arrival_time
    from {{ ref('stg_ordermine__meds_encounters') }}
),

-- Discharge codes are often dated to the arrival. Without a discharge they wait for the stay's last row.
last_rows as (
    select
        stays.patient_id,
        stays.encounter_id,
        max({{ known_by('given.time') }}) as last_time
    from {{ source('meds', 'data') }} as given
    inner join {{ ref('stg_ordermine__meds_codes') }} as codes on {{ meds_same_code() }}
    inner join stays
        on
            given.subject_id = stays.patient_id
            and {{ known_by('given.time') }} >= stays.arrival_time
            and {{ known_by('given.time') }} < stays.next_arrival_time
    where codes.is_event and stays.discharge_time is null
    group by stays.patient_id, stays.encounter_id
)

select
    stays.*,
    coalesce(stays.discharge_time, last_rows.last_time) as coded_time
from stays
left join last_rows on stays.patient_id = last_rows.patient_id and stays.encounter_id = last_rows.encounter_id
