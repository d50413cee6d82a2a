{{ config(materialized='view') }}

{% for name in ['order', 'diagnosis', 'context'] %}
    select {{ instance_columns() }}
    from {{ beside_this(ref('ordermine__' ~ name ~ '_instances')) }}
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
from {{ beside_this(ref('ordermine__lab_instances')) }}
