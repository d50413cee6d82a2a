{{ config(materialized='batched', meta={'batches': 'ordermine__counting_plans'}) }}
-- depends_on: {{ ref('ordermine__counting_plans') }}
{%- set plan = current_batch() %}
{%- set places = range(1, plan.model_count | int + 1) %}

-- The self-join: each of a patient's items meets each of that patient's orders once, and a bit says if it followed.

with orders as (
    -- One array a word keeps this side of the join small enough for the processor's cache.
    select
        patient_key,
        word,
        array_agg(item_key * 64 + bit_number) as slots
    from {{ ref('ordermine__order_slots') }}
    where is_outcome = {{ plan.predicts_outcomes }}
    group by patient_key, word
),

weights as (
    select
        {% for place in places %}
            max(case when place_in_plan = {{ place }} then units end) as units_{{ place }},
        {% endfor %}
        interval_index
    from {{ ref('ordermine__interval_weights') }}
    where plan_key = {{ plan.plan_key }}
    group by interval_index
),

meetings as (
    select
        {% for place in places %}weights.units_{{ place }}, {% endfor %}
        followers.item_key as query_key,
        followers.mask,
        followers.mask & ~coalesce(followers.earlier_mask, 0) as first_time_mask,
        {{ each_of('orders.slots') }} as slot
    from {{ ref('ordermine__followers') }} as followers
    inner join orders on followers.patient_key = orders.patient_key and followers.word = orders.word
    inner join weights on followers.interval_index = weights.interval_index
    where
        followers.plan_key = {{ plan.plan_key }}
        and followers.item_key in (
            select catalog.item_key from {{ ref('ordermine__item_catalog') }} as catalog
            where catalog.is_kept
        )
),

pairs as (
    select
        {% for place in places %}{{ wide_sum('units_' ~ place) }} as units_{{ place }}, {% endfor %}
        query_key,
        slot >> 6 as order_key,
        sum((first_time_mask >> (slot & 63)) & 1) as patients
    from meetings
    where (mask >> (slot & 63)) & 1 = 1
    group by query_key, slot >> 6
),

{%- set units %}
    case models.place_in_plan {% for place in places %} when {{ place }} then pairs.units_{{ place }}{% endfor %} end
{%- endset %}

models as (
    select * from {{ ref('ordermine__model_totals') }}
    where plan_key = {{ plan.plan_key }}
)

select
    models.model_key,
    pairs.query_key,
    pairs.order_key,
    {{ weighted_count(units, 'models.unit') }} as n_ab,
    cast(pairs.patients as bigint) as patients
from pairs
cross join models
where pairs.query_key <> pairs.order_key and {{ units }} > 0
{{ stored_in_order('model_key, query_key') }}
