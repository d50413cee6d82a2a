-- Which medication names would gain most from a row in medication_ingredients?
select
    medication_name,
    order_count
from {{ ref('ordermine__medication_coverage') }}
where method = 'cleaned name only'
order by order_count desc, medication_name asc
limit 50
