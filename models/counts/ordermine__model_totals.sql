select
    weights.model_key,
    weights.plan_key,
    weights.place_in_plan,
    weights.unit,
    {{ weighted_count(wide_sum('weights.units'), 'weights.unit') }} as n,
    count(distinct markers.unit_key) as patients
from {{ ref('ordermine__followers') }} as markers
inner join {{ ref('ordermine__interval_weights') }} as weights
    on markers.plan_key = weights.plan_key and markers.interval_index = weights.interval_index
where
    markers.item_key = 0
    and markers.word = 0
    and markers.unit_key in (select units.unit_key from {{ ref('ordermine__units') }} as units)
group by weights.model_key, weights.plan_key, weights.place_in_plan, weights.unit
