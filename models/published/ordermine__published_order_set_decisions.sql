with rates as (
    {{ with_rounded_counts(ref('ordermine__order_set_decisions'), 'order_set_id', ['', '_before']) }}
)

select
    {% for column in ('as_of_date', 'position', 'order_set_id', 'order_set_name', 'decision', 'order_item') %}
        rates.{{ column }},
    {% endfor %}
    {{ published_name('rates.order_item', 'rates.order_description') }} as order_description,
    {% for column in ('order_category', 'outcome', 'decided_on', 'reason', 'problem', 'is_latest', 'is_in_set', 'applied_on') %}
        rates.{{ column }},
    {% endfor %}
    {{ published_rate('rates', '_before') }},
    {{ published_rate('rates') }}
from rates
