{{ config(materialized='ephemeral', enabled=configured_cohorts() != []) }}

select
    listed.list,
    visits.visit_key
from {{ source('reference', 'cohort_lists') }} as listed
left join {{ ref('ordermine__visits') }} as visits
    on
        listed.patient_id = visits.patient_id
        and (listed.encounter_id is null or listed.encounter_id = visits.encounter_id)
