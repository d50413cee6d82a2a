-- Which order sets still list an order that vanished from the whole hospital, and what took its place?
select
    listed.order_set_name,
    alerts.order_description,
    alerts.period_start,
    alerts.counterpart_description as likely_replaced_by
from {{ ref('ordermine__drift_alerts') }} as alerts
inner join {{ ref('ordermine__order_set_usage') }} as listed on alerts.order_item = listed.order_item
where alerts.diagnosis_item = 'all admissions' and alerts.change = 'vanished'
order by listed.order_set_name, alerts.order_description
