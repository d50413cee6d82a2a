{# Two columns, with a row for each element. Engines count from 0 or 1, so only the positions' differences have meaning. #}
{% macro each_with_position(array, name) %}{{ adapter.dispatch('each_with_position', 'ordermine')(array, name) }}{% endmacro %}
{% macro default__each_with_position(array, name) -%}
    generate_subscripts({{ array }}, 1) as place, unnest({{ array }}) as {{ name }}
{%- endmacro %}
{% macro spark__each_with_position(array, name) %}posexplode({{ array }}) as (place, {{ name }}){% endmacro %}

{% macro spaced(array) %}{{ adapter.dispatch('spaced', 'ordermine')(array) }}{% endmacro %}
{% macro default__spaced(array) %}array_to_string({{ array }}, ' '){% endmacro %}
{% macro spark__spaced(array) %}array_join({{ array }}, ' '){% endmacro %}

{# One value that holds these columns, under their names. #}
{% macro struct_of(columns) %}{{ adapter.dispatch('struct_of', 'ordermine')(columns | join(', ')) }}{% endmacro %}
{% macro default__struct_of(columns) %}struct_pack({{ columns }}){% endmacro %}
{% macro spark__struct_of(columns) %}struct({{ columns }}){% endmacro %}

{% macro array_of(values) %}{{ adapter.dispatch('array_of', 'ordermine')(values | join(', ')) }}{% endmacro %}
{% macro default__array_of(values) %}[{{ values }}]{% endmacro %}
{% macro spark__array_of(values) %}array({{ values }}){% endmacro %}
