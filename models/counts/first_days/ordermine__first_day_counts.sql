{{ config(materialized='table_via_draft') }}

-- The numerators, the distinct patients behind them, and in a model's groups the median hours from arrival to the order.

{% call(in_batch) each_batch(entry_batches()) %}
with delays as (
    select
        orders.*,
        cast(round(
            ({{ microseconds('orders.first_time') }} - {{ microseconds('admissions.arrival_time') }}) / 3600000000
        ) as int) as hours
    from ({{ counted_orders(in_batch) }}) as orders
    inner join {{ ref('ordermine__admissions') }} as admissions on orders.encounter_key = admissions.encounter_key
),

-- Hours are few, so a median from their tallies saves sorting every group's orders.
running as (
    select
        *,
        sum(admissions_ordered) over (partition by group_key, entry_key order by hours) as so_far,
        sum(admissions_ordered) over (partition by group_key, entry_key) as total
    from ({{ counts_in_groups(ref('ordermine__weighted_admissions'), 'delays', ['entry_key'], 'hours') }}) as tallies
)

select
    group_key,
    entry_key,
    cast(sum(admissions_ordered) as bigint) as admissions_ordered,
    cast(sum(patients_ordered) as bigint) as patients_ordered,
    sum(fixed_weight) as fixed_weight,
    min(case when 2 * so_far >= total then hours end) as median_hours
from running
group by group_key, entry_key
{% endcall %}
