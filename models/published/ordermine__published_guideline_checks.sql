{%- set met = rounded('rates.patients_met', grid_of('rates.diagnosis_item')) %}

with rates as (
    {{ with_rounded_counts(ref('ordermine__guideline_checks'), 'diagnosis_item') }}
)

select
    rates.model_name,
    rates.as_of_date,
    rates.diagnosis_item,
    {{ published_name('rates.diagnosis_item', 'rates.diagnosis_description') }} as diagnosis_description,
    rates.order_item,
    {{ published_name('rates.order_item', 'rates.order_description') }} as order_description,
    rates.finding,
    rates.guideline_source,
    {{ published_rate('rates') }},
    coalesce(rates.is_hidden and rates.patients is not null, false) as has_small_cell,
    {{ published_q_value('rates.q_value') }} as q_value,
    rates.direction,
    case when not rates.has_small_cell_met and {{ surely_reaches(met) }} then {{ met }} / rates.rounded_total end as rate_met
from rates
