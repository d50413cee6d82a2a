{# Some hospitals put the package first: "5 ML VIAL : DILTIAZEM". #}
{% macro without_package(name) -%}
    {{ replace_all(name, '(?i)^[\\d.]+ (ml|g|each)\\b[a-z -]{0,25}?( - |:) *', '') }}
{%- endmacro %}

{# A formulary name without its strength, form, brand in brackets or salt, as a slug. #}
{% macro cleaned_drug_name(name) -%}
    {%- set units = '(%|(' ~ strength_units() ~ ')\\b)' -%}
    {%- set diluent = '\\bin (d5w|ns|nacl|dextrose|sodium chloride|normal saline|sterile water)\\b' -%}
    {%- set without_noise = replace_all(
        'lower(' ~ without_package(name) ~ ')',
        '\\([^)]*\\)|\\b\\d[\\d.,/-]* ?' ~ units ~ '(/[\\d. ]*' ~ units ~ ')?|' ~ diluent
        ~ '|\\b(' ~ dose_forms() | replace(' ', '.') ~ ')(12|24|72)?\\b',
        ' '
    ) -%}
    {%- set words = 'coalesce(' ~ slug(without_noise) ~ ', ' ~ slug(name) ~ ')' -%}
    case
        {#- In a mineral's name, the salt is the drug. #}
        when {{ matches('lower(' ~ name ~ ')', '\\b(magnesium|ferrous|zinc|barium|copper|sodium|potassium|calcium|dimethyl) (sulfate|citrate|fumarate)') }}
            then {{ words }}
        else {{ replace_all(words, '(-(' ~ drug_salts() ~ '))+$', '') }}
    end
{%- endmacro %}

{# Eleven digits. Spreadsheets drop leading zeros, the VA adds one, and labels print ten digits in three parts. #}
{% macro normal_ndc(code) -%}
    {%- set parts = '^(\\d{4,5})-(\\d{3,4})-(\\d\\d?)$' -%}
    case
        when {{ matches(code, '^0+$') }} then null
        when {{ matches(code, '^\\d{1,11}$') }} then lpad({{ code }}, 11, '0')
        when {{ matches(code, '^0\\d{11}$') }} then substr({{ code }}, 2)
        when {{ matches(code, parts) }} then concat(
            {%- for width in (5, 4, 2) %}
                lpad(regexp_extract({{ code }}, {{ sql_text(parts) }}, {{ loop.index }}), {{ width }}, '0'){{ ',' if not loop.last }}
            {%- endfor %}
        )
    end
{%- endmacro %}

{# What ten digits without hyphens may stand for: the missing zero leads the first, second or third part. #}
{% macro ndc_layouts(code) -%}
    case when {{ matches(code, '^\\d{10}$') }} then concat_ws(
        '|',
        {%- for digits in (0, 5, 9) %}
            concat(left({{ code }}, {{ digits }}), '0', substr({{ code }}, {{ digits + 1 }})){{ ',' if not loop.last }}
        {%- endfor %}
    ) else {{ normal_ndc(code) }} end
{%- endmacro %}

{% macro distinct_order_columns() %}
    {{ return(['category', 'code', 'name', 'ndc', 'rxcui', 'route', 'status', 'is_prn', 'frequency']) }}
{% endmacro %}

{# All that an order says, apart from whose it is and when. #}
{% macro wording_columns() %}
    {{ return(['input_name', 'source_table'] + distinct_order_columns() + ['dose', 'dose_unit']) }}
{% endmacro %}

{# The order's own name stays in brackets, where the exclusion rules see it and the item's code does not. #}
{% macro with_own_name(usual_name, own_name) -%}
    coalesce({{ usual_name }} || coalesce(' (' || translate({{ own_name }}, '()', '[]') || ')', ''), {{ own_name }})
{%- endmacro %}

{# The ingredients of each `keys` for which every `owner` gives the same ones. #}
{% macro agreed_ingredients(relation, keys, owner) -%}
    select {{ keys }}, ingredient_name, ingredient_rxcui
    from (
        select *, min(votes) over (partition by {{ keys }}) as fewest_votes
        from (
            select {{ keys }}, ingredient_name, min(ingredient_rxcui) as ingredient_rxcui, count(distinct {{ owner }}) as votes
            from {{ relation }}
            group by {{ keys }}, ingredient_name
        ) as tallied
    ) as compared
    inner join (
        select {{ keys }}, count(distinct {{ owner }}) as voters from {{ relation }} group by {{ keys }}
    ) as electorate using ({{ keys }})
    where fewest_votes = voters
{%- endmacro %}
