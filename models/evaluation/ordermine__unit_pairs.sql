{{ config(materialized='view') }}

with meetings as (
    select
        followers.plan_key,
        followers.unit_key,
        followers.interval_index,
        followers.item_key as query_key,
        followers.mask,
        {{ each_of('markers.slots') }} as slot
    from {{ ref('ordermine__followers') }} as followers
    inner join {{ ref('ordermine__followers') }} as markers
        on
            followers.unit_key = markers.unit_key
            and followers.interval_index = markers.interval_index
            and followers.word = markers.word
            and markers.item_key = 0
)

select
    plan_key,
    unit_key,
    interval_index,
    query_key,
    slot >> 6 as order_key
from meetings
where (mask >> (slot & 63)) & 1 = 1
