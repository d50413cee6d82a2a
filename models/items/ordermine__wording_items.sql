select
    wordings.wording_key,
    wordings.input_name,
    case when distinct_orders.is_first then wordings.source_table end as source_table,
    wordings.category,
    distinct_orders.item_code as code,
    distinct_orders.description,
    distinct_orders.is_first,
    distinct_orders.exclusion,
    nullif(concat_ws(' ', wordings.dose, wordings.dose_unit), '') as dose,
    wordings.frequency
from {{ ref('ordermine__order_wordings') }} as wordings
inner join {{ ref('ordermine__distinct_order_items') }} as distinct_orders
    on {{ same_values('wordings', 'distinct_orders', distinct_order_columns()) }}
