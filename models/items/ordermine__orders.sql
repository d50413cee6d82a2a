{{ config(materialized='ephemeral') }}

select
    'medication_orders' as input_name,
    source_table,
    patient_id,
    encounter_id,
    order_time,
    order_set_id,
    set_aside_reason,
    'medication' as category,
    medication_code as code,
    medication_name as name,
    ndc,
    rxcui,
    route,
    status,
    is_prn,
    frequency,
    dose,
    dose_unit
from {{ ref('ordermine__input_medication_orders') }}

union all

select
    'other_orders' as input_name,
    source_table,
    patient_id,
    encounter_id,
    order_time,
    order_set_id,
    set_aside_reason,
    category,
    order_code as code,
    order_name as name,
    null as ndc,
    null as rxcui,
    null as route,
    status,
    is_prn,
    null as frequency,
    null as dose,
    null as dose_unit
from {{ ref('ordermine__input_other_orders') }}
