select
    {{ counted_time('listed', 'span') }} as model_name,
    span.as_of_date,
    listed.order_set_id,
    listed.order_set_name,
    listed.item as order_item,
    {{ order_name('listed.item', 'coalesce(rates.order_description, catalog.description)', 'listed.description') }}
        as order_description,
    split_part(listed.item, ':', 1) as order_category,
    coalesce(rates.is_as_needed, false) as is_as_needed,
    listed.is_prechecked,
    {{ shown_rate('rates') }},
    coalesce(rates.has_small_cell, true) as has_small_cell,
    case when not span.is_date_shifted then cast(listed.revised_time as date) end as version_from
from {{ ref('ordermine__current_set_items') }} as listed
cross join {{ ref('ordermine__review_span') }} as span
left join {{ ref('ordermine__item_catalog') }} as catalog on listed.item = catalog.item
left join {{ ref('ordermine__order_set_rates') }} as rates
    on listed.order_set_id = rates.order_set_id and listed.item = rates.order_item and rates.side = 'current'
