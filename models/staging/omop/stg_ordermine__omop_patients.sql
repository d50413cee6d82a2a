with deaths as (
    select
        person_id,
        min(coalesce(death_datetime, death_date)) as death_time
    from {{ source('omop', 'death') }}
    group by person_id
),

locations as (
    select
        location_id,
        min(zip) as zip
    from {{ source('omop', 'location') }}
    group by location_id
)

select
    person.person_id as patient_id,
    try_cast(
        person.year_of_birth || '-' || coalesce(nullif(person.month_of_birth, '0'), '1')
        || '-' || coalesce(nullif(person.day_of_birth, '0'), '1') as date
    ) as birth_date,
    case person.gender_concept_id when '8507' then 'male' when '8532' then 'female' else person.gender_source_value end as sex,
    coalesce(races.concept_name, person.race_source_value, person.ethnicity_source_value) as ethnicity,
    locations.zip as zip_code,
    deaths.death_time,
    'person' as source_table
from {{ source('omop', 'person') }} as person
left join deaths on person.person_id = deaths.person_id
left join locations on person.location_id = locations.location_id
left join {{ ref('stg_ordermine__omop_concepts') }} as races on person.race_concept_id = races.concept_id
