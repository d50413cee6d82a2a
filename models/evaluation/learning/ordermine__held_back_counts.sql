{{ config(materialized='view') }}

with held_back as (
    select
        folds.model_key,
        folds.fold,
        units.unit_key,
        weights.interval_index,
        {{ weighted_count('weights.units', 'weights.unit') }} as weight
    from {{ ref('ordermine__learning_folds') }} as folds
    inner join {{ ref('ordermine__interval_weights') }} as weights on folds.model_key = weights.model_key
    inner join {{ ref('ordermine__units') }} as units
        on weights.plan_key = units.plan_key and folds.patient_key = units.patient_key
),

counted as (
    select
        unit_key,
        interval_index,
        query_key,
        order_key
    from {{ ref('ordermine__unit_pairs') }}
    where unit_key in (select held_back.unit_key from held_back)

    union all

    select
        unit_key,
        interval_index,
        item_key as query_key,
        0 as order_key
    from {{ ref('ordermine__followers') }}
    where word = 0
)

select
    held_back.model_key,
    held_back.fold,
    counted.query_key,
    counted.order_key,
    sum(held_back.weight) as n
from counted
inner join held_back on counted.unit_key = held_back.unit_key and counted.interval_index = held_back.interval_index
group by held_back.model_key, held_back.fold, counted.query_key, counted.order_key
