{{ config(materialized='batched', meta={'batches': 'ordermine__patient_batches'}) }}
-- depends_on: {{ ref('ordermine__patient_batches') }}

with distinct_instances as (
    select distinct
        patient_key,
        item_time,
        item_key
    from {{ ref('ordermine__instances') }}
    where {{ in_batch('patient_key') }} and item_time <= (select span.last_time from {{ ref('ordermine__source_span') }} as span)
)

select
    item_key,
    count(*) as instance_count
from distinct_instances
group by item_key
