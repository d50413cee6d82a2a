{{ config(materialized='view') }}

select
    models.model_key,
    sums.query_key,
    sums.order_key,
    {{ weighted_count('sums.units', 'models.unit') }} as n_ab,
    cast(sums.patients as bigint) as patients
from {{ ref('ordermine__pair_sums') }} as sums
inner join {{ ref('ordermine__model_totals') }} as models
    on sums.plan_key = models.plan_key and sums.place_in_plan = models.place_in_plan
where sums.units > 0 and models.unit > 0
