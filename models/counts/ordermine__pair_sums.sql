{{ config(
    materialized='successor',
    meta={'plans': 'ordermine__summing_plans'},
    post_hook="{{ delete_stale_rows(ref('ordermine__followers'), ref('ordermine__units'), 'unit_key') }}"
) }}
-- depends_on: {{ ref('ordermine__summing_plans') }}
-- The stale rows go only once their other readers are done, because Spark replaces the table to delete them.
-- depends_on: {{ ref('ordermine__model_items') }}
{%- set plan = current_batch() %}
{%- set places = range(1, plan.model_count | int + 1) %}

-- The self-join: each of a patient's items meets each of that patient's orders once, and a bit says if it followed.

with weights as (
    select
        {% for place in places %}
            max(case when place_in_plan = {{ place }} then units end) as units_{{ place }},
        {% endfor %}
        interval_index
    from {{ ref('ordermine__interval_weights') }}
    where plan_key = {{ plan.plan_key }}
    group by interval_index
),

orders as (
    -- One array a word keeps this side of the join small enough for the processor's cache.
    select
        markers.unit_key,
        markers.interval_index,
        markers.word,
        {{ first_word('markers.word') }} as first_word,
        markers.slots,
        {% for place in places %}
            pending.sign * weights.units_{{ place }} as units_{{ place }},
        {% endfor %}
        pending.sign
    from {{ ref('ordermine__followers') }} as markers
    inner join {{ ref('ordermine__pending_units') }} as pending on markers.unit_key = pending.unit_key
    inner join weights on markers.interval_index = weights.interval_index
    where markers.plan_key = {{ plan.plan_key }} and markers.item_key = 0 and pending.sign <> 0
),

words as (
    select
        {% for place in places %}orders.units_{{ place }}, {% endfor %}
        orders.sign,
        orders.slots,
        followers.item_key as query_key,
        {{ word_of('followers.mask', 'orders.word') }} as bits,
        {{ word_of('coalesce(followers.earlier_mask, 0)', 'orders.word') }} as earlier_bits
    from {{ ref('ordermine__followers') }} as followers
    inner join orders
        on
            followers.unit_key = orders.unit_key
            and followers.interval_index = orders.interval_index
            and followers.word = orders.first_word
    where followers.plan_key = {{ plan.plan_key }} and followers.mask <> 0
),

meetings as (
    select
        {% for place in places %}units_{{ place }}, {% endfor %}
        sign,
        query_key,
        bits,
        bits & ~earlier_bits as first_time_bits,
        {{ each_of('slots') }} as slot
    from words
    where bits <> 0
),

pairs as (
    select
        {% for place in places %}{{ wide_sum('units_' ~ place) }} as units_{{ place }}, {% endfor %}
        query_key,
        {{ slot_order('slot') }} as order_key,
        sum({{ 'sign * ' if plan.reuses_sums }}{{ slot_bit('first_time_bits', 'slot') }}) as patients
    from meetings
    where {{ slot_bit('bits', 'slot') }} = 1
    group by query_key, {{ slot_order('slot') }}
),

changes as (
    select
        places.place_in_plan,
        pairs.query_key,
        pairs.order_key,
        case places.place_in_plan
            {% for place in places %}when {{ place }} then pairs.units_{{ place }} {% endfor %}
        end as units,
        -- An item does not follow itself. As a filter, this would be pushed down to every meeting.
        case when pairs.query_key = pairs.order_key then 0 else cast(pairs.patients as int) end as patients
    from pairs
    cross join (values ({{ places | join('), (') }})) as places (place_in_plan)
),

sums as (
    {% if plan.reuses_sums %}
        select
            place_in_plan,
            query_key,
            order_key,
            coalesce(stored.units, 0) + coalesce(changes.units, 0) as units,
            coalesce(stored.patients, 0) + coalesce(changes.patients, 0) as patients
        from (select * from {{ this }} where sums_key = {{ plan.sums_key }} and unit_key is null) as stored
        full join changes using (place_in_plan, query_key, order_key)
    {% else %}
        select * from changes
    {% endif %}
)

select
    cast({{ plan.plan_key }} as bigint) as plan_key,
    cast({{ plan.sums_key }} as bigint) as sums_key,
    place_in_plan,
    query_key,
    order_key,
    units,
    patients,
    cast(null as bigint) as unit_key
from sums
where patients > 0

union all

-- The ledger of the units in these sums lives in the same table, so that the two can never disagree.
select
    plan_key,
    cast({{ plan.sums_key }} as bigint) as sums_key,
    null as place_in_plan,
    null as query_key,
    null as order_key,
    null as units,
    null as patients,
    unit_key
from {{ ref('ordermine__units') }}
where plan_key = {{ plan.plan_key }}
