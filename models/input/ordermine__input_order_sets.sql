select
    order_set_id,
    order_set_name,
    valid_from,
    valid_to,
    category,
    code,
    name,
    ndc,
    rxcui,
    route,
    is_prechecked,
    is_prepared,
    source_table
from {{ staged('order_sets') }}
