{# Whether a row of the instances, under that alias, belongs to the cohort. #}
{% macro in_cohort(name) %}{% endmacro %}
