{{ config(materialized='view', enabled=is_matching()) }}

select visits.*
from {{ ref('ordermine__index_visits') }} as visits
inner join {{ ref('ordermine__matches') }} as matches on visits.visit_key = matches.visit_key
where matches.is_kept
