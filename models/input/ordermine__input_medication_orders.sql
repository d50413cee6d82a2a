select
    patient_id,
    encounter_id,
    order_time,
    medication_name,
    medication_code,
    ndc,
    rxcui,
    route,
    status,
    is_prn,
    frequency,
    order_set_id,
    set_aside_reason,
    source_table
from {{ staged('medication_orders') }}
