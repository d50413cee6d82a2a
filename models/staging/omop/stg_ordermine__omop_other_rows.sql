with persons as (
    select distinct person_id from {{ source('omop', 'person') }}
)

select
    death.person_id as patient_id,
    coalesce(death.death_datetime, death.death_date) as row_time,
    'death' as code,
    case
        when persons.person_id is null then 'unknown patient'
        when coalesce(death.death_datetime, death.death_date) is null then 'no time'
    end as set_aside_reason,
    'death' as source_table
from {{ source('omop', 'death') }} as death
left join persons on death.person_id = persons.person_id
