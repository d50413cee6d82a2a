-- What each occasion's patient was ordered around it, through the set or not.

with occasions as (
    select distinct
        span_key,
        patient_key,
        use_time
    from {{ ref('ordermine__order_set_occasions') }}
),

orders as (
    select
        instances.patient_key,
        instances.item_time,
        catalog.item,
        false as is_as_needed
    from {{ ref('ordermine__instances') }} as instances
    inner join {{ ref('ordermine__item_catalog') }} as catalog on instances.item_key = catalog.item_key
    where {{ is_order('catalog.category') }}

    union all

    select
        patient_key,
        item_time,
        item,
        is_as_needed
    from {{ ref('ordermine__detailed_orders') }}
    where is_as_needed
)

select
    occasions.span_key,
    occasions.patient_key,
    orders.item,
    bool_and(orders.is_as_needed) as is_as_needed,
    coalesce(min(case when not orders.is_as_needed then orders.item_time end), min(orders.item_time)) as first_time
from orders
inner join occasions
    -- A set is often opened after its first orders were placed, such as in the emergency department.
    on
        orders.patient_key = occasions.patient_key
        and {{ soon_after('orders.item_time', 'occasions.use_time', 'occasions.use_time - ' ~ usual_window()) }}
group by occasions.span_key, occasions.patient_key, orders.item
