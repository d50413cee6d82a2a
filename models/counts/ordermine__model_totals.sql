with patient_intervals as (
    select distinct
        plan_key,
        patient_key,
        interval_index
    from {{ ref('ordermine__followers') }}
)

select
    weights.model_key,
    weights.plan_key,
    weights.place_in_plan,
    weights.unit,
    {{ weighted_count(wide_sum('weights.units'), 'weights.unit') }} as n,
    count(distinct patient_intervals.patient_key) as patients
from patient_intervals
inner join {{ ref('ordermine__interval_weights') }} as weights
    on patient_intervals.plan_key = weights.plan_key and patient_intervals.interval_index = weights.interval_index
group by weights.model_key, weights.plan_key, weights.place_in_plan, weights.unit
