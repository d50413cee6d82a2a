{%- set of_the_order = 'partition by order_set_id, order_item' %}

-- Whether each decision still stands, and since when the set has been as it asks.

with decisions as (
    select
        *,
        problem is null and position >= greatest(
            max(position) over ({{ of_the_order }}, decision),
            -- Accepting a change also ends its opposite, and a removal ends all.
            max(case when outcome = 'accepted' then position else 0 end) over ({{ of_the_order }}, decision like '%-check'),
            max(case when outcome = 'accepted' and decision = 'remove' then position else 0 end) over ({{ of_the_order }})
        ) as is_latest
    from {{ ref('ordermine__matched_decisions') }}
),

listed as (
    select * from {{ ref('ordermine__order_set_items') }}
),

ends as (
    select distinct
        listed.order_set_id,
        case when sides.is_start then coalesce(listed.valid_from, timestamp '1900-01-01') else listed.valid_to end as change_time
    from listed
    cross join (values (true), (false)) as sides (is_start)
),

-- A day between one version's end and the next one's start is no version.
changes as (
    select
        ends.order_set_id,
        ends.change_time
    from ends
    inner join listed on ends.order_set_id = listed.order_set_id
    inner join {{ ref('ordermine__source_span') }} as span on ends.change_time <= span.last_time
    group by ends.order_set_id, ends.change_time
    having
        bool_or({{ is_in_force('listed', 'ends.change_time') }})
        or not bool_or(coalesce(listed.valid_from between ends.change_time and span.last_time, false))
),

versions as (
    select
        decisions.position,
        changes.change_time,
        case decisions.decision
            when 'add' then count(listed.item) > 0
            when 'pre-check' then coalesce(bool_or(listed.is_prechecked), false)
            when 'un-check' then not coalesce(bool_or(listed.is_prechecked), false)
            else count(listed.item) = 0
        end as is_as_asked
    from decisions
    inner join changes on decisions.order_set_id = changes.order_set_id
    left join listed
        on
            decisions.order_set_id = listed.order_set_id and coalesce(decisions.order_item = listed.item, true)
            and {{ is_in_force('listed', 'changes.change_time') }}
    where decisions.problem is null
    group by decisions.position, decisions.decision, changes.change_time
),

states as (
    select
        position,
        max_by(is_as_asked, change_time) as is_in_set,
        min(case when change_time > last_otherwise then change_time end) as applied_time,
        nullif(max(change_time), timestamp '1900-01-01') as revised_time
    from (
        select
            *,
            max(case when not is_as_asked then change_time end) over (partition by position) as last_otherwise
        from versions
    ) as judged
    group by position
)

select
    decisions.*,
    coalesce(states.is_in_set, false) as is_in_set,
    -- A file of sets that keeps no earlier version cannot say when. The decision's own date is then the best guess.
    case
        when states.is_in_set and decisions.outcome = 'accepted' and decisions.is_latest
            then coalesce(states.applied_time, greatest(cast(decisions.decided_on as timestamp), states.revised_time))
    end as applied_time
from decisions
left join states on decisions.position = states.position
