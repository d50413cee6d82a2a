with intervals as (
    select distinct
        plan_key,
        interval_index
    from {{ ref('ordermine__followers') }}
),

-- Weights are relative to the latest interval with data, so that a distant end costs no precision.
aged as (
    select
        models.*,
        intervals.interval_index,
        max(intervals.interval_index) over (partition by models.model_key) as latest_index,
        {{ interval_index('models.last_instant_us', 'models.origin_us', 'models.interval_us') }} as last_index
    from {{ ref('ordermine__model_settings') }} as models
    inner join intervals on models.plan_key = intervals.plan_key
),

weighted as (
    select
        *,
        coalesce({{ decay_weight('decay_window_days', 'interval_days', 'latest_index - interval_index') }}, 1) as weight,
        coalesce({{ decay_weight('decay_window_days', 'interval_days', 'last_index - latest_index') }}, 1) as latest_weight
    from aged
)

select
    model_key,
    plan_key,
    place_in_plan,
    interval_index,
    -- Rounded up, so that no interval vanishes. Below 1e-100, products of counts would underflow.
    case when latest_weight < 1e-100 then 0 else cast(ceil(weight * {{ units_per_weight() }}) as bigint) end as units,
    latest_weight / {{ units_per_weight() }} as unit
from weighted
