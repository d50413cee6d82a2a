-- One scan of the source serves both the list of items and the reconciliation.
select
    input_name,
    source_table,
    is_instance,
    category,
    code,
    description,
    set_aside_reason,
    count(*) as row_count
from {{ ref('ordermine__accounted_rows') }}
group by input_name, source_table, is_instance, category, code, description, set_aside_reason
