{%- set ledger = last_built('ordermine__pair_sums', {'sums_key': 'bigint', 'unit_key': 'bigint'}) %}

-- The units to add to each plan's stored sums (sign 1), and to take out of them (sign -1).

with plans as (
    -- Stored sums hold for one plan and one set of weights.
    select
        plan_key,
        {{ fingerprint('plan_key, ' ~ wide_sum(fingerprint('place_in_plan, decay_window_days, latest_index'))) }} as sums_key
    from (
        select distinct
            plan_key,
            place_in_plan,
            decay_window_days,
            latest_index
        from {{ ref('ordermine__interval_weights') }}
    ) as weightings
    group by plan_key
),

included as (
    select
        plans.plan_key,
        ledger.unit_key
    from {{ ledger }} as ledger
    inner join plans on ledger.sums_key = plans.sums_key
    where ledger.unit_key is not null
),

compared as (
    select
        coalesce(units.plan_key, included.plan_key) as plan_key,
        coalesce(units.unit_key, included.unit_key) as unit_key,
        cast(units.unit_key is not null as int) - cast(included.unit_key is not null as int) as sign,
        coalesce(units.unit_key, included.unit_key) in (
            select followers.unit_key from {{ ref('ordermine__followers') }} as followers
            where followers.item_key = 0
        ) as has_followers
    from {{ ref('ordermine__units') }} as units
    full join included on units.unit_key = included.unit_key
),

decided as (
    select
        *,
        -- When most has changed, counting from nothing is less work.
        sum(abs(sign)) over (partition by plan_key) < sum(cast(sign >= 0 as int)) over (partition by plan_key)
        and min(cast(has_followers as int)) over (partition by plan_key) = 1 as reuses_sums
    from compared
)

select
    decided.plan_key,
    plans.sums_key,
    decided.reuses_sums,
    decided.unit_key,
    case when decided.reuses_sums then decided.sign else cast(decided.sign >= 0 as int) end as sign
from decided
inner join plans on decided.plan_key = plans.plan_key
