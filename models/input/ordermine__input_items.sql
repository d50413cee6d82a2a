select
    patient_id,
    encounter_id,
    item_time,
    category,
    code,
    description,
    order_set_id
from {{ staged('items') }}
