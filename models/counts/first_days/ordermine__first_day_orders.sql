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
)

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
