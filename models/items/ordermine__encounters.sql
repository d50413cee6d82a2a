-- Whole-number keys for patients and encounters. A patient's instances without an encounter share one row.

with used as (
    select
        patient_id,
        encounter_id,
        count(*) as row_count,
        min(item_time) as first_time,
        max(item_time) as last_time
    from {{ ref('ordermine__prepared_instances') }}
    where set_aside_reason is null
    group by patient_id, encounter_id
)

select
    patient_id,
    encounter_id,
    cast(dense_rank() over (order by patient_id) as int) as patient_key,
    cast(row_number() over (order by patient_id asc, encounter_id asc nulls first) as int) as encounter_key,
    row_count,
    first_time,
    last_time
from used
