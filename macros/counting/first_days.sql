{#
    Conditions on entry_key that divide the first days' orders into batches. If a batch's arrays did not fit in memory,
    its meetings would reach the sums out of order, and most would spill to disk.
#}
{% macro entry_batches() %}
    {% set orders = ref('ordermine__first_day_orders') %}
    {% set row_count = batch_rows(orders, 'select count(*) as row_count from ' ~ orders)[0].row_count or 0 %}
    {% set count = 1 + row_count | int // (4 * batch_instances()) %}
    {% set conditions = [] %}
    {% for remainder in range(count) %}{% do conditions.append('entry_key % ' ~ count ~ ' = ' ~ remainder) %}{% endfor %}
    {{ return(conditions) }}
{% endmacro %}

{# A batch of first-day orders, once for the groups that count all orders and once for those that leave out order sets. #}
{% macro counted_orders(in_batch) -%}
    select orders.*, ways.without_order_sets
    from {{ ref('ordermine__first_day_orders') }} as orders
    inner join (select distinct without_order_sets from {{ ref('ordermine__weighted_admissions') }}) as ways
        on orders.is_outside_sets or not ways.without_order_sets
    where {{ in_batch }}
{%- endmacro %}

{#
    For each group and each value of `keys` in `rows`: the admissions that have it, their weight and their distinct patients.
    With `detail`, a column of `rows`, a model's group has a row for each value of that too, and these add up to its whole.
#}
{% macro counts_in_groups(members, rows, keys, detail=none) -%}
    {%- set patients_keys = ['patient_key', 'without_order_sets'] + keys -%}
    {%- set detail_in_models = "case when is_model then met." ~ detail ~ " end" -%}
    select
        group_key,
        {%- for key in keys %}
        met.{{ key }} as {{ key }},
        {%- endfor %}
        {%- if detail %}
        {{ detail_in_models }} as {{ detail }},
        {%- endif %}
        count(*) as admissions_ordered,
        count_if({{ is_first_in('group_mask & met.mask', 'admission_bit') }}) as patients_ordered,
        {{ wide_sum('fixed_weight') }} as fixed_weight
    from (
        {#- Unpacking an array takes a third of the time of a join. #}
        select members.*, members.scope = 'model' as is_model, {{ each_of('packed.own_rows') }} as met
        from {{ members }} as members
        inner join (
            select encounter_key, without_order_sets, array_agg({{ struct_of(keys + ['mask'] + ([detail] if detail else [])) }}) as own_rows
            from (
                select had.*, coalesce(repeats.mask, 0) as mask
                from {{ rows }} as had
                left join (
                    select {{ patients_keys | join(', ') }}, bit_or(admission_bit) as mask
                    from {{ rows }}
                    group by {{ patients_keys | join(', ') }}
                    having count(*) > 1
                ) as repeats on {{ same_values('had', 'repeats', patients_keys) }}
            ) as masked
            group by encounter_key, without_order_sets
        ) as packed
            on members.encounter_key = packed.encounter_key and members.without_order_sets = packed.without_order_sets
    ) as meetings
    group by group_key{% for key in keys %}, met.{{ key }}{% endfor %}{{ ', ' ~ detail_in_models if detail }}
{%- endmacro %}
