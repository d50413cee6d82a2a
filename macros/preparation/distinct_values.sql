{# Names repeat, so a rule is applied to each distinct one, and `same_values` joins the outcome back to the rows. #}
{% macro distinct_values(relation, columns) -%}
    select {{ columns | join(', ') }}, count(*) as row_count from {{ relation }} group by {{ columns | join(', ') }}
{%- endmacro %}

{% macro same_values(rows, values, columns) -%}
    {%- for column in columns -%}
        {{ ' and ' if not loop.first }}{{ rows }}.{{ column }} is not distinct from {{ values }}.{{ column }}
    {%- endfor -%}
{%- endmacro %}
