{#
    A table filled by running its SQL once for each row of another model, named in `meta.batches`. Small batches keep
    hash tables in the processor's cache and memory flat. All of them share one transaction.
#}
{% materialization batched, default %}
    {% set target = this.incorporate(type='table') %}
    {% set batches = run_query('select * from ' ~ ref(config.get('meta').batches) ~ ' order by 1, 2') %}
    {% set existing = load_cached_relation(this) %}

    {% call statement('main') %}
        {% if existing %}drop {{ existing.type }} {{ existing }};{% endif %}
        create table {{ target }} as select * from ({{ compiled_code }}) as shape where false
    {% endcall %}
    {% for batch in batches %}
        {% do model.update({'current_batch': batch.dict()}) %}
        {% call statement('batch') %}insert into {{ target }} {{ render(model.raw_code) }}{% endcall %}
    {% endfor %}
    {% do adapter.commit() %}
    {{ return({'relations': [target]}) }}
{% endmaterialization %}

{# Outside a batch (dbt compile, unit tests, linting), a model shows one undecayed 24-hour count of every patient. #}
{% macro current_batch() %}
    {{ return(model.get('current_batch') or {
        'first_patient': 1, 'last_patient': 2147483647, 'plan_key': 1, 'model_count': 1, 'pair_rule': 'any',
        'predicts_outcomes': false,
        'window_us': 86400000000, 'from_us': -(2 ** 62), 'until_us': 2 ** 62,
    }) }}
{% endmacro %}

{% macro in_batch(patient_key) -%}
    {{ patient_key }} between {{ current_batch().first_patient }} and {{ current_batch().last_patient }}
{%- endmacro %}
