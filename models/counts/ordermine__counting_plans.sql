select
    plan_key,
    from_us,
    until_us,
    {{ plan_columns() }},
    count(*) as model_count
from {{ ref('ordermine__model_settings') }}
group by plan_key, from_us, until_us, {{ plan_columns() }}
