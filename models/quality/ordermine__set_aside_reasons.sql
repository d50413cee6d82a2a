select
    coalesce(source_table, input_name) as source_table,
    reason,
    count(*) as row_count,
    count(distinct patient_id) as patients
from {{ ref('ordermine__set_aside_rows') }}
group by coalesce(source_table, input_name), reason
