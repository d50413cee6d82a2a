{#
    A layout is a set of files that are read alike: their `names` and `types` by position, the position at which
    each wanted column was `found`, and for text the `delimiter` and the number of lines to `skip`.
#}
{% macro file_layouts(table) %}
    {% set parquet_files, layouts = [], {} %}
    {% for file in table.files %}
        {% if file.lower().endswith('.parquet') %}
            {% do parquet_files.append(file) %}
        {% else %}
            {% set layout = fixed_layout(table) if table.delimiter else header_layout(table, file) %}
            {% do layouts.setdefault(layout | string, dict(layout, files=[])).files.append(file) %}
        {% endif %}
    {% endfor %}
    {% set layouts = layouts.values() | list + parquet_layouts(parquet_files) %}
    {% for layout in layouts %}
        {% do layout.update({'found': find_columns(table, layout.names, layout.files[0])}) %}
    {% endfor %}
    {{ return(layouts) }}
{% endmacro %}

{% macro parquet_layouts(files) %}
    {% set layouts = {} %}
    {% for file in files %}
        {% do log('Opening ' ~ file, info=true) %}
        {% set columns = run_query('describe from read_parquet(' ~ file_list([file]) ~ ', hive_partitioning = false)').columns %}
        {% set layout = {'names': columns[0].values(), 'types': columns[1].values()} %}
        {% do layouts.setdefault(layout | string, dict(layout, files=[])).files.append(file) %}
    {% endfor %}
    {{ return(layouts.values() | list) }}
{% endmacro %}

{# A published vocabulary has no header, and its columns stand in the declared order. #}
{% macro fixed_layout(table) %}
    {{ return({'names': table.columns | map(attribute='name') | list, 'delimiter': table.delimiter, 'skip': 0}) }}
{% endmacro %}

{# The header is the early line that names the most columns. DuckDB's own guess can skip rows of data. #}
{% macro header_layout(table, file) %}
    {% do log('Opening ' ~ file, info=true) %}
    {% set wanted = [] %}
    {% for column in table.columns %}{% do wanted.extend(header_keys(table, column)) %}{% endfor %}
    {% set lines = run_query('select line, number from ' ~ numbered_lines(table, file) ~ ' limit 30') %}
    {% set best = namespace(layout=none, score=0, has_text=false) %}
    {% for line, number in lines if line and line | trim %}
        {% set best.has_text = true %}
        {% if '\x00' in line %}{% do refuse_encoding(table, file) %}{% endif %}
        {% for delimiter in ',;\t|' if best.score < 2 %}
            {% set names = modules.re.split('[' ~ delimiter ~ '](?=(?:[^"]*"[^"]*")*[^"]*$)', line[:20000]) %}
            {% set keys = modules.re.sub('[^\\w\\n]|_', '', names | join('\n') | lower).split('\n') %}
            {% set score = keys | select('in', wanted) | list | length %}
            {% if score > best.score %}
                {% set best.layout, best.score = {'names': names, 'delimiter': delimiter, 'skip': number | int}, score %}
            {% endif %}
        {% endfor %}
    {% endfor %}
    {% if not best.has_text %}
        {% do refuse(file ~ ' is empty: it has not even a header.') %}
    {% elif not best.layout %}
        {% do refuse(
            file ~ ' has no header in its first 30 lines: none names ' ~ table.columns | selectattr('required') | join(', ', 'name')
            ~ '. Other names go in the setting files.' ~ table.name ~ '.columns.'
        ) %}
    {% endif %}
    {{ return(best.layout) }}
{% endmacro %}

{% macro header_key(name) %}
    {{ return(modules.re.sub('\\W|_', '', name | string | lower)) }}
{% endmacro %}

{% macro header_keys(table, column) %}
    {% set mapped = table.config.columns.get(column.name) %}
    {% set keys = [] %}
    {% for name in ([mapped] if mapped else [column.name] + column.get('aliases', [])) %}
        {% do keys.append(header_key(name)) %}
    {% endfor %}
    {{ return(keys) }}
{% endmacro %}

{% macro find_columns(table, names, file) %}
    {% set positions, found = {}, {} %}
    {% for name in names %}{% do positions.setdefault(header_key(name), []).append(loop.index0) %}{% endfor %}
    {% for column in table.columns %}
        {% set key = header_keys(table, column) | select('in', positions) | first %}
        {% set mapped = table.config.columns.get(column.name) %}
        {% if key and positions[key] | length > 1 %}
            {% do refuse(file ~ ': the header has the column ' ~ (mapped or column.name) ~ ' twice.') %}
        {% elif key %}
            {% do found.update({column.name: positions[key][0]}) %}
        {% elif mapped or (column.required and column.name not in table.config.defaults) %}
            {% do refuse(
                file ~ ': the header has no column ' ~ (mapped or column.name) ~ '. Give its name in the setting files.'
                ~ table.name ~ '.columns.' ~ column.name ~ '.'
            ) %}
        {% endif %}
    {% endfor %}
    {{ return(found) }}
{% endmacro %}

{# A table function whose columns are c0, c1, ... and filename. #}
{% macro layout_reader(table, layout, files, numbered=false) -%}
    {%- if layout.delimiter -%}
        {%- set quote = sql_text('' if table.delimiter or (table.tabs_are_unquoted and layout.delimiter == '\t') else '"') -%}
        read_csv(
            {{ file_list(files) }}, auto_detect = false, header = false, skip = {{ layout.skip }},
            delim = {{ sql_text(layout.delimiter) }}, quote = {{ quote }}, escape = {{ quote }},
            columns = { {% for name in layout.names %}'c{{ loop.index0 }}': 'varchar', {% endfor %} },
            encoding = '{{ table.encoding }}', nullstr = ['', 'NULL', '\N'], store_rejects = true,
            filename = true, hive_partitioning = false
        )
    {%- else -%}
        read_parquet({{ file_list(files) }}, filename = 'ordermine_file', hive_partitioning = false)
    {%- endif %}
    {{ 'with ordinality' if numbered }}
    as file ({% for name in layout.names %}c{{ loop.index0 }}, {% endfor %}filename{{ ', row_in_file' if numbered }})
{%- endmacro %}

{% macro numbered_lines(table, file) -%}
    read_csv(
        {{ file_list([file]) }}, auto_detect = false, header = false, columns = {'line': 'varchar'},
        delim = chr(1), quote = '', escape = '', encoding = '{{ table.encoding }}',
        strict_mode = false, ignore_errors = true, hive_partitioning = false
    ) with ordinality as lines (line, number)
{%- endmacro %}
