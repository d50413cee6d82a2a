{# Makes one typed relation of each source table that the YAML under models/staging declares, and a ledger of them. #}
{% materialization loader, default %}
    {% set tables = declared_tables() %}
    {% set schema = api.Relation.create(database=this.database, schema=tables[0].schema) %}
    {% set reads_files = not setting('typed_files') and (setting('input') or not setting('tables')) %}
    {# The reader clears the schema itself, and keeps the rows of unchanged files. #}
    {% if should_full_refresh() or not reads_files %}{% do adapter.drop_schema(schema) %}{% endif %}
    {% do adapter.create_schema(schema) %}

    {% set entries = [] %}
    {% if setting('typed_files') %}
        {# Another engine has read the files, and left each table and its own ledger as Parquet. #}
        {% for table in tables %}
            {% do run_query('create view ' ~ table.relation ~ ' as select * from ' ~ typed_file(table.name)) %}
        {% endfor %}
        {% do entries.append('select table_name, is_reference, is_lookup, file_count, row_count, absent_columns, '
            ~ sql_text(schema.schema) ~ ', unread_files from ' ~ typed_file('ledger')) %}
    {% else %}
        {% set files = namespace(read={'tables': {}, 'unread_files': []}) %}
        {% if reads_files %}
            {# dbt lets only a materialization itself run Python. #}
            {% set program = reader_program(reader_request(schema, tables)) %}
            {% call statement('read_files', language='python') %}{{ program }}{% endcall %}
            {% set files.read = reader_answer() %}
        {% else %}
            {% do refuse_missing_tables(tables) %}
        {% endif %}
        {% for table in tables %}
            {% do entries.append(ledger_entry(table, files.read.tables.get(table.name) or load_from_warehouse(table), files.read.unread_files)) %}
        {% endfor %}
        {% do refuse_mixed_clocks(tables) %}
    {% endif %}
    {% set existing = load_cached_relation(this) %}
    {% if existing %}{% do adapter.drop_relation(existing) %}{% endif %}
    {% call statement('main') %}
        create table {{ this }} as {{ no_rows_of(compiled_code) }} union all {{ entries | join(' union all ') }}
    {% endcall %}
    {% do adapter.commit() %}
    {{ return({'relations': [this.incorporate(type='table')]}) }}
{% endmaterialization %}

{% macro typed_file(name) %}{{ return(parquet_file(setting('typed_files') ~ '/' ~ name ~ '.parquet')) }}{% endmacro %}

{# The arguments of load_source, in tooling/ordermine/reading/sources.py. #}
{% macro reader_request(schema, tables) %}
    {% if not setting('input') and not (setting('source') == 'extract' and ordermine_is_root()) %}
        {% do refuse('The setting input, the folder that holds the source, is missing.') %}
    {% elif '://' in (setting('input') or '') %}
        {% do refuse_setting('dbt alone cannot read a database by its address. Run ordermine build.') %}
    {% endif %}
    {{ return({
        'schema': schema | string,
        'tables': tables,
        'input': setting('input') or invocation_args_dict.project_dir ~ '/sample',
        'vocabulary': setting('vocabulary'),
        'conventions': {'date_order': setting('date_order'), 'decimal_mark': setting('decimal_mark'), 'time_zone': setting('time_zone')},
        'headers_only': is_dry_run(),
    }) }}
{% endmacro %}

{# A fault comes back as a value, because dbt would print an exception with its traceback. #}
{% macro reader_answer() %}
    {% set answer = fromjson(run_query("select getvariable('ordermine_answer')")[0][0]) %}
    {% if answer.refusal %}{% do refuse(answer.refusal, answer.at_fault) %}{% endif %}
    {% if answer.failure %}{% do exceptions.raise_compiler_error(answer.failure) %}{% endif %}
    {{ return(answer) }}
{% endmacro %}

{% macro ledger_entry(table, read, unread_files) %}
    select {{ [
        sql_text(table.name), table.is_reference, table.is_reference or table.is_lookup is true, read.file_count,
        read.row_count, sql_text(read.absent_columns | join(', ') or none), sql_text(table.schema),
        sql_text(unread_files | join(', ') or none),
    ] | join(', ') }}
{% endmacro %}

{% macro no_rows(columns) -%}
    select
    {%- for column in columns %}
        cast(null as {{ column.type or column.data_type }}) as {{ column.name }}{{ ',' if not loop.last }}
    {%- endfor %}
    where false
{%- endmacro %}
