{# Runs before any model, so that a bad setting or file stops the build before it has changed a result. #}
{% macro prepare_run() %}
    {% if execute and flags.WHICH in ('build', 'run') %}
        {% do check_settings() %}
        {% do adapter.dispatch('limit_resources', 'ordermine')() %}
        {% if selected_resources | select('in', model_ids()) | list %}
            {% do run_query('drop table if exists ' ~ finished_marker()) %}
        {% endif %}
        {% if selected_resources | select('in', model_ids('input')) | list %}
            {% do adapter.dispatch('load_source_files', 'ordermine')() %}
        {% endif %}
    {% endif %}
{% endmacro %}

{# dbt commits one model at a time. Commands answer only while this table says that all are of one build. #}
{% macro finished_marker() %}{{ return(target.schema ~ '_work.ordermine__finished') }}{% endmacro %}

{% macro finish_run(results) %}
    {% if execute and not results | map(attribute='status') | reject('in', ['success', 'pass', 'warn']) | list
        and not model_ids('marts') | reject('in', results | map(attribute='node.unique_id') | list) | list %}
        create table if not exists {{ finished_marker() }} as select true as is_finished
    {% endif %}
{% endmacro %}

{% macro model_ids(folder=none) %}
    {% set ids = [] %}
    {% for id, node in graph.nodes.items() if id.startswith('model.ordermine.') and folder in (none, node.fqn[1]) %}
        {% do ids.append(id) %}
    {% endfor %}
    {{ return(ids) }}
{% endmacro %}

{% macro default__limit_resources() %}{% endmacro %}

{% macro duckdb__limit_resources() %}
    {% do run_query("set memory_limit = '" ~ setting('memory_gb') ~ "GB'; set enable_progress_bar = false") %}
    {% if setting('threads') %}
        {% do run_query('set threads = ' ~ setting('threads')) %}
    {% endif %}
{% endmacro %}
