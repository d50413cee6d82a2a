select
    span.as_of_date,
    cast(decisions.position as int) as position,
    decisions.order_set_id,
    decisions.order_set_name,
    decisions.decision,
    decisions.order_item,
    decisions.order_description,
    case when decisions.problem is null then split_part(decisions.order_item, ':', 1) end as order_category,
    decisions.outcome,
    decisions.decided_on,
    decisions.reason,
    decisions.problem,
    decisions.is_latest,
    decisions.is_in_set,
    case when not span.is_date_shifted then cast(decisions.applied_time as date) end as applied_on,
    {{ shown_rate('earlier', '_before') }},
    earlier.has_small_cell as has_small_cell_before,
    {{ shown_rate('later') }},
    later.has_small_cell
from {{ ref('ordermine__decision_states') }} as decisions
cross join {{ ref('ordermine__review_span') }} as span
{% for name, side in [('earlier', 'before'), ('later', 'after')] %}
    left join {{ ref('ordermine__order_set_rates') }} as {{ name }}
        on
            decisions.order_set_id = {{ name }}.order_set_id and decisions.order_item = {{ name }}.order_item
            and decisions.applied_time = {{ name }}.applied_time and {{ name }}.side = '{{ side }}'
{% endfor %}
