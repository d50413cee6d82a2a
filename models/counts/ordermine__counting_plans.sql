select
    plan_key,
    from_us,
    until_us,
    window_us,
    pair_rule,
    origin_us,
    interval_us,
    count(*) as model_count
from {{ ref('ordermine__model_settings') }}
group by plan_key, from_us, until_us, window_us, pair_rule, origin_us, interval_us
