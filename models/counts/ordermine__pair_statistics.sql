{{ config(materialized='ephemeral') }}

with tables as (
    select
        queries.model_name,
        pairs.model_key,
        pairs.query_key,
        pairs.order_key,
        queries.item as query_item,
        orders.item as order_item,
        orders.item_order,
        pairs.n_ab,
        queries.n_item as n_a,
        orders.n_item as n_b,
        queries.n,
        pairs.patients as patients_ab,
        queries.patients as patients_a,
        orders.patients as patients_b
    from {{ ref('ordermine__pair_counts') }} as pairs
    inner join {{ ref('ordermine__model_items') }} as queries
        on pairs.model_key = queries.model_key and pairs.query_key = queries.item_key
    inner join {{ ref('ordermine__model_items') }} as orders
        on pairs.model_key = orders.model_key and pairs.order_key = orders.item_key
)

{{ with_statistics('tables') }}
