select
    patient_id,
    encounter_id,
    order_time,
    category,
    order_code,
    order_name,
    status,
    is_prn,
    order_set_id,
    set_aside_reason,
    source_table
from {{ staged('other_orders') }}
