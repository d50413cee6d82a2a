{%- set rules = committee_settings() %}
{%- set questions = [
    ('add', 'is_prechecked is null', 'above', rules.common_above, 'Not listed'),
    ('remove', 'is_prechecked is not null and not is_in_common_group', 'below', rules.rare_below, 'Listed'),
    ('pre-check', 'not is_prechecked and not is_as_needed', 'above', rules.precheck_above, 'Not pre-checked'),
    ('un-check', 'is_prechecked', 'below', rules.uncheck_below, 'Pre-checked'),
] %}

with span as (
    select * from {{ ref('ordermine__review_span') }}
),

listed as (
    select * from {{ ref('ordermine__current_set_items') }}
),

sets as (
    select distinct
        order_set_id,
        order_set_name,
        revised_time
    from listed
),

rates as (
    select
        rates.*,
        rates.ordered as hits,
        listed.is_prechecked,
        listed.description as listed_description
    from {{ ref('ordermine__order_set_rates') }} as rates
    left join listed on rates.order_set_id = listed.order_set_id and rates.order_item = listed.item
    where rates.side = 'current'
),

tested as (
    {% for decision, applies, side, threshold, state in questions %}
        select
            *,
            '{{ decision }}' as decision,
            '{{ state }}, yet ordered for {{ "over" if side == "above" else "under" }} {{ percent(threshold) }}' as evidence
        from ({{ with_p_value('rates', side, threshold) }}) as judged
        where {{ applies }}
        {{ 'union all' if not loop.last }}
    {% endfor %}
),

supported as (
    {{ discoveries('tested', 'decision') }}
),

uses as (
    {{ uses_of_sets() }}
),

recent_uses as (
    select
        uses.order_set_id,
        uses.patient_key
    from uses
    inner join span on uses.item_time >= span.review_from
),

users as (
    select count(distinct patient_key) as patients from recent_uses
),

-- A source that records few uses of any set, or a set that is new, proves no disuse.
unused as (
    select
        sets.order_set_id,
        users.patients,
        {{ as_share(0, 'users.patients') }}
    from sets
    inner join span on coalesce(sets.revised_time <= span.last_time - interval '90' day, true)
    cross join users
    where
        users.patients >= {{ least_group_size() }}
        and sets.order_set_id not in (select recent_uses.order_set_id from recent_uses)
),

suggestions as (
    select
        supported.order_set_id,
        supported.decision,
        supported.order_item,
        {{ order_name('supported.order_item', 'supported.order_description', 'supported.listed_description') }}
            as order_description,
        supported.order_category,
        supported.is_as_needed,
        concat(supported.evidence, ' of the patients who had the set') as evidence,
        {{ shown_rate('supported') }},
        supported.has_small_cell,
        supported.q_value
    from supported
    where supported.decision in ('remove', 'un-check') or supported.patients_ordered >= {{ setting('min_cell_size') }}

    union all

    select
        order_set_id,
        'retire' as decision,
        null as order_item,
        null as order_description,
        null as order_category,
        false as is_as_needed,
        'Used for none of the patients who had any order set' as evidence,
        patients,
        0 as patients_ordered,
        ppv as rate,
        ppv_lower as rate_lower,
        ppv_upper as rate_upper,
        1 as design_effect,
        false as has_small_cell,
        null as q_value
    from ({{ with_statistics('unused') }}) as estimated
),

still_open as (
    select
        suggestions.*,
        coalesce(nullif(decided.outcome, 'reopened'), 'open') as status,
        bool_or(suggestions.decision = 'remove') over (partition by suggestions.order_set_id, suggestions.order_item)
            as is_removed
    from suggestions
    left join {{ ref('ordermine__decision_states') }} as decided
        on
            suggestions.order_set_id = decided.order_set_id and suggestions.decision = decided.decision
            and suggestions.order_item is not distinct from decided.order_item and decided.is_latest
    where decided.outcome is distinct from 'rejected'
)

select
    case when still_open.decision = 'retire' then span.model_name else {{ counted_time('sets', 'span') }} end as model_name,
    span.as_of_date,
    sets.order_set_id,
    sets.order_set_name,
    still_open.decision,
    still_open.order_item,
    still_open.order_description,
    still_open.order_category,
    still_open.is_as_needed,
    still_open.evidence,
    still_open.patients,
    still_open.patients_ordered,
    still_open.rate,
    still_open.rate_lower,
    still_open.rate_upper,
    still_open.design_effect,
    still_open.has_small_cell,
    still_open.q_value,
    still_open.status
from still_open
inner join sets on still_open.order_set_id = sets.order_set_id
cross join span
-- Un-checking an order matters only once its removal has been rejected.
where not (still_open.decision = 'un-check' and still_open.is_removed)
