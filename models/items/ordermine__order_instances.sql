{{ config(materialized='view') }}

select
    items.input_name,
    items.source_table,
    orders.patient_id,
    orders.encounter_id,
    orders.order_time as item_time,
    items.category,
    items.code,
    items.description,
    orders.order_set_id,
    items.is_first,
    items.dose,
    items.frequency,
    coalesce(
        orders.set_aside_reason,
        items.exclusion,
        {{ missing_value_reason('orders.patient_id', 'orders.order_time', 'items.code', 'items.category') }}
    ) as set_aside_reason
from {{ beside_this(ref('ordermine__order_rows')) }} as orders
inner join {{ beside_this(ref('ordermine__wording_items')) }} as items on orders.wording_key = items.wording_key
