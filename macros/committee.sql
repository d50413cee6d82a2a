{% macro committee_settings() %}
    {% set given = checked_mapping('committee', setting('committee'), rules_of('committee')) %}
    {% for lower, upper in [('rare_below', 'common_above'), ('uncheck_below', 'precheck_above')] if given[lower] > given[upper] %}
        {% do refuse_setting('In committee, ' ~ lower ~ ' (' ~ given[lower] ~ ') cannot exceed ' ~ upper ~ ' (' ~ given[upper] ~ ').') %}
    {% endfor %}
    {{ return(given) }}
{% endmacro %}

{# The fewest patients whose rates are worth a committee's time. #}
{% macro least_group_size(floor=20) %}{{ return([2 * setting('min_cell_size'), floor] | max) }}{% endmacro %}

{# The columns from which with_statistics gives a share of one group as ppv, with its Wilson interval. #}
{% macro as_share(count, total) -%}
    cast({{ count }} as double) as n_ab
    {%- for margin in ['n_a', 'n_b', 'n'] %}, cast({{ total }} as double) as {{ margin }}{% endfor %}
{%- endmacro %}

{% macro review_from(span) %}{{ span }}.last_time - interval '{{ committee_settings().review_days }}' day{% endmacro %}

{#
    Adds a rate and its interval to rows of `total`, `ordered`, their `weight_precision`, the distinct `patients_ordered`, and
    the `inflation` and `degrees` of clusters.sql. The interval is Wilson's for `total / design_effect` admissions.
#}
{% macro with_rate(relation) -%}
    {%- set count, total = 'cast(ordered as double)', 'cast(total as double)' -%}
    select
        *,
        ordered / {{ total }} as rate,
        {%- for side in ('lower', 'upper') %}
            {{ wilson(side, count, total, '(1 / design_effect)', 'greatest(' ~ total ~ ' - ordered, 0)') }} as rate_{{ side }},
        {%- endfor %}
        patients_ordered < {{ setting('min_cell_size') }} and {{ is_protected() }} as has_small_cell
    from (
        select
            *,
            inflation * {{ student_factor('degrees') }} / weight_precision as design_effect
        from {{ relation }}
    ) as designed
{%- endmacro %}

{# An undecayed row of with_rate, as a committee's table has it. #}
{% macro shown_rate(rates, suffix='') -%}
    cast({{ rates }}.total as bigint) as patients{{ suffix }},
    cast({{ rates }}.ordered as bigint) as patients_ordered{{ suffix }},
    {{ rates }}.rate as rate{{ suffix }},
    {{ rates }}.rate_lower as rate_lower{{ suffix }},
    {{ rates }}.rate_upper as rate_upper{{ suffix }},
    {{ rates }}.design_effect as design_effect{{ suffix }}
{%- endmacro %}

{#
    The one-sided binomial P value of a rate `above` or `below` a threshold. Spark has no gamma function, so this is an
    upper bound: Stirling's bound on the first term of the tail, times a geometric series. It is tight where P is small.
    Chernoff's bound takes over for a fraction of one admission, where Stirling's is loose.
#}
{% macro binomial_p(count, total, side, threshold) -%}
    {%- set k = 'cast(' ~ (count if side == 'below' else total ~ ' - ' ~ count) ~ ' as double)' -%}
    {%- set p = 'cast(' ~ (threshold if side == 'below' else 1 - threshold) ~ ' as double)' -%}
    {%- set rest = '(' ~ total ~ ' - ' ~ k ~ ')' -%}
    case
        when {{ k }} >= {{ total }} * {{ p }} then 1
        when {{ k }} = 0 then power(1 - {{ p }}, {{ total }})
        else
            exp({{ k }} * ln({{ total }} * {{ p }} / {{ k }}) + {{ rest }} * ln({{ total }} * (1 - {{ p }}) / {{ rest }}))
            / greatest(
                sqrt(2 * pi() * {{ k }} * {{ rest }} / {{ total }}) * (1 - {{ k }} * (1 - {{ p }}) / (({{ rest }} + 1) * {{ p }})), 1
            )
    end
{%- endmacro %}

{# The rows whose p_value passes the Benjamini-Hochberg procedure within their family, each with its q_value. #}
{% macro discoveries(relation, family=none) -%}
    {%- set partition = 'partition by ' ~ family if family else '' -%}
    select * from (
        select
            *,
            min(scaled_p) over ({{ partition }} order by p_value desc) as q_value
        from (
            select
                *,
                p_value * count(*) over ({{ partition }}) / count(*) over ({{ partition }} order by p_value) as scaled_p
            from {{ relation }}
        ) as scaled
    ) as adjusted
    where q_value <= {{ committee_settings().false_discovery_rate }}
{%- endmacro %}

{# For a row of with_statistics whose comparator is all other admissions. #}
{% macro is_routine(table) -%}
    coalesce({{ table }}.c >= {{ committee_settings().common_above }} * ({{ table }}.c + {{ table }}.d) and {{ table }}.relative_risk < 1.5, false)
{%- endmacro %}

{% macro is_prechecked(rate_lower, is_as_needed) %}{{ rate_lower }} > {{ committee_settings().precheck_above }} and not {{ is_as_needed }}{% endmacro %}

{# The time over which a set's current version was counted, in words. #}
{% macro counted_time(version, span) -%}
    case
        when coalesce({{ version }}.revised_time <= {{ span }}.review_from, true) then {{ span }}.model_name
        when {{ span }}.is_date_shifted then 'since its last revision'
        else concat('since ', cast(cast({{ version }}.revised_time as date) as string))
    end
{%- endmacro %}

{# An order that was never placed has only the name that its set gives it, if any. #}
{% macro order_name(item, placed_name, listed_name) -%}
    coalesce({{ placed_name }}, {{ listed_name }}, substr({{ item }}, instr({{ item }}, ':') + 1))
{%- endmacro %}

{# Where an order stands in a set. `section` is that of its group of alternatives, if it has one. #}
{% macro section_of(is_as_needed, section, category) -%}
    case
        when {{ is_as_needed }} then 'As needed'
        when {{ section }} is not null then {{ section }}
        {%- for key, name in {
            'medication': 'Other medications', 'lab': 'Laboratory', 'imaging': 'Imaging',
            'procedure': 'Procedures and treatments', 'nursing': 'Nursing', 'consult': 'Consults',
        }.items() %}
        when {{ category }} = '{{ key }}' then '{{ name }}'
        {%- endfor %}
    end
{%- endmacro %}

{% macro is_guideline_gap() %}(q_value is not null or finding like '% not in the source'){% endmacro %}

{# For a committee, a set is also used by an order that is given as needed, which is no instance. #}
{% macro uses_of_sets() -%}
    select patient_key, item_time, order_set_id from {{ ref('ordermine__order_set_uses') }}
    union all
    select patient_key, item_time, order_set_id from {{ ref('ordermine__detailed_orders') }}
    where is_as_needed and order_set_id is not null
{%- endmacro %}

{% macro undecayed_name(model_name) %}concat({{ model_name }}, ', undecayed'){% endmacro %}

{% macro percent(share) %}{{ '%g' | format(share * 100) }}%{% endmacro %}
