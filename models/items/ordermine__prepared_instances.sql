{{ config(materialized='view') }}

-- Many models read this, so each kind of instance is worked out once and stored. Prepared items need no work.

select {{ instance_columns() }}
from {{ ref('ordermine__stored_instances') }}

union all

select
    'items' as input_name,
    source_table,
    patient_id,
    encounter_id,
    item_time,
    category,
    code,
    description,
    order_set_id,
    coalesce(
        set_aside_reason,
        {{ missing_value_reason('patient_id', 'item_time', 'code', 'category') }}
    ) as set_aside_reason
from {{ ref('ordermine__input_items') }}
