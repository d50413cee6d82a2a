{{ config(materialized='ephemeral') }}

select
    diagnosis_item,
    order_item,
    adjudicated as direction,
    min(guideline_source) as guideline_source
from {{ ref('ordermine__guideline_votes') }}
where adjudicated in (direction, 'unresolved')
group by diagnosis_item, order_item, adjudicated
