{# Runs before any model, so that a bad setting or file stops the build before it has changed a result. #}
{% macro prepare_run() %}
    {% if execute and flags.WHICH in ('build', 'run') %}
        {% do check_settings() %}
        {% do adapter.dispatch('limit_resources', 'ordermine')() %}
        {% if selected_resources | select('in', input_layer_ids()) | list %}
            {% do adapter.dispatch('load_source_files', 'ordermine')() %}
        {% endif %}
    {% endif %}
{% endmacro %}

{% macro input_layer_ids() %}
    {% set ids = [] %}
    {% for id in graph.nodes if id.startswith('model.ordermine.ordermine__input_') %}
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
