select
    plan_key,
    {{ plan_columns() }},
    count(*) as model_count
from {{ ref('ordermine__model_settings') }}
group by plan_key, {{ plan_columns() }}
