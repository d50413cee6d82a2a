{# A layout's rows under the declared names and types. `unreadable_column` names a value that would not convert. #}
{% macro typed_rows(table, layout, reader, conventions, numbered=false) %}
    select
        {% for column in table.columns %}{{ column.name }}, {% endfor %}
        {{ 'row_in_file,' if numbered }}
        source_file,
        case
            when false then null
            {% for column in table.columns %}
                {% if is_taken_as_given(table, layout, column, conventions) %}
                    when not is_plain_{{ column.name }} then '{{ column.name }}'
                {% elif column.type != 'string' or column.choices %}
                    when {{ column.name }} is null and {{ must_convert(column, 'given_' ~ column.name) }} then '{{ column.name }}'
                {% endif %}
            {% endfor %}
        end as unreadable_column,
        is_empty_row
    from (
        select
            *,
            {% for column in table.columns %}
                {% if is_taken_as_given(table, layout, column, conventions) %}
                    {{ is_plain(column, 'given_' ~ column.name) }} as is_plain_{{ column.name }},
                {% endif %}
                {{ typed_value(table, layout, column, conventions) }} as {{ column.name }},
            {% endfor %}
        from ({{ given_rows(table, layout, reader, numbered, conventions) }})
    )
{% endmacro %}

{# Each wanted column as trimmed text, except Parquet's own times and text that is taken as given. #}
{% macro given_rows(table, layout, reader, numbered=false, conventions={}) %}
    select
        {% for column in table.columns %}
            {% if column.type == 'string' and is_taken_as_given(table, layout, column, conventions) -%}
                c{{ layout.found[column.name] }}
            {%- else -%}
                {{ given_value(table, layout, column) }}
            {%- endif %} as given_{{ column.name }},
        {% endfor %}
        {{ 'row_in_file,' if numbered }}
        filename as source_file,
        {% if layout.delimiter -%}
            {% set cells = layout.found.values() | list -%}
            {#- One comparison spares nearly every row the trimming. -#}
            case
                when c{{ cells[0] }} between '!' and '~' then false
                else {% for position in cells %}coalesce(trim(c{{ position }}), '') = ''{{ ' and ' if not loop.last }}{% endfor %}
            end
        {%- else -%}
            false
        {%- endif %} as is_empty_row
    from {{ reader }}
{% endmacro %}

{% macro stored_type(layout, name) %}
    {{ return(layout.types[layout.found[name]] if layout.types and name in layout.found else 'VARCHAR') }}
{% endmacro %}

{% macro is_stored_time(layout, column) %}
    {{ return(column.type in ('timestamp', 'date') and stored_type(layout, column.name).startswith(('TIMESTAMP', 'DATE'))) }}
{% endmacro %}

{# A view converts its values on every scan, so it is first tried without, and checked once. #}
{% macro is_taken_as_given(table, layout, column, conventions) %}
    {% set is_stored_text = column.type == 'string' and column.name in layout.found and stored_type(layout, column.name) == 'VARCHAR'
        and not column.is_table_name and column.name not in table.config.defaults %}
    {{ return(conventions.expects_plain_values and (is_stored_time(layout, column) or is_stored_text)) }}
{% endmacro %}

{# DuckDB calls these functions once for each entry of a Parquet dictionary, which it does not do for `in` or a regex. #}
{% macro is_plain(column, given) -%}
    {%- if column.choices -%}
        list_position(['{{ column.choices | join("', '") }}'], {{ given }}) is not null or {{ given }} is null
    {%- elif column.type == 'string' -%}
        trim({{ given }}) = {{ given }} and {{ given }} <> ''
    {%- else -%}
        isfinite({{ given }})
    {%- endif -%}
{%- endmacro %}

{% macro given_value(table, layout, column) %}
    {% if column.is_table_name %}{{ return(sql_text(table.name)) }}{% endif %}
    {% set default = table.config.defaults.get(column.name) %}
    {% if column.name not in layout.found %}{{ return(sql_text(default)) }}{% endif %}
    {% set value, type = 'c' ~ layout.found[column.name], stored_type(layout, column.name) %}
    {% if is_stored_time(layout, column) %}
        {{ return("timezone('UTC', " ~ value ~ ')' if 'ZONE' in type else value) }}
    {% endif %}
    {% set value = 'cast(' ~ value ~ ' as string)' %}
    {% if type in ('DOUBLE', 'FLOAT') %}
        {# Data frames store whole-number ids as floats once one of them is missing. #}
        {% set value = replace_all(value, '\\.0$|^(nan|NaN)$', '') %}
    {% endif %}
    {% set value = 'nullif(trim(' ~ value ~ "), '')" %}
    {% if column.type == 'double' and type == 'VARCHAR' %}{% set value = without_typography(value) %}{% endif %}
    {{ return(value if default is none else 'coalesce(' ~ value ~ ', ' ~ sql_text(default) ~ ')') }}
{% endmacro %}

{% macro typed_value(table, layout, column, conventions) %}
    {% set given = 'given_' ~ column.name %}
    {% if column.is_date_of %}
        {% set type = stored_type(layout, column.is_date_of) %}
        {{ return("not contains(given_" ~ column.is_date_of ~ ", ':')" if type == 'VARCHAR' else (type == 'DATE') | string) }}
    {% elif is_taken_as_given(table, layout, column, conventions) %}
        {{ return('cast(' ~ given ~ ' as ' ~ column.type ~ ')') }}
    {% elif is_stored_time(layout, column) %}
        {{ return('case when isfinite(' ~ given ~ ') then cast(' ~ given ~ ' as ' ~ column.type ~ ') end') }}
    {% elif column.type in ('timestamp', 'date') %}
        {# Two digits cannot give the century of a birth. #}
        {{ return('cast(' ~ parse_time(given, conventions.date_order, column.type == 'timestamp') ~ ' as ' ~ column.type ~ ')') }}
    {% elif column.type == 'double' %}
        {{ return(parse_number(given, conventions.decimal_mark)) }}
    {% elif column.type == 'string' and not column.choices and column.name not in table.config.spellings %}
        {{ return(given) }}
    {% endif %}
    {{ return(chosen_value(table, column, given)) }}
{% endmacro %}

{% macro column_choices(column) %}
    {{ return({'true': ['t', 'yes', 'y', '1'], 'false': ['f', 'no', 'n', '0']} if column.type == 'boolean' else column.choices or {}) }}
{% endmacro %}

{% macro chosen_value(table, column, given) %}
    {% set choices = column_choices(column) %}
    {% set place = 'files.' ~ table.name ~ '.spellings.' ~ column.name %}
    {% set spellings = checked_value(place, table.config.spellings.get(column.name), {'kind': 'mapping', 'default': {}}) %}
    cast(case
        {% for spelling, meaning in spellings.items() %}
            {% set meaning = meaning | string | lower if choices else meaning %}
            {% if choices and meaning not in choices %}
                {% do refuse_unknown('In ' ~ place ~ ', a value cannot be', meaning, choices) %}
            {% endif %}
            when lower({{ given }}) = lower({{ sql_text(spelling) }}) then {{ sql_text(meaning) }}
        {% endfor %}
        {% if choices %}
            when {{ given }} in ('{{ choices | join("', '") }}') then {{ given }}
        {% endif %}
        {% for choice, aliases in choices.items() %}
            when translate(lower({{ given }}), ' _-', '') in ('{{ ([choice] + aliases) | join("', '") | replace('_', '') }}') then '{{ choice }}'
        {% endfor %}
        {% if not choices %}when true then {{ given }}{% endif %}
    end as {{ column.type }})
{% endmacro %}

{# Whether a value that did not convert is a fault. A lab's "haemolysed" is no number, and no fault. #}
{% macro must_convert(column, given) -%}
    {%- if column.type == 'double' -%}
        {{ matches(given, '^[<>= +-]*[0-9.]*,[0-9.,]+$') }}
    {%- else -%}
        upper(cast({{ given }} as varchar)) not in ('NA', 'N/A', 'NULL', 'NAN', 'NAT', 'NONE')
    {%- endif -%}
{%- endmacro %}
