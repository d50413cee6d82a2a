{# Messages name the file, line and column but never the value, because schedulers keep them in logs. #}

{% macro refuse_malformed_line(table) %}
    {% set rejects = run_query("
        select file_path, line, cast(error_type as varchar) as error_type
        from reject_errors inner join reject_scans using (scan_id, file_id)
        where regexp_matches(csv_line, '[^\\s,;|\"]')
        order by file_path, line
        limit 1
    ") %}
    {% do run_query('drop table reject_errors; drop table reject_scans') %}
    {% for file, line, error_type in rejects %}
        {% set place = file ~ ', line ' ~ line %}
        {% if error_type == 'INVALID ENCODING' %}{% do refuse_encoding(table, place) %}{% endif %}
        {% do refuse(place ~ ': ' ~ {
            'MISSING COLUMNS': 'the row has fewer values than the header has columns. Is the file cut short?',
            'TOO MANY COLUMNS': 'the row has more values than the header has columns. Put quotes around a value that holds the separator.',
            'UNQUOTED VALUE': 'a quote opens and is not closed.',
            'LINE SIZE OVER MAXIMUM': 'the row is longer than the limit of 2 MB.',
        }.get(error_type, 'the row is not valid CSV.')) %}
    {% endfor %}
{% endmacro %}

{% macro refuse_encoding(table, place) %}
    {% do refuse(
        place ~ ': the text is not ' ~ table.encoding | upper ~ '. Save it as UTF-8, or set encoding (or files.'
        ~ table.name ~ '.encoding) to latin-1 or utf-16.'
    ) %}
{% endmacro %}

{% macro refuse_unreadable_value(table, file, conventions) %}
    {% for layout in table.layouts if file in layout.files %}
        {% set rows = typed_rows(table, layout, layout_reader(table, layout, [file], true), conventions, true) %}
        {% set row, name, total = run_query(
            'select min(row_in_file), min_by(unreadable_column, row_in_file), count(*) from (' ~ rows
            ~ ') where unreadable_column is not null'
        )[0] %}
        {% if layout.delimiter %}
            {% set place = 'line ' ~ run_query(
                'select number from ' ~ numbered_lines(table, file) ~ ' where number > ' ~ layout.skip
                ~ " and trim(line) <> '' order by number limit 1 offset " ~ (row - 1)
            )[0][0] %}
        {% else %}
            {% set place = 'row ' ~ row %}
        {% endif %}
        {% set column = table.columns | selectattr('name', 'eq', name) | first %}
        {% set order = conventions.date_order %}
        {% set cause = {
            'timestamp': 'cannot be read as a time. Write it as 2011-03-14 14:05:00, or ' ~ order ~ '.',
            'date': 'cannot be read as a date with a four-digit year. Write it as 1951-03-14, or ' ~ order ~ '.',
            'double': 'cannot be read as a number with a decimal ' ~ conventions.decimal_mark ~ '.',
        }.get(column.type) or (
            'is not one of ' ~ column_choices(column) | join(', ') ~ '. Other spellings go in the setting files.'
            ~ table.name ~ '.spellings.' ~ name ~ '.'
        ) %}
        {% do refuse(
            file ~ ', ' ~ place ~ ': ' ~ table.config.columns.get(name, name) ~ ' ' ~ cause
            ~ (' ' ~ total ~ ' rows of this file have an unreadable value.' if total > 1 else '')
        ) %}
    {% endfor %}
{% endmacro %}
