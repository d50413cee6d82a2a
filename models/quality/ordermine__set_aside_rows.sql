{{ config(materialized='view') }}

-- Half of a source's rows can be set aside by rule, which is too many to store twice.
select
    input_name,
    source_table,
    set_aside_reason as reason,
    patient_id,
    encounter_id,
    item_time,
    category,
    code
from {{ beside_this(ref('ordermine__stored_instances')) }}
where set_aside_reason is not null

union all

select * from {{ beside_this(ref('ordermine__other_set_aside_rows')) }}
