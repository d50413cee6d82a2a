with wanted as (
    {% for name, condition in [
        ('usage', 'true'), ('review', "decision = 'add'"), ('decisions', "decision = 'add' and is_latest")
    ] %}
        select
            order_set_id,
            order_item
        from {{ ref('ordermine__order_set_' ~ name) }}
        where {{ condition }}
        {{ 'union distinct' if not loop.last }}
    {% endfor %}
),

counts as (
    select
        wanted.*,
        rates.span_key,
        rates.is_as_needed as is_mostly_as_needed,
        rates.total as patients,
        rates.patients_ordered,
        coalesce(rates.has_small_cell, true) as has_small_cell
    from wanted
    left join {{ ref('ordermine__order_set_rates') }} as rates
        on wanted.order_set_id = rates.order_set_id and wanted.order_item = rates.order_item and rates.side = 'current'
),

orders as (
    select
        *,
        not is_hidden and is_mostly_as_needed as is_as_needed
    from ({{ with_rounded_counts('counts', 'order_set_id') }}) as rounded
),

memberships as (
    select
        orders.order_set_id,
        alternatives.*,
        count(*) over (partition by orders.order_set_id, orders.is_as_needed, alternatives.group_item) > 1 as is_a_choice
    from orders
    inner join {{ ref('ordermine__order_groups') }} as alternatives on orders.order_item = alternatives.order_item
),

-- An order stands under the narrowest group in which the set offers a choice.
placed as (
    select
        *,
        row_number() over (
            partition by order_set_id, order_item order by is_a_choice desc, group_level desc, group_item asc
        ) as standing
    from memberships
)

select
    orders.order_set_id,
    orders.order_item,
    {{ section_of('orders.is_as_needed', 'placed.section', "split_part(orders.order_item, ':', 1)") }} as section,
    case when placed.is_a_choice then placed.group_item end as group_item,
    case when placed.is_a_choice then placed.group_description end as group_description,
    orders.is_as_needed,
    usual.usual_dose,
    case when orders.order_item like 'medication:%' then nullif(split_part(orders.order_item, '/', 2), 'unspecified') end
        as usual_route,
    usual.usual_frequency
from orders
left join placed on orders.order_set_id = placed.order_set_id and orders.order_item = placed.order_item and placed.standing = 1
left join {{ ref('ordermine__entries') }} as entries
    on orders.order_item = entries.listed_item and orders.is_as_needed = entries.is_as_needed and not orders.is_hidden
left join {{ ref('ordermine__usual_orders') }} as usual
    on -orders.span_key = usual.group_key and entries.entry_key = usual.entry_key
