{# Everything about a model that changes what is counted. #}
{% macro plan_columns() -%}
    from_us, until_us, window_us, pair_rule, origin_us, interval_us,
    predicts_outcomes, cohort, is_training_only, without_order_sets
{%- endmacro %}

{# Whether a row of the instances, under that alias, is one that the plan counts. #}
{% macro in_plan(plan) -%}
    {%- set split, cohort_filter = ref('ordermine__patient_split'), in_cohort(plan.cohort) -%}
    {{ microseconds('instances.item_time') }} >= {{ plan.from_us }}
    and {{ microseconds('instances.item_time') }} < {{ plan.until_us }}
    {%- if plan.without_order_sets %} and not instances.is_from_order_set{% endif %}
    {%- if plan.is_training_only %}
        and instances.patient_key in (select split.patient_key from {{ split }} as split where not split.is_validation)
    {%- endif %}
    {%- if plan.cohort %} and {{ cohort_filter }}{% endif %}
{%- endmacro %}
