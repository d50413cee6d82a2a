{#
    by_patient: an incremental table whose rows belong to a key that changes whenever the patient's data does. The
    model `meta.wanted` lists the current keys. Rows of other keys are deleted, and the SQL runs for the keys that have
    no rows, so the table is its own ledger and a build that was killed leaves nothing to repair.
#}
{% materialization by_patient, default %}
    {% set meta = config.get('meta') %}
    {% set target, wanted = this.incorporate(type='table'), ref(meta.wanted) %}
    {% set pending = make_intermediate_relation(target) %}
    {% set existing = load_cached_relation(this) %}
    {% set is_reusable = existing and existing.is_table and not should_full_refresh()
        and adapter.get_columns_in_relation(existing) | map(attribute='name') | list == get_columns_in_query(compiled_code) %}

    {% if not is_reusable %}
        {% if existing %}{% do adapter.drop_relation(existing) %}{% endif %}
        {% call statement('create') %}create table {{ target }} as {{ no_rows_of(compiled_code) }}{% endcall %}
    {% elif not meta.keeps_stale_rows %}
        {% do delete_stale_rows(target, wanted, meta.key) %}
    {% endif %}
    {% do create_draft(pending, 'select * from ' ~ wanted ~ ' as wanted where not exists (select 1 from '
        ~ target ~ ' as stored where stored.' ~ meta.key ~ ' = wanted.' ~ meta.key ~ ')') %}
    {% do model.update({'pending': pending}) %}
    {% do insert_batches(target, patient_batches(pending, meta)) %}
    {% do run_query('drop table ' ~ pending) %}
    {% do store_raw_result('main', message='OK', code='OK', rows_affected=-1) %}
    {% do adapter.commit() %}
    {{ return({'relations': [target]}) }}
{% endmaterialization %}

{# successor: a table whose SQL may read the last build's. With `meta.plans`, it runs once for each row of that model. #}
{% materialization successor, default %}
    {% set target, plans = this.incorporate(type='table'), config.get('meta', {}).plans %}
    {% set draft = make_intermediate_relation(target) %}
    {% do create_draft(draft, no_rows_of(compiled_code) if plans else compiled_code) %}
    {% if plans %}{% do insert_batches(draft, 'select * from ' ~ ref(plans) ~ ' order by plan_key') %}{% endif %}
    {% do swap_in(draft, target) %}
    {{ run_hooks(post_hooks) }}
    {% do store_raw_result('main', message='OK', code='OK', rows_affected=-1) %}
    {% do adapter.commit() %}
    {{ return({'relations': [target]}) }}
{% endmaterialization %}

{% macro no_rows_of(sql) %}select * from ({{ sql }}) as shape where false{% endmacro %}

{% macro create_draft(draft, sql) %}
    {% call statement('drop') %}drop table if exists {{ draft }}{% endcall %}
    {% call statement('draft') %}create table {{ draft }} as {{ sql }}{% endcall %}
{% endmacro %}

{% macro swap_in(draft, target) %}
    {% set existing = load_cached_relation(target) %}
    {% if existing %}{% do adapter.drop_relation(existing) %}{% endif %}
    {% do adapter.rename_relation(draft, target) %}
{% endmacro %}

{% macro delete_stale_rows(relation, wanted, key) %}
    {% if execute %}{% do adapter.dispatch('delete_stale_rows', 'ordermine')(relation, wanted, key) %}{% endif %}
{% endmacro %}

{% macro default__delete_stale_rows(relation, wanted, key) %}
    {% call statement('delete') %}delete from {{ relation }} where {{ key }} not in (select {{ key }} from {{ wanted }}){% endcall %}
{% endmacro %}

{# Plain Spark tables cannot delete rows. #}
{% macro spark__delete_stale_rows(relation, wanted, key) %}
    {% set target = relation.incorporate(type='table') %}
    {% set draft = make_intermediate_relation(target, '__kept') %}
    {% if run_query('select 1 from ' ~ target ~ ' left anti join ' ~ wanted ~ ' using (' ~ key ~ ') limit 1') %}
        {% do create_draft(draft, 'select * from ' ~ target ~ ' where ' ~ key ~ ' in (select ' ~ key ~ ' from ' ~ wanted ~ ')') %}
        {% do swap_in(draft, target) %}
    {% endif %}
{% endmacro %}

{% macro insert_batches(relation, batches_sql) %}
    {% for batch in run_query(batches_sql) %}
        {% do model.update({'current_batch': batch.dict()}) %}
        {% call statement('batch') %}insert into {{ relation }} {{ render(model.raw_code) }}{% endcall %}
    {% endfor %}
{% endmacro %}

{# Ranges of patients. Small ones keep hash tables in the processor's cache, and memory flat. #}
{% macro patient_batches(pending, meta) %}
    {%- set plan_key = 'plan_key' if meta.plans else '0' %}
    {%- set rows_so_far = 'sum(row_count) over (order by ' ~ ('plan_key, ' if meta.plans else '') ~ 'patient_key)' %}
    select * from (
        select plan_key, min(patient_key) as first_patient, max(patient_key) as last_patient
        from (
            select
                {{ plan_key }} as plan_key,
                patient_key,
                {{ '0' if meta.is_one_batch else 'floor(' ~ rows_so_far ~ ' / ' ~ adapter.dispatch('batch_instances', 'ordermine')() ~ ')' }} as batch
            from {{ pending }}
        ) as numbered
        group by plan_key, batch
    ) as batches
    {% if meta.plans %}inner join {{ ref(meta.plans) }} as plans using (plan_key){% endif %}
    order by plan_key, first_patient
{% endmacro %}

{% macro default__batch_instances() %}{{ return(setting('batch_instances')) }}{% endmacro %}
{# Spark splits the work by patient itself. #}
{% macro spark__batch_instances() %}{{ return(given_setting('batch_instances') and setting('batch_instances') or 10 ** 12) }}{% endmacro %}

{# Outside a batch (dbt compile, unit tests, linting), a model shows one undecayed 24-hour count of every patient. #}
{% macro current_batch() %}
    {{ return(model.get('current_batch') or {
        'first_patient': 1, 'last_patient': 2147483647, 'plan_key': 1, 'sums_key': 1, 'model_count': 1,
        'pair_rule': 'any', 'window_us': 86400000000, 'from_us': -(2 ** 62), 'until_us': 2 ** 62,
    }) }}
{% endmacro %}

{# The rows of `wanted` that are still to be done. #}
{% macro pending(wanted) %}{{ return(model.get('pending') or wanted) }}{% endmacro %}

{% macro in_batch(patient_key) -%}
    {{ patient_key }} between {{ current_batch().first_patient }} and {{ current_batch().last_patient }}
{%- endmacro %}

{# What a model held after the last build, if that can be used: otherwise no rows. `columns` maps names to types. #}
{% macro last_built(name, columns) %}
    {% set relation = none %}
    {% if execute and not should_full_refresh() and model.resource_type == 'model' %}
        {% set relation = adapter.get_relation(this.database, this.schema, name) %}
    {% endif %}
    {% set stored = adapter.get_columns_in_relation(relation) | map(attribute='name') | list if relation else [] %}
    {% if not columns | reject('in', stored) | list %}{{ return(relation) }}{% endif %}
    {% set typed = [] %}
    {% for column, type in columns.items() %}{% do typed.append({'name': column, 'type': type}) %}{% endfor %}
    {{ return('(' ~ no_rows(typed) ~ ')') }}
{% endmacro %}
