{{ config(materialized='ephemeral') }}

-- Every instance, and every input row that is not one. A source's row has its source_table on exactly one row here.

{%- set no_patient = "when patient_id is null then 'no patient id'" %}
{%- set describing = {
    'patients': {'reason': no_patient},
    'encounters': {
        'encounter': 'encounter_id', 'time': 'arrival_time',
        'reason': no_patient ~ " when arrival_time is null then 'no time'",
    },
    'encounter_attributes': {
        'encounter': 'encounter_id', 'code': 'attribute',
        'reason': no_patient ~ " when encounter_id is null then 'no encounter id' when attribute is null then 'no code'"
            ~ " when value is null then 'no value'",
    },
    'vital_signs': {
        'encounter': 'encounter_id', 'time': 'measured_time', 'code': 'vital',
        'reason': no_patient ~ " when measured_time is null then 'no time' when vital is null then 'no code'"
            ~ " when value is null then 'no value'",
    },
    'order_sets': {
        'patient': 'null', 'code': 'code',
        'reason': "when order_set_id is null then 'no order set id' when category is null then 'no category'"
            ~ " when code is null and (is_prepared or coalesce(name, ndc, rxcui) is null) then 'no code'",
    },
    'other_rows': {'time': 'row_time', 'code': 'code', 'reason': no_patient ~ ' else set_aside_reason'},
} %}

select
    {{ instance_columns() }},
    true as is_instance
from {{ ref('ordermine__prepared_instances') }}

{% for name, columns in describing.items() %}
    union all

    select
        '{{ name }}' as input_name,
        source_table,
        {{ columns.patient or 'patient_id' }} as patient_id,
        {{ columns.encounter or 'null' }} as encounter_id,
        {{ columns.time or 'null' }} as item_time,
        null as category,
        {{ columns.code or 'null' }} as code,
        null as description,
        null as order_set_id,
        case {{ columns.reason }} end as set_aside_reason,
        false as is_instance
    from {{ ref('ordermine__input_' ~ name) }}
{% endfor %}
