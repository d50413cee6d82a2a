-- Every retirement has the same patients, so they share one grid.
with rates as (
    {{ with_rounded_counts(
        ref('ordermine__order_set_review'), "case when decision = 'retire' then 'any set' else order_set_id end"
    ) }}
)

select
    rates.model_name,
    rates.as_of_date,
    rates.order_set_id,
    rates.order_set_name,
    rates.decision,
    rates.order_item,
    {{ published_name('rates.order_item', 'rates.order_description') }} as order_description,
    rates.order_category,
    rates.is_as_needed and not rates.is_hidden as is_as_needed,
    rates.evidence,
    {{ published_rate('rates') }},
    rates.is_hidden as has_small_cell,
    {{ published_q_value('rates.q_value') }} as q_value,
    rates.status
from rates
