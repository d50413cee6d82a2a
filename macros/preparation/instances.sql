{# The shape that every kind of input is brought to. #}
{% macro instance_columns() -%}
    input_name, source_table, patient_id, encounter_id, item_time, category, code, description, order_set_id, set_aside_reason
{%- endmacro %}

{% macro missing_value_reason(patient_id, time, code, category=none) -%}
    case
        when {{ patient_id }} is null then 'no patient id'
        when {{ time }} is null then 'no time'
        when {{ code }} is null then 'no code'
        {%- if category %}
        when {{ category }} is null then 'no category'
        {%- endif %}
    end
{%- endmacro %}

{# A view that names its own database fails once a client attaches the file under another name. #}
{% macro beside_this(relation) %}
    {{ return(relation.include(database=false) if relation.database == this.database else relation) }}
{% endmacro %}
