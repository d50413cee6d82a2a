{{ config(materialized='ephemeral', enabled=configured_cohorts() != []) }}
{%- set rows = [] %}
{%- for cohort in configured_cohorts() %}
    {%- for field, values in cohort.conditions.items() %}
        {%- for value in values %}
            {%- do rows.append([
                sql_text(cohort.name), cohort.conditions | length, sql_text(field), sql_text(value),
                sql_text(cohort.role if field == 'team' else none),
            ] | join(', ')) %}
        {%- endfor %}
    {%- endfor %}
{%- endfor %}

select conditions.* from (values ({{ rows | join('), (') }})) as conditions (cohort, field_count, field, pattern, role)
