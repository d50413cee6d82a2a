{{ config(materialized='view') }}

with meetings as (
    select
        followers.plan_key,
        followers.unit_key,
        followers.interval_index,
        followers.item_key as query_key,
        {{ word_of('followers.mask', 'markers.word') }} as bits,
        {{ each_of('markers.slots') }} as slot
    from {{ ref('ordermine__followers') }} as followers
    inner join {{ ref('ordermine__followers') }} as markers
        on
            followers.unit_key = markers.unit_key
            and followers.interval_index = markers.interval_index
            and followers.word = {{ first_word('markers.word') }}
            and markers.item_key = 0
)

select
    plan_key,
    unit_key,
    interval_index,
    query_key,
    {{ slot_order('slot') }} as order_key
from meetings
where {{ slot_bit('bits', 'slot') }} = 1
