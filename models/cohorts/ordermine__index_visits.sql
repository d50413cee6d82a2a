{{ config(enabled=is_matching()) }}

with sides as (
    select
        visits.*,
        visits.cohort = settings.treated as is_treated,
        -- Visit keys rise with time within a patient.
        min(visits.visit_key) over (partition by visits.patient_key) as first_in_either,
        min(visits.visit_key) over (partition by visits.patient_key, visits.cohort) as first_in_cohort,
        count(*) over (partition by visits.visit_key) as cohort_count
    from {{ ref('ordermine__cohort_visits') }} as visits
    inner join {{ ref('ordermine__matching_settings') }} as settings on visits.cohort in (settings.treated, settings.control)
)

select
    cohort,
    is_treated,
    visit_key,
    patient_key,
    patient_id,
    encounter_id,
    arrival_time,
    first_time,
    last_time,
    case
        when visit_key > first_in_either then 'seen first in the other cohort'
        when cohort_count > 1 then 'first encounter is in both cohorts'
    end as exclusion
from sides
where visit_key = first_in_cohort
