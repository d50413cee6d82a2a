{# OMOP writes midnight, or nothing, where the time of day is unknown. The row was known by the end of that day. #}
{% macro omop_known_time(prefix) -%}
    {%- set time = 'coalesce(' ~ prefix ~ '_datetime, ' ~ prefix ~ '_date)' -%}
    case when {{ is_midnight(time) }} then {{ end_of_day(time) }} else {{ time }} end
{%- endmacro %}

{# What a type concept says about a record, in words that the exclusion rules can match. #}
{% macro omop_record_kind(type_concept_id) -%}
    case
        when {{ type_concept_id }} in (
            '32821', '32019', '32810', '32812', '32844', '32845', '32846', '32852', '32853', '32854', '32855', '32871',
            '32872', '32873'
        ) then 'billing record'
        when {{ type_concept_id }} in ('32865', '44787730') then 'reported by patient'
        when {{ type_concept_id }} in ('32818', '38000180') then 'administration record'
    end
{%- endmacro %}

{# The standard concept where the vocabulary names it or the row has nothing else, and otherwise the source value. #}
{% macro omop_code(concept_id, concept_name, source_value) -%}
    coalesce(case when {{ concept_name }} is null then {{ source_value }} end, 'omop/' || nullif({{ concept_id }}, '0'))
{%- endmacro %}
