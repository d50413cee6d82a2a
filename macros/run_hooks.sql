{# Runs before any model, so that a bad setting stops the build before it has changed a result. #}
{% macro prepare_run() %}
    {% if execute and flags.WHICH in ('build', 'run') and selected_resources | select('in', model_ids()) | list %}
        {% do check_settings() %}
        {% do adapter.dispatch('prepare_engine', 'ordermine')() %}
        {% do run_query('drop table if exists ' ~ finished_marker()) %}
    {% endif %}
{% endmacro %}

{# dbt commits one model at a time. Commands answer only while this table says that all are of one build. #}
{% macro finished_marker() %}
    {{ return(graph.nodes['model.ordermine.ordermine__instances'].schema ~ '.ordermine__finished') }}
{% endmacro %}

{% macro finish_run(results) %}
    {% if execute and flags.WHICH in ('build', 'run')
        and not results | map(attribute='status') | reject('in', ['success', 'pass', 'warn', 'no-op']) | list
        and not (model_ids('marts') + model_ids('committee')) | reject('in', results | map(attribute='node.unique_id') | list) | list %}
        {# A table of cohorts that are no longer configured must not pass for this build's. #}
        {% for name in ['cohorts', 'cohort_balance'] if ordermine_is_root() and 'model.ordermine.ordermine__' ~ name not in graph.nodes %}
            {% do run_query('drop table if exists ' ~ target.schema ~ '.' ~ name) %}
        {% endfor %}
        create table if not exists {{ finished_marker() }} as select true as is_finished
    {% endif %}
{% endmacro %}

{% macro model_ids(folder=none) %}
    {% set ids = [] %}
    {% for id, node in graph.nodes.items()
        if id.startswith('model.ordermine.') and folder in (none, node.fqn[1]) and node.config.materialized != 'ephemeral' %}
        {% do ids.append(id) %}
    {% endfor %}
    {{ return(ids) }}
{% endmacro %}

{% macro default__prepare_engine() %}{% endmacro %}

{% macro duckdb__prepare_engine() %}
    {# Another project's memory is not ours to limit, unless it asks. #}
    {% if ordermine_is_root() or given_setting('memory_gb') %}
        {% do run_query("set memory_limit = '" ~ setting('memory_gb') ~ "GB'; set enable_progress_bar = false") %}
    {% endif %}
    {% if setting('threads') %}
        {% do run_query('set threads = ' ~ setting('threads')) %}
    {% endif %}
{% endmacro %}

{% macro spark__prepare_engine() %}
    {% if run_query('select current_timezone()')[0][0] not in ('UTC', 'Etc/UTC', 'GMT', 'Z') %}
        {% do refuse('Set spark.sql.session.timeZone to UTC, so that no result depends on where the cluster is.') %}
    {% endif %}
{% endmacro %}
