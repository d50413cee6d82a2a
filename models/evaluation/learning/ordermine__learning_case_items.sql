{{ config(materialized='view') }}

with firsts as (
    select
        model_key,
        visit_key,
        item_key,
        min(offset_us) as offset_us,
        bool_or(offset_us = 0) as is_at_arrival
    from {{ ref('ordermine__learning_instances') }}
    group by model_key, visit_key, item_key
),

placed as (
    select
        cases.model_key,
        cases.case_key,
        firsts.item_key,
        firsts.offset_us < cases.offset_us
        or (firsts.is_at_arrival and {{ is_known_on_arrival('catalog.category') }}) as is_query,
        catalog.is_candidate and firsts.offset_us < cases.offset_us + plans.follow_up_us as is_ordered
    from {{ ref('ordermine__learning_cases') }} as cases
    inner join firsts on cases.model_key = firsts.model_key and cases.visit_key = firsts.visit_key
    inner join {{ ref('ordermine__learning_plans') }} as plans on cases.model_key = plans.model_key
    inner join {{ ref('ordermine__item_catalog') }} as catalog on firsts.item_key = catalog.item_key
    where catalog.is_kept
)

select
    model_key,
    case_key,
    item_key,
    is_query
from placed
where is_query or is_ordered
