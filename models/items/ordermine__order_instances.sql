{{ config(materialized='ephemeral') }}

with matched as (
    select
        orders.input_name,
        case when kinds.is_first then orders.source_table end as source_table,
        orders.patient_id,
        orders.encounter_id,
        orders.order_time as item_time,
        orders.category,
        kinds.item_code as code,
        kinds.description,
        orders.order_set_id,
        kinds.is_first,
        coalesce(
            orders.set_aside_reason,
            kinds.exclusion,
            {{ missing_value_reason('orders.patient_id', 'orders.order_time', 'kinds.item_code', 'orders.category') }}
        ) as set_aside_reason
    from {{ ref('ordermine__orders') }} as orders
    inner join {{ ref('ordermine__kind_items') }} as kinds
        on
            {% for column in order_kind_columns() %}
                {{ 'and' if not loop.first }} orders.{{ column }} is not distinct from kinds.{{ column }}
            {% endfor %}
)

select {{ instance_columns() }}
from matched
-- An order that is set aside is reported once, however many ingredients it has.
where set_aside_reason is null or is_first
