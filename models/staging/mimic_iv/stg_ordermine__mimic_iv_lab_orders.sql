{{ config(materialized='table') }}

-- A test whose specimen has a time but no stay is set aside once, as a result.
select distinct
    patient_id,
    encounter_id,
    charttime as order_time,
    coalesce(panel_code, test_code) as order_code,
    coalesce(panel, test_name) as order_name
from {{ ref('stg_ordermine__mimic_iv_tests') }}
where set_aside_reason is null and panel is distinct from 'Not ordered'
