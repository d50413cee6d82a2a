{# Upper case and no dot. An ICD-9 code gets back the leading zeros that a spreadsheet drops from 038.9. #}
{% macro bare_icd_code(version, code) -%}
    upper(translate(
        concat(
            case
                when {{ version }} = 9 and {{ matches(code, '^\\d(\\.|$)') }} then '00'
                when {{ version }} = 9 and {{ matches(code, '^\\d\\d(\\.|$)') }} then '0'
                else ''
            end,
            {{ code }}
        ),
        '. ', ''
    ))
{%- endmacro %}
