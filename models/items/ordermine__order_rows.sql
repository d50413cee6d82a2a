-- Storing a text takes as long as reading it from a file, so each order keeps only the key of its wording.

with arrivals as (
    {{ arrivals_by_day(ref('ordermine__declared_encounters')) }}
)

select
    wordings.wording_key,
    orders.patient_id,
    orders.encounter_id,
    coalesce(arrivals.arrival_time, orders.order_time) as order_time,
    orders.order_set_id,
    orders.set_aside_reason
from {{ ref('ordermine__orders') }} as orders
inner join {{ ref('ordermine__order_wordings') }} as wordings on {{ same_values('orders', 'wordings', wording_columns()) }}
left join arrivals
    on
        orders.order_time = arrivals.arrival_day
        and orders.patient_id = arrivals.patient_id
        and orders.encounter_id is not distinct from arrivals.encounter_id
