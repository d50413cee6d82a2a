select
    patient_id,
    encounter_id,
    item_time,
    category,
    code,
    description,
    order_set_id,
    set_aside_reason,
    source_table
from {{ staged('items') }}
