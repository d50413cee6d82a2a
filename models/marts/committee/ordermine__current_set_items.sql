-- A version begins with the set's latest change, which may only have ended an item.
with revisions as (
    select
        listed.order_set_id,
        max(case when listed.valid_to <= span.last_time then listed.valid_to else listed.valid_from end) as revised_time
    from {{ ref('ordermine__order_set_items') }} as listed
    inner join {{ ref('ordermine__source_span') }} as span on coalesce(listed.valid_from <= span.last_time, true)
    group by listed.order_set_id
)

select
    listed.order_set_id,
    listed.item,
    revisions.revised_time,
    min(listed.description) as description,
    bool_or(listed.is_prechecked) as is_prechecked,
    min(min(listed.order_set_name)) over (partition by listed.order_set_id) as order_set_name
from {{ ref('ordermine__order_set_items') }} as listed
inner join {{ ref('ordermine__source_span') }} as span on {{ is_in_force('listed', 'span.last_time') }}
inner join revisions on listed.order_set_id = revisions.order_set_id
group by listed.order_set_id, listed.item, revisions.revised_time
