{#
    Admissions that share a clinician, a site or unnamed staff are alike, so a rate varies more than its size suggests:
    by 1 + correlation * peers, summed over those kinds of cluster. docs/committee.md gives the method.
#}

{% macro period_of(time) -%}
    cast(floor((year({{ time }}) * 12 + month({{ time }}) - 1) / {{ committee_settings().period_months }}) as int)
{%- endmacro %}

{% macro period_start(period) -%}
    {%- set months = period ~ ' * ' ~ committee_settings().period_months -%}
    make_date(cast(floor({{ months }} / 12) as int), {{ months }} % 12 + 1, 1)
{%- endmacro %}

{# The number of periods after which one starts in the same month again. #}
{% macro periods_in_cycle() %}
    {% for periods in range(1, 13) if periods * committee_settings().period_months % 12 == 0 %}{{ return(periods) }}{% endfor %}
{% endmacro %}

{# Across diagnoses, clinicians and sites differ in whom they admit as well as in what they order. #}
{% macro is_one_diagnosis(category) %}{{ category }} in ('admission_diagnosis', 'problem'){% endmacro %}

{# Aggregates rows of ordermine__correlations into the factor on a variance, and the variance of that estimate. #}
{% macro inflation_from(correlations, peers) -%}
    1 + sum({{ correlations }}.correlation * {{ peers }}) as inflation,
    sum({{ correlations }}.correlation_variance * {{ peers }} * {{ peers }}) as inflation_variance
{%- endmacro %}

{# Satterthwaite's. Few clusters give few, and a known inflation gives as good as infinitely many. #}
{% macro degrees_of_freedom(inflation, variance) -%}
    case when {{ variance }} > 2e-9 * {{ inflation }} * {{ inflation }} then greatest(2 * {{ inflation }} * {{ inflation }} / ({{ variance }}), 1) end
{%- endmacro %}

{# The square of the normal deviate that is as rare as this t, by Wallace's approximation. NULL degrees are infinite. #}
{% macro normal_square(t_square, degrees) -%}
    coalesce(power((8 * {{ degrees }} + 1) / (8 * {{ degrees }} + 3), 2) * {{ degrees }} * ln(1 + {{ t_square }} / {{ degrees }}), {{ t_square }})
{%- endmacro %}

{# Its inverse at 95%, over the normal's: the factor on a variance that turns a normal interval into Student's. #}
{% macro student_factor(degrees) -%}
    {%- set z_square = 'power(' ~ z_95() ~ ', 2)' -%}
    coalesce({{ degrees }} * (exp({{ z_square }} * power((8 * {{ degrees }} + 3) / (8 * {{ degrees }} + 1), 2) / {{ degrees }}) - 1) / {{ z_square }}, 1)
{%- endmacro %}

{#
    Adds p_value to rows of `hits`, `total`, `inflation` and `degrees`: the binomial test of an independent sample that
    would say as much.
#}
{% macro with_p_value(relation, side, threshold) -%}
    select
        *,
        {{ binomial_p('effective_hits', 'effective_total', side, threshold) }} as p_value
    from (
        select
            *,
            {%- for count in ('hits', 'total') %}
                {{ count }} * ({{ normal_square('t_square', 'degrees') }} / t_square) / inflation as effective_{{ count }}{{ ',' if not loop.last }}
            {%- endfor %}
        from (
            select
                *,
                greatest(power(hits - total * {{ threshold }}, 2) / (total * inflation * {{ threshold }} * (1 - {{ threshold }})), 1) as t_square
            from {{ relation }}
        ) as measured
    ) as discounted
{%- endmacro %}
