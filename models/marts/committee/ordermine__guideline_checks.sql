{%- set rules = committee_settings() %}

with listable as (
    select * from {{ ref('ordermine__entries') }}
),

order_names as (
    select
        listed_item,
        min(description) as description
    from listable
    group by listed_item
),

entries as (
    select
        advice.*,
        diagnoses.description as diagnosis_description,
        coalesce(orders.description, advice.order_item) as order_description,
        case
            when diagnoses.item is null then 'diagnosis not in the source'
            when orders.listed_item is null then 'order not in the source'
            when advice.direction = 'unresolved' then 'reviewers differ'
        end as mismatch
    from {{ ref('ordermine__guideline_advice') }} as advice
    left join {{ ref('ordermine__item_catalog') }} as diagnoses
        on advice.diagnosis_item = diagnoses.item and diagnoses.category in ('admission_diagnosis', 'problem')
    left join order_names as orders on advice.order_item = orders.listed_item
),

-- An order counts whether it is standing or as needed. Its two entries share a denominator.
sizes as (
    select
        rates.group_key,
        rates.subject,
        listable.listed_item as order_item,
        min(rates.total) as total,
        max_by(rates.inflation, 2 * rates.ordered + cast(listable.is_as_needed as int)) as inflation,
        max_by(coalesce(rates.degrees, 0), 2 * rates.ordered + cast(listable.is_as_needed as int)) as degrees
    from {{ ref('ordermine__first_day_rates') }} as rates
    inner join listable on rates.entry_key = listable.entry_key and listable.is_first_member
    where rates.scope = 'recent'
    group by rates.group_key, rates.subject, listable.listed_item
),

holders as (
    select distinct
        entries.diagnosis_item,
        entries.order_item,
        own.entry_key,
        case when entries.direction = 'for' then wider.listed_item else entries.order_item || ' alone' end as holder
    from entries
    inner join listable as own on entries.order_item = own.listed_item
    inner join listable as wider on own.member_item = wider.member_item
    where entries.mismatch is null
),

-- A recommendation is also met by any other recommended order of a group that holds it.
counts as (
    select
        sizes.group_key,
        sizes.order_item,
        count(distinct orders.encounter_key) as met,
        count(distinct members.patient_key) as distinct_met,
        count(distinct case when alternatives.order_item = sizes.order_item then orders.encounter_key end) as ordered,
        count(distinct case when alternatives.order_item = sizes.order_item then members.patient_key end) as patients_ordered
    from sizes
    inner join holders on sizes.subject = holders.diagnosis_item and sizes.order_item = holders.order_item
    inner join holders as alternatives
        on holders.diagnosis_item = alternatives.diagnosis_item and holders.holder = alternatives.holder
    inner join {{ ref('ordermine__weighted_admissions') }} as members on sizes.group_key = members.group_key
    inner join {{ ref('ordermine__first_day_orders') }} as orders
        on members.encounter_key = orders.encounter_key and alternatives.entry_key = orders.entry_key
    group by sizes.group_key, sizes.order_item
),

advised as (
    select
        entries.diagnosis_item,
        entries.order_item,
        entries.direction,
        coalesce(counts.met, 0) as hits,
        coalesce(counts.distinct_met, 0) as distinct_met,
        coalesce(counts.ordered, 0) as ordered,
        coalesce(counts.patients_ordered, 0) as patients_ordered,
        1 as weight_precision,
        sizes.total,
        sizes.inflation,
        nullif(sizes.degrees, 0) as degrees
    from entries
    inner join sizes on entries.diagnosis_item = sizes.subject and entries.order_item = sizes.order_item
    left join counts on sizes.group_key = counts.group_key and sizes.order_item = counts.order_item
    where entries.mismatch is null
),

-- One threshold serves both directions: an order that is not common is rare for one that a guideline asks for.
tested as (
    {% for direction, side in [('for', 'below'), ('against', 'above')] %}
        select * from ({{ with_p_value('advised', side, rules.common_above) }}) as judged
        where direction = '{{ direction }}'
        {{ 'union all' if not loop.last }}
    {% endfor %}
),

rates as (
    {{ with_rate('advised') }}
),

gaps as (
    select * from ({{ discoveries('tested', 'direction') }}) as supported
    where direction = 'for' or patients_ordered >= {{ setting('min_cell_size') }}
)

select
    span.model_name,
    span.as_of_date,
    entries.diagnosis_item,
    coalesce(entries.diagnosis_description, entries.diagnosis_item) as diagnosis_description,
    entries.order_item,
    entries.order_description,
    coalesce(entries.mismatch, case
        when rates.total is null then 'too few admissions'
        when gaps.direction = 'for' then 'recommended but rare'
        when gaps.direction = 'against' then 'common but advised against'
        else 'no gap found'
    end) as finding,
    entries.guideline_source,
    {{ shown_rate('rates') }},
    coalesce(rates.has_small_cell, false) as has_small_cell,
    gaps.q_value,
    entries.direction,
    cast(rates.hits as bigint) as patients_met,
    rates.distinct_met < {{ setting('min_cell_size') }} and {{ is_protected() }} as has_small_cell_met
from entries
cross join {{ ref('ordermine__review_span') }} as span
left join rates on entries.diagnosis_item = rates.diagnosis_item and entries.order_item = rates.order_item
left join gaps on entries.diagnosis_item = gaps.diagnosis_item and entries.order_item = gaps.order_item
