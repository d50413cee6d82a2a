{{ config(materialized='view') }}

-- Many models read this, so each kind of instance is worked out once and stored. Prepared items need no work.

{% for name in ['order', 'diagnosis', 'context'] %}
    select {{ instance_columns() }}
    from {{ ref('ordermine__' ~ name ~ '_instances') }}
    -- An order that is set aside is reported once, however many ingredients it has.
    {% if name == 'order' %}where set_aside_reason is null or is_first{% endif %}
    union all
{% endfor %}

select
    'lab_results' as input_name,
    source_table,
    patient_id,
    encounter_id,
    item_time,
    'lab_result' as category,
    code,
    description,
    cast(null as string) as order_set_id,
    set_aside_reason
from {{ ref('ordermine__lab_instances') }}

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
