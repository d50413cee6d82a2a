-- Which order sets have the most open suggestions, and how many patients do they reach?
select
    order_set_name,
    count(*) as suggestions,
    max(patients) as patients
from {{ ref('ordermine__order_set_review') }}
where decision <> 'retire' and status = 'open'
group by order_set_id, order_set_name
order by suggestions desc, order_set_name asc
