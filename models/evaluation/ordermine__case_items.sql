{%- set study = study_settings() %}
{%- set follow_up_us = (study.outcome_days * 24 if study.moments == 'first-day' else study.follow_up_hours) * 3600000000 %}
{%- set follow_up_from = 'cases.arrival_time' if study.moments == 'first-day' else 'cases.moment' %}

-- Each kept item around each case: known before its moment (the query), ordered after it (the truth), or on its order set.

with cases as (
    select * from {{ ref('ordermine__case_moments') }}
),

catalog as (
    select * from {{ ref('ordermine__item_catalog') }}
    where is_kept
),

nearby as (
    select
        cases.case_key,
        instances.item_key,
        instances.item_time,
        instances.item_time < cases.moment
        or (
            instances.item_time = cases.arrival_time
            and {{ is_known_on_arrival('catalog.category') }}
        ) as is_known
    from {{ ref('ordermine__instances') }} as instances
    inner join cases
        on
            instances.patient_key = cases.patient_key
            and instances.item_time >= cases.first_time
            and {{ microseconds('instances.item_time') }} < {{ microseconds(follow_up_from) }} + {{ follow_up_us | round | int }}
    inner join catalog on instances.item_key = catalog.item_key
),

mentions as (
    select
        case_key,
        item_key,
        case when is_known then item_time end as known_time,
        not is_known as follows,
        false as is_listed
    from nearby

    union all

    select
        cases.case_key,
        catalog.item_key,
        null as known_time,
        false as follows,
        true as is_listed
    from cases
    inner join {{ ref('ordermine__order_set_items') }} as sets
        on
            cases.order_set_id = sets.order_set_id
            and cases.moment >= coalesce(sets.valid_from, cases.moment)
            and (sets.valid_to is null or cases.moment < sets.valid_to)
    inner join catalog on sets.item = catalog.item
),

merged as (
    select
        case_key,
        item_key,
        max(known_time) as last_known_time,
        bool_or(follows) as follows,
        bool_or(is_listed) as is_listed
    from mentions
    group by case_key, item_key
),

judged as (
    select
        merged.*,
        -- What has been ordered is no longer on offer, to any method.
        merged.last_known_time is null and {{
            'catalog.item = ' ~ sql_text(study.outcome) if study.moments == 'first-day' else 'catalog.is_candidate'
        }} as is_open
    from merged
    inner join catalog on merged.item_key = catalog.item_key
)

select
    case_key,
    item_key,
    last_known_time,
    last_known_time is not null as is_query,
    is_open and follows as is_truth,
    is_open and is_listed as is_on_order_set
from judged
where last_known_time is not null or is_open
