{{ config(enabled=is_comparing()) }}

with entries as (
    select * from {{ ref('ordermine__entries') }}
),

diagnoses as (
    select distinct diagnosis from {{ ref('ordermine__compared_admissions') }}
),

advised as (
    select distinct
        diagnoses.diagnosis,
        votes.direction,
        entries.listed_item,
        entries.member_item,
        entries.entry_key,
        entries.category,
        entries.description
    from {{ ref('ordermine__guideline_votes') }} as votes
    inner join diagnoses on votes.diagnosis_item = diagnoses.diagnosis
    inner join entries on votes.order_item = entries.listed_item
    where votes.direction = votes.adjudicated
),

-- As in guideline_checks, a recommendation is met by any recommended order of a group that holds it, standing or as needed.
holders as (
    select
        advised.diagnosis,
        advised.listed_item,
        min_by(entries.listed_item, concat(entries.level, entries.listed_item)) as group_item,
        min_by(entries.description, concat(entries.level, entries.listed_item)) as group_description
    from advised
    inner join entries on advised.member_item = entries.member_item and entries.is_group
    where advised.direction = 'for'
    group by advised.diagnosis, advised.listed_item
),

held as (
    select
        *,
        count(*) over (partition by diagnosis, group_item) as alternatives
    from holders
),

guided as (
    select distinct
        advised.diagnosis,
        advised.direction,
        coalesce(held.group_item, advised.listed_item) as order_item,
        coalesce(held.group_description, advised.description) as description,
        advised.category,
        advised.listed_item,
        advised.entry_key
    from advised
    left join held on advised.diagnosis = held.diagnosis and advised.listed_item = held.listed_item and held.alternatives > 1
),

-- All admissions together are searched only when no diagnosis has a guideline.
unguided as (
    select diagnosis from diagnoses
    where
        diagnosis not in (select guided.diagnosis from guided)
        and (diagnosis <> '' or not exists (select 1 from guided))
)

select * from guided

union all

select
    unguided.diagnosis,
    cast(null as string) as direction,
    entries.order_item,
    concat(entries.description, case when entries.is_as_needed then ', as needed' else '' end) as description,
    entries.category,
    entries.listed_item,
    entries.entry_key
from unguided
inner join entries on unguided.diagnosis <> entries.listed_item
where entries.is_first_member and entries.is_candidate
