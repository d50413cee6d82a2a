{#
    Each of `members`, which are weighted admissions, once for each row of its own in `rows`, whose `columns` it has as
    `met`. `rows` has encounter_key and without_order_sets. Unpacking an array takes a third of the time of a join.
#}
{% macro members_with(members, rows, columns) -%}
    select members.*, {{ each_of('packed.own_rows') }} as met
    from {{ members }} as members
    inner join (
        select encounter_key, without_order_sets, array_agg({{ struct_of(columns) }}) as own_rows
        from {{ rows }} as unpacked
        group by encounter_key, without_order_sets
    ) as packed
        on members.encounter_key = packed.encounter_key and members.without_order_sets = packed.without_order_sets
{%- endmacro %}

{# First-day orders, once for the `members` that count all orders and once for those that leave out order sets. #}
{% macro as_counted_by(members, orders) -%}
    select orders.*, ways.without_order_sets
    from {{ orders }} as orders
    inner join (select distinct without_order_sets from {{ members }}) as ways
        on orders.is_outside_sets or not ways.without_order_sets
{%- endmacro %}

{# For each group and each value of `keys` in `rows`: the admissions that have it, their weight and their distinct patients. #}
{% macro counts_in_groups(members, rows, keys) -%}
    {%- set patients_keys = ['patient_key', 'without_order_sets'] + keys -%}
    {%- set masked -%}
        (
            select had.*, coalesce(repeats.mask, 0) as mask
            from {{ rows }} as had
            left join (
                select {{ patients_keys | join(', ') }}, bit_or(admission_bit) as mask
                from {{ rows }}
                group by {{ patients_keys | join(', ') }}
                having count(*) > 1
            ) as repeats on {% for key in patients_keys %}{{ ' and ' if not loop.first }}had.{{ key }} = repeats.{{ key }}{% endfor %}
        )
    {%- endset -%}
    select
        group_key,
        {%- for key in keys %}
        met.{{ key }} as {{ key }},
        {%- endfor %}
        count(*) as admissions_ordered,
        count_if({{ is_first_in('group_mask & met.mask', 'admission_bit') }}) as patients_ordered,
        {{ wide_sum('fixed_weight') }} as fixed_weight
    from ({{ members_with(members, masked, keys + ['mask']) }}) as meetings
    group by group_key{% for key in keys %}, met.{{ key }}{% endfor %}
{%- endmacro %}
