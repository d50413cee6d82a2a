{{ config(materialized='by_patient', meta={'wanted': 'ordermine__patients', 'key': 'patient_key'}) }}

with distinct_instances as (
    select distinct
        patient_key,
        item_time,
        item_key
    from {{ ref('ordermine__instances') }}
    where
        {{ in_batch('patient_key') }}
        and patient_key in (select patients.patient_key from {{ pending(ref('ordermine__patients')) }} as patients)
)

select
    patient_key,
    item_key,
    cast(count(*) as int) as instance_count
from distinct_instances
group by patient_key, item_key
