with rates as (
    select
        *,
        scope_key as period
    from {{ ref('ordermine__first_day_rates') }}
    where scope = 'period'
),

-- In a large group, a shift of under five points can be real and still not matter.
alerts as (
    select
        *,
        -- What comes with an outbreak goes with it, and was not renamed.
        is_all_or_nothing and count(*) over (partition by subject, order_item, is_all_or_nothing) = 1 as is_for_good
    from ({{ discoveries(ref('ordermine__period_changes')) }}) as supported
    where (abs(shift) >= 0.05 or is_all_or_nothing) and most_patients_ordered >= {{ setting('min_cell_size') }}
),

alternatives as (
    select distinct
        own.order_item,
        others.order_item as other_item
    from {{ ref('ordermine__order_groups') }} as own
    inner join {{ ref('ordermine__order_groups') }} as others on own.group_item = others.group_item
    where own.order_item in (select alerts.order_item from alerts) and others.order_item in (select alerts.order_item from alerts)
),

-- Moving as far the other way is not enough: one must end as the other begins, or they must be alternatives.
opposites as (
    select
        alerts.subject,
        alerts.period,
        alerts.order_item,
        others.order_item as other_item,
        others.order_description as other_description,
        alerts.is_all_or_nothing = others.is_all_or_nothing as is_alike,
        count(*) over (partition by alerts.period, alerts.order_item, others.order_item) as diagnoses_agreeing
    from alerts
    inner join alerts as others
        on alerts.subject = others.subject and alerts.period = others.period and alerts.order_category = others.order_category
    left join alternatives on alerts.order_item = alternatives.order_item and others.order_item = alternatives.other_item
    where
        -alerts.shift / others.shift between 0.6 and 1 / 0.6
        and ((alerts.is_for_good and others.is_for_good) or alternatives.order_item is not null)
),

-- Ties rank last, so that an order with two equally good opposites has no closest one.
closest as (
    select * from (
        select
            *,
            count(*) over (
                partition by subject, period, order_item order by diagnoses_agreeing desc, is_alike desc
            ) as standing
        from opposites
    ) as ranked
    where standing = 1
),

replacements as (
    select closest.*
    from closest
    inner join closest as mirrored
        on
            closest.subject = mirrored.subject and closest.period = mirrored.period
            and closest.order_item = mirrored.other_item and closest.other_item = mirrored.order_item
)

select
    '{{ committee_settings().period_months }}-month periods' as model_name,
    span.as_of_date,
    alerts.subject as diagnosis_item,
    later.subject_description as diagnosis_description,
    later.period_start,
    alerts.order_item,
    alerts.order_description,
    alerts.order_category,
    case
        when alerts.is_all_or_nothing then case when alerts.shift > 0 then 'appeared' else 'vanished' end
        when alerts.shift > 0 then 'rose'
        else 'fell'
    end as change,
    {{ shown_rate('earlier', '_before') }},
    {{ shown_rate('later') }},
    earlier.has_small_cell as has_small_cell_before,
    later.has_small_cell,
    alerts.q_value,
    replacements.other_item is not null as is_likely_replacement,
    replacements.other_item as counterpart_item,
    replacements.other_description as counterpart_description
from alerts
cross join {{ ref('ordermine__review_span') }} as span
inner join rates as later
    on alerts.subject = later.subject and alerts.order_item = later.order_item and alerts.period = later.period
inner join rates as earlier
    on alerts.subject = earlier.subject and alerts.order_item = earlier.order_item and alerts.period = earlier.period + 1
left join replacements
    on
        alerts.subject = replacements.subject and alerts.period = replacements.period
        and alerts.order_item = replacements.order_item
