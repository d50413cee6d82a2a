with sites as (
    select
        care_site_id,
        min(care_site_name) as care_site_name
    from {{ source('omop', 'care_site') }}
    group by care_site_id
)

select
    visits.person_id as patient_id,
    visits.visit_occurrence_id as encounter_id,
    coalesce(visits.visit_start_datetime, visits.visit_start_date) as arrival_time,
    {{ omop_known_time('visits.visit_end') }} as discharge_time,
    sites.care_site_name as service,
    'visit_occurrence' as source_table
from {{ source('omop', 'visit_occurrence') }} as visits
left join sites on visits.care_site_id = sites.care_site_id
