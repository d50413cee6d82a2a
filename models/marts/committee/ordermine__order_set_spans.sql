{%- set days = "interval '" ~ committee_settings().review_days ~ "' day" %}

-- The stretches of a set's use that are counted, with the orders of interest in each: the current version, and the
-- time before and after each accepted change.

with span as (
    select * from {{ ref('ordermine__review_span') }}
),

stretches as (
    select
        listed.order_set_id,
        'current' as side,
        cast(null as timestamp) as applied_time,
        greatest(listed.revised_time, span.review_from) as from_time,
        span.last_time as until_time,
        listed.item
    from {{ ref('ordermine__current_set_items') }} as listed
    cross join span

    {% for side, first, last in [
        ('before', 'applied_time - ' ~ days, 'applied_time'), ('after', 'applied_time', 'applied_time + ' ~ days)
    ] %}
        union all

        select
            decisions.order_set_id,
            '{{ side }}' as side,
            decisions.applied_time,
            decisions.{{ first }} as from_time,
            least(decisions.{{ last }}, span.last_time) as until_time,
            decisions.order_item as item
        from {{ ref('ordermine__decision_states') }} as decisions
        inner join span on not span.is_date_shifted
        where decisions.applied_time is not null and decisions.order_item is not null
    {% endfor %}
)

select distinct
    *,
    cast(dense_rank() over (order by order_set_id, side, applied_time) as int) as span_key
from stretches
