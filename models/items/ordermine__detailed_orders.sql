{%- set item = "concat(orders.category, ':', orders.code)" %}

-- Orders that are given as needed are no instances, and instances have no doses, yet an order set needs both.
select
    patients.patient_key,
    orders.item_time,
    coalesce(renames.new_item, {{ item }}) as item,
    -- The others have theirs in the catalog.
    case when orders.set_aside_reason is not null then orders.description end as description,
    orders.set_aside_reason is not null as is_as_needed,
    orders.order_set_id is not null as is_from_order_set,
    orders.order_set_id,
    orders.dose,
    orders.frequency
from {{ ref('ordermine__order_instances') }} as orders
inner join {{ ref('ordermine__patients') }} as patients on orders.patient_id = patients.patient_id
left join {{ ref('ordermine__merges') }} as renames on {{ item }} = renames.old_item
where
    (orders.set_aside_reason = 'PRN order' and orders.code is not null and orders.category is not null)
    or (orders.set_aside_reason is null and (orders.dose is not null or orders.frequency is not null))
