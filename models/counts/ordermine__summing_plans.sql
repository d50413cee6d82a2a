{{ config(materialized='view') }}

select distinct
    pending.plan_key,
    pending.sums_key,
    pending.reuses_sums,
    plans.model_count
from {{ ref('ordermine__pending_units') }} as pending
inner join {{ ref('ordermine__counting_plans') }} as plans on pending.plan_key = plans.plan_key
