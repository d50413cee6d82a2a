{# Lower case, with one hyphen for each run of anything but letters and digits. NULL if nothing is left. #}
{% macro slug(text) -%}
    nullif(trim(both '-' from {{ replace_all('lower(' ~ text ~ ')', '[^\\pL\\pN]+', '-') }}), '')
{%- endmacro %}

{# The two sides of `has_words`. Made in its join, they would be made again for each pair of a text and a rule. #}
{% macro searched_text(text) %}concat('-', coalesce({{ slug(text) }}, ''), '-'){% endmacro %}
{% macro sought_words(words) %}case when {{ words }} = '*' then '-' else concat('-', coalesce({{ slug(words) }}, '?'), '-') end{% endmacro %}

{% macro has_words(searched, sought) %}contains({{ searched }}, {{ sought }}){% endmacro %}

{# A seed's rows and the user's own, which take precedence. #}
{% macro rules(name, columns) -%}
    select {{ columns }}, 1 as precedence from {{ source('reference', name) }}
    union all
    select {{ columns }}, 2 as precedence from {{ ref('ordermine__' ~ name) }}
{%- endmacro %}

{% macro is_order(category) -%}
    {{ category }} in ('medication', 'lab', 'imaging', 'procedure', 'nursing', 'consult')
{%- endmacro %}

{# For sources that file imaging, consults and cultures among their procedures. #}
{% macro order_category_by_name(name) -%}
    case
        when {{ matches('lower(' ~ name ~ ')', 'consult') }} then 'consult'
        when {{ matches('lower(' ~ name ~ ')', '\\bcultures?\\b') }} then 'lab'
        when {{ matches(
            'lower(' ~ name ~ ')',
            '\\b(x.ray|ct|mri|ultraso\\w+|echo(cardiogra\\w+)?|doppler|radiograph\\w*|tomography|magnetic resonance)\\b'
        ) }} then 'imaging'
        else 'procedure'
    end
{%- endmacro %}
