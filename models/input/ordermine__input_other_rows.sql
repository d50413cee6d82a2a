{{ config(materialized='ephemeral') }}

select
    patient_id,
    row_time,
    code,
    set_aside_reason,
    source_table
from {{ staged('other_rows') }}
