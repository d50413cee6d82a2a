-- An admission counts once for an order, and once for a group with any of its members.

with entries as (
    select * from {{ ref('ordermine__entries') }}
),

had as (
    select
        orders.encounter_key,
        entries.entry_key,
        entries.category,
        min(orders.first_time) as first_time,
        bool_or(orders.is_outside_sets) as is_outside_sets
    from {{ ref('ordermine__admission_orders') }} as orders
    inner join entries as own on orders.entry_key = own.entry_key
    inner join entries on own.member_item = entries.member_item and own.is_as_needed = entries.is_as_needed
    where orders.first_time is not null
    group by orders.encounter_key, entries.entry_key, entries.category
),

fed as (
    select
        had.encounter_key,
        had.entry_key,
        had.first_time,
        had.is_outside_sets,
        feeds.patient_key,
        feeds.admission_bit
    from had
    inner join {{ ref('ordermine__admission_feeds') }} as feeds
        on had.encounter_key = feeds.encounter_key and had.category = feeds.category
),

-- A window would sort every row, which takes longer than this join.
masks as (
    select
        patient_key,
        entry_key,
        bit_or(admission_bit) as order_mask,
        bit_or(case when is_outside_sets then admission_bit else 0 end) as outside_sets_mask
    from fed
    group by patient_key, entry_key
)

select
    fed.encounter_key,
    fed.entry_key,
    fed.first_time,
    fed.is_outside_sets,
    masks.order_mask,
    masks.outside_sets_mask
from fed
inner join masks on fed.patient_key = masks.patient_key and fed.entry_key = masks.entry_key
