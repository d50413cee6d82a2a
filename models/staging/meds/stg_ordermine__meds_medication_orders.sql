select
    patient_id,
    encounter_id,
    event_time as order_time,
    coalesce(description, name) as medication_name,
    name as medication_code,
    ndc,
    rxcui,
    route,
    cast(null as string) as status,
    cast(null as boolean) as is_prn,
    frequency,
    cast(null as string) as order_set_id,
    cast(null as string) as set_aside_reason,
    'data' as source_table
from {{ ref('stg_ordermine__meds_events') }}
where category = 'medication'
