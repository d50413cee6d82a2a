with counts as (
    select
        weights.model_key,
        followers.item_key,
        {{ weighted_count(wide_sum('weights.units'), 'min(weights.unit)') }} as n_item,
        count(*) - count(followers.earlier_mask) as patients
    from {{ ref('ordermine__followers') }} as followers
    inner join {{ ref('ordermine__interval_weights') }} as weights
        on followers.plan_key = weights.plan_key and followers.interval_index = weights.interval_index
    where
        followers.word = 0
        and followers.unit_key in (select units.unit_key from {{ ref('ordermine__units') }} as units)
    group by weights.model_key, followers.item_key
    having max(weights.units) > 0 and min(weights.unit) > 0
)

select
    counts.model_key,
    counts.item_key,
    models.model_name,
    catalog.item,
    catalog.category,
    catalog.description,
    {{ is_target('catalog', 'models.predicts_outcomes') }} as is_candidate,
    counts.n_item,
    counts.patients,
    totals.n,
    cast(row_number() over (partition by counts.model_key order by catalog.item) as int) as item_order
from counts
inner join {{ ref('ordermine__item_catalog') }} as catalog on counts.item_key = catalog.item_key
inner join {{ ref('ordermine__model_settings') }} as models on counts.model_key = models.model_key
inner join {{ ref('ordermine__model_totals') }} as totals on counts.model_key = totals.model_key
