select
    models.model_key,
    queries.category,
    sums.order_key,
    {{ weighted_count('sum(sums.fixed_weight)', 'min(models.weight_scale)') }} as n_ab
from {{ ref('ordermine__pair_sums') }} as sums
inner join {{ ref('ordermine__model_totals') }} as models
    on sums.definition_key = models.definition_key and sums.place_in_definition = models.place_in_definition
inner join {{ ref('ordermine__model_items') }} as queries
    on models.model_key = queries.model_key and sums.query_key = queries.item_key
where queries.comparator = 'peers' and sums.fixed_weight > 0
group by models.model_key, queries.category, sums.order_key
