{# Rises down the rows of a small table, in the order of its file. #}
{% macro row_position() %}{{ adapter.dispatch('row_position', 'ordermine')() }}{% endmacro %}
{% macro default__row_position() %}row_number() over (){% endmacro %}
{% macro spark__row_position() %}monotonically_increasing_id(){% endmacro %}
