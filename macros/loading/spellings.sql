{# Times and numbers as people write them. Each expression gives NULL for text that it cannot read. #}

{% macro parse_time(text, date_order, short_years=true) -%}
    {{ adapter.dispatch('parse_time', 'ordermine')(text, date_order, short_years) }}
{%- endmacro %}

{% macro default__parse_time(text, date_order, short_years) %}try_cast({{ text }} as timestamp){% endmacro %}

{# DuckDB's cast drops an offset or "PM" without a word, so it sees only the shapes that it reads rightly. #}
{% macro duckdb__parse_time(text, date_order, short_years) -%}
    {%- set iso = '^\\d{4}[-/]\\d\\d?[-/]\\d\\d?([T ]\\d\\d?:\\d\\d(:\\d\\d(\\.\\d+)?)?' -%}
    {%- set numeric = {'month-first': ['%m/%d/'], 'day-first': ['%d/%m/']}.get(date_order, []) -%}
    {%- set dates = [] -%}
    {%- for start in numeric + ['%d/%b/', '%d %b ', '%d%b', '%b %d ', '%d %B ', '%B %d '] -%}
        {#- %Y would read "11" as the year 11. -#}
        {%- do dates.extend([start ~ '%y', start ~ '%Y'] if short_years else [start ~ '%Y']) -%}
    {%- endfor -%}
    {%- set formats = [] -%}
    {%- for date in dates -%}
        {%- for clock in clock_formats() -%}{%- do formats.append(date ~ clock) -%}{%- endfor -%}
    {%- endfor -%}
    {%- set tidy = "regexp_replace(replace(" ~ text ~ ", ',', ''), '^(\\w+)[-./](\\w+)[-./](\\d+)', '\\1/\\2/\\3')" -%}
    case
        when {{ text }} like '____-__-_____:__:__' or {{ matches(text, iso ~ ')?$') }} then try_cast({{ text }} as timestamp)
        when {{ matches(text, iso ~ ') ?(Z|UTC|[+-]\\d\\d(:?\\d\\d)?)$') }}
            then timezone('UTC', try_cast(regexp_replace({{ text }}, ' ([Z+-])', '\1') as timestamptz))
        when {{ matches(text, '^\\d{8}(T?\\d{4}|T?\\d{6})?$') }}
            then try_strptime(replace({{ text }}, 'T', ''), ['%Y%m%d', '%Y%m%d%H%M', '%Y%m%d%H%M%S'])
        when {{ matches(text, '^\\d{4}[-./]') }}
            then try_strptime({{ tidy }}, ['%Y/%m/%d{{ clock_formats() | join("', '%Y/%m/%d") }}'])
        when {{ matches(text, '\\d' if short_years else '\\d{4}') }}
            then try_strptime({{ tidy }}, ['{{ formats | join("', '") }}'])
    end
{%- endmacro %}

{% macro clock_formats() %}
    {{ return([' %H:%M', ' %H:%M:%S', ' %I:%M:%S %p', ' %I:%M %p', '', ' %I:%M%p', ' %H:%M:%S.%f', ':%H:%M:%S']) }}
{% endmacro %}

{# A result such as "<0.01" counts as its bound. Plain numbers are tried first, for speed. #}
{% macro parse_number(text, decimal_mark) -%}
    {%- set bare = "ltrim(" ~ text ~ ", '<>= ')" -%}
    {%- if decimal_mark == 'comma' -%}
        {%- set bare = 'case when contains(' ~ text ~ ", ',') or " ~ matches(text, '^[1-9]\\d{0,2}(\\.\\d{3})+$')
            ~ ' then translate(' ~ bare ~ ", ',.', '.') else " ~ bare ~ ' end' -%}
    {%- elif decimal_mark == 'point' -%}
        {%- set bare = 'case when ' ~ matches(text, decimal_comma_pattern()) ~ ' then null else replace(' ~ bare ~ ", ',', '') end" -%}
    {%- endif -%}
    case
        {% if decimal_mark != 'comma' -%}
            when {{ text }} >= '0' and {{ text }} < ':' and isfinite(try_cast({{ text }} as double)) then cast({{ text }} as double)
        {% endif -%}
        when {{ matches(text, '\\d') }} and isfinite(try_cast({{ bare }} as double)) then cast({{ bare }} as double)
    end
{%- endmacro %}

{# Spreadsheets write a true minus sign, and in many countries a space between thousands. #}
{% macro without_typography(text) -%}
    case
        when {{ matches(text, '^[<>= +\u2212-]*\\d{1,3}(\\pZ\\d{3})+([.,]\\d+)?$') }}
            then replace({{ replace_all(text, '\\pZ', '') }}, chr(8722), '-')
        else replace({{ text }}, chr(8722), '-')
    end
{%- endmacro %}

{% macro decimal_comma_pattern() %}{{ return('^[<>= +-]*([0-9.]*,(\\d\\d?|\\d{4,})|0?,\\d+|\\d{4,},\\d+)$') }}{% endmacro %}

{# The conventions that a table's own values prove, where the settings leave them open. #}
{% macro surveyed_conventions(table, conventions) %}
    {% set values = [] %}
    {% for layout in table.layouts %}
        {% for column in table.columns if column.type in ('timestamp', 'date', 'double') and not is_stored_time(layout, column) %}
            {% do values.append(
                'select given_' ~ column.name ~ ' as value, ' ~ (column.type == 'double') ~ ' as is_number from ('
                ~ given_rows(table, layout, layout_reader(table, layout, layout.files)) ~ ')'
            ) %}
        {% endfor %}
    {% endfor %}
    {% if not values %}{{ return(conventions) }}{% endif %}
    {% set survey %}
        select
            count_if(first_part > 12 and second_part <= 12) as day_first,
            count_if(second_part > 12 and first_part <= 12) as month_first,
            count_if(first_part <> second_part and greatest(first_part, second_part) <= 12) as either_order,
            count_if(is_number and {{ matches('value', decimal_comma_pattern()) }}) as comma,
            count_if(is_number and {{ matches('value', '^[<>= +-]*[0-9,]*\\.(\\d\\d?|\\d{4,})$') }}) as point,
            count_if(is_number and {{ matches('value', '^[<>= +-]*\\d+,\\d{3}$') }}) as either_mark
        from (
            select
                *,
                {% for part in ('first_part', 'second_part') %}
                    try_cast(regexp_extract(value, '^(\d\d?)[-./](\d\d?)[-./]\d', {{ loop.index }}) as int) as {{ part }},
                {% endfor %}
            from ({{ values | join(' union all ') }})
        )
    {% endset %}
    {% set seen = run_query(survey)[0] %}
    {% set files = describe_files(table.files) %}
    {% if not conventions.date_order and seen.either_order and not (seen.day_first or seen.month_first) %}
        {% do refuse(files ~ ': day and month cannot be told apart in its dates. Set date_order to month-first or day-first.') %}
    {% elif not conventions.decimal_mark and seen.either_mark and not (seen.comma or seen.point) %}
        {% do refuse(files ~ ': a comma in its numbers could mark decimals or thousands. Set decimal_mark to comma or point.') %}
    {% endif %}
    {# A value that goes against the rest stays unreadable, and is reported with its line. #}
    {{ return({
        'date_order': conventions.date_order or ('day-first' if (seen.day_first or 0) > (seen.month_first or 0) else 'month-first'),
        'decimal_mark': conventions.decimal_mark or ('comma' if (seen.comma or 0) > (seen.point or 0) else 'point'),
    }) }}
{% endmacro %}
