with matched as (
    select
        orders.input_name,
        case when distinct_orders.is_first then orders.source_table end as source_table,
        orders.patient_id,
        orders.encounter_id,
        orders.order_time as item_time,
        orders.category,
        distinct_orders.item_code as code,
        distinct_orders.description,
        orders.order_set_id,
        distinct_orders.is_first,
        orders.dose,
        orders.frequency,
        coalesce(
            orders.set_aside_reason,
            distinct_orders.exclusion,
            {{ missing_value_reason('orders.patient_id', 'orders.order_time', 'distinct_orders.item_code', 'orders.category') }}
        ) as set_aside_reason
    from {{ ref('ordermine__orders') }} as orders
    inner join {{ ref('ordermine__distinct_order_items') }} as distinct_orders
        on {{ same_values('orders', 'distinct_orders', distinct_order_columns()) }}
)

select * from matched
