{# Makes one typed relation of each source table that the YAML under models/staging declares. #}

{% macro default__load_source_files() %}{% endmacro %}

{% macro duckdb__load_source_files() %}
    {% set tables = declared_tables() %}
    {% do find_files(tables) %}
    {# Every header is read before any row, so that a missing column is reported at once. #}
    {% for table in tables %}
        {% do table.update({'layouts': file_layouts(table)}) %}
    {% endfor %}

    {% set ledger = graph.sources['source.ordermine.loader.source_files'] %}
    {% do run_query('drop schema if exists ' ~ ledger.schema ~ ' cascade; create schema ' ~ ledger.schema) %}
    {% set entries = [] %}
    {% for table in tables %}
        {% set row_count = load_table(table) %}
        {% set absent = [] %}
        {% for column in table.columns if table.layouts | selectattr('found.' ~ column.name, 'undefined') | list %}
            {% if not column.is_derived and column.name not in table.config.defaults %}{% do absent.append(column.name) %}{% endif %}
        {% endfor %}
        {% do entries.append([
            sql_text(table.name), table.is_reference, table.is_reference or table.is_lookup is true,
            table.files | length, row_count, sql_text(absent | join(', ') or none),
        ] | join(', ')) %}
    {% endfor %}
    {% do run_query(
        'create table ' ~ ledger.relation_name ~ ' as from (values (' ~ entries | join('), (') ~ '))'
        ~ ' as ledger (table_name, is_reference, is_lookup, file_count, row_count, absent_columns)'
    ) %}
{% endmacro %}

{% macro declared_tables() %}
    {% set nodes = graph.sources.values() | selectattr('package_name', 'eq', 'ordermine')
        | selectattr('source_name', 'in', [source_slug(), 'reference']) | list %}
    {% set names = nodes | map(attribute='name') | list %}
    {% for name in setting('files') if name not in names %}
        {% do refuse_unknown('In files, the ' ~ setting('source') ~ ' source has no file', name, names) %}
    {% endfor %}

    {% set tables = [] %}
    {% for node in nodes %}
        {% set given = setting('files').get(node.name) or {} %}
        {% set file_config = checked_mapping('files.' ~ node.name, {'path': given} if given is string else given, file_rules()) %}
        {# An extract's files have the input layer's own columns. #}
        {% set declared = node.columns or graph.nodes['model.ordermine.ordermine__input_' ~ node.name].columns %}
        {% for key in ('columns', 'defaults', 'spellings') %}
            {% for name in file_config[key] if name not in declared %}
                {% do refuse_unknown('In files.' ~ node.name ~ '.' ~ key ~ ', there is no column', name, declared) %}
            {% endfor %}
        {% endfor %}
        {% set columns = [] %}
        {% for column in declared.values() %}
            {% do columns.append(dict(column.config.meta, name=column.name, type=column.data_type or 'string')) %}
        {% endfor %}
        {% do tables.append(dict(
            node.config.meta,
            name=node.name,
            relation=node.relation_name,
            is_reference=node.source_name == 'reference',
            columns=columns,
            config=file_config,
            encoding=file_config.encoding or node.config.meta.get('encoding') or setting('encoding') or 'utf-8',
        )) %}
    {% endfor %}
    {{ return(tables) }}
{% endmacro %}

{# Returns the number of rows. #}
{% macro load_table(table) %}
    {% if not table.layouts %}
        {% do run_query('create table ' ~ table.relation ~ ' as ' ~ no_rows(table.columns)) %}
        {{ return(0) }}
    {% endif %}
    {% do log('Reading ' ~ describe_files(table.files), info=true) %}
    {% set conventions = {'date_order': setting('date_order'), 'decimal_mark': setting('decimal_mark')} %}
    {% set loaded = create_typed_relation(table, conventions) %}
    {% if loaded.unreadable_file %}
        {# Most files are plain, so only the others pay for a look at how they spell dates and numbers. #}
        {% set conventions = surveyed_conventions(table, conventions) %}
        {% set loaded = create_typed_relation(table, conventions) %}
        {% if loaded.unreadable_file %}
            {% do refuse_unreadable_value(table, loaded.unreadable_file, conventions) %}
        {% endif %}
    {% endif %}
    {{ return(loaded.row_count) }}
{% endmacro %}

{% macro create_typed_relation(table, conventions) %}
    {# Where a table allows it, Parquet is read in place, which is as fast as a copy would be. #}
    {% set is_text = table.layouts | selectattr('delimiter') | list %}
    {% set selects = [] %}
    {% for layout in table.layouts %}
        {% do selects.append(typed_rows(table, layout, layout_reader(table, layout, layout.files), conventions)) %}
    {% endfor %}
    {% do run_query(
        'create or replace ' ~ ('view ' if table.in_place and not is_text else 'table ') ~ table.relation ~ ' as select * from ('
        ~ selects | join(' union all ') ~ ') where not is_empty_row'
    ) %}
    {% if is_text %}{% do refuse_malformed_line(table) %}{% endif %}
    {{ return(run_query(
        'select count(*) as row_count, min(source_file) filter (unreadable_column is not null) as unreadable_file from '
        ~ table.relation
    )[0]) }}
{% endmacro %}

{% macro no_rows(columns) -%}
    select
    {%- for column in columns %}
        cast(null as {{ column.type or column.data_type }}) as {{ column.name }}{{ ',' if not loop.last }}
    {%- endfor %}
    where false
{%- endmacro %}
