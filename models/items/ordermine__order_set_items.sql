with listed as (
    select
        sets.order_set_id,
        sets.order_set_name,
        sets.valid_from,
        sets.valid_to,
        sets.is_prechecked,
        distinct_orders.description,
        sets.category || ':' || case when sets.is_prepared then sets.code else distinct_orders.item_code end as item
    from {{ ref('ordermine__input_order_sets') }} as sets
    inner join {{ ref('ordermine__distinct_order_items') }} as distinct_orders
        on
            {% for column in ['category', 'code', 'name', 'ndc', 'rxcui', 'route'] %}
                {{ 'and' if not loop.first }} sets.{{ column }} is not distinct from distinct_orders.{{ column }}
            {% endfor %}
)

select
    listed.order_set_id,
    listed.valid_from,
    listed.valid_to,
    coalesce(renames.new_item, listed.item) as item,
    coalesce(
        min(listed.order_set_name), min(min(listed.order_set_name)) over (partition by listed.order_set_id), listed.order_set_id
    ) as order_set_name,
    min(listed.description) as description,
    coalesce(bool_or(listed.is_prechecked), false) as is_prechecked
from listed
left join {{ ref('ordermine__merges') }} as renames on listed.item = renames.old_item
where listed.order_set_id is not null and listed.item is not null
group by 1, 2, 3, 4
