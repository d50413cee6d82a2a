{{ config(materialized='batched', meta={'batches': 'ordermine__patient_batches'}) }}
-- depends_on: {{ ref('ordermine__patient_batches') }}

with ordered as (
    select distinct
        patient_key,
        item_key,
        item_key in (
            select catalog.item_key from {{ ref('ordermine__item_catalog') }} as catalog
            where catalog.category = 'outcome'
        ) as is_outcome
    from {{ ref('ordermine__instances') }}
    where
        {{ in_batch('patient_key') }}
        and item_key in (
            select catalog.item_key from {{ ref('ordermine__item_catalog') }} as catalog
            where catalog.is_candidate or (catalog.is_kept and catalog.category = 'outcome')
        )
),

numbered as (
    select
        *,
        row_number() over (partition by patient_key, is_outcome order by item_key) - 1 as slot
    from ordered
)

-- 63 bits a word, because Spark has no unsigned integers.
select
    patient_key,
    item_key,
    is_outcome,
    cast(floor(slot / 63) as int) as word,
    cast(slot % 63 as int) as bit_number
from numbered
