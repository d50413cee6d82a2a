{{ config(materialized='ephemeral') }}

-- The file is read as `ordermine compare` reads it: an item by an old name or in any case, and a diagnosis by its code.

with spellings as (
    select
        concat(category, ':', code) as spelling,
        item
    from {{ ref('ordermine__item_codes') }}
    union distinct
    select
        item as spelling,
        item
    from {{ ref('ordermine__item_codes') }}
),

unambiguous as (
    select
        lower(spelling) as spelling,
        min(item) as item
    from spellings
    group by lower(spelling)
    having count(distinct item) = 1
),

diagnoses as (
    select
        written.diagnosis,
        min(unambiguous.item) as item
    from {{ source('reference', 'guidelines') }} as written
    cross join (
        values (''), ('admission_diagnosis:'), ('admission_diagnosis:icd9/'), ('admission_diagnosis:icd10/')
    ) as prefixes (prefix)
    inner join unambiguous on lower(concat(prefixes.prefix, written.diagnosis)) = unambiguous.spelling
    where unambiguous.item like 'admission_diagnosis:%'
    group by written.diagnosis
    having count(distinct unambiguous.item) = 1
),

votes as (
    select
        coalesce(diagnoses.item, written.diagnosis) as diagnosis_item,
        coalesce(unambiguous.item, written.item) as order_item,
        lower(coalesce(written.reviewer, '')) as reviewer,
        case when count(distinct written.direction) = 1 then min(written.direction) end as direction,
        min(written.source) as guideline_source
    from {{ source('reference', 'guidelines') }} as written
    left join diagnoses on written.diagnosis = diagnoses.diagnosis
    left join unambiguous on lower(written.item) = unambiguous.spelling
    where written.diagnosis is not null and written.item is not null
    group by
        coalesce(diagnoses.item, written.diagnosis), coalesce(unambiguous.item, written.item),
        lower(coalesce(written.reviewer, ''))
),

panels as (
    select
        diagnosis_item,
        count(distinct reviewer) as reviewers
    from votes
    group by diagnosis_item
)

select
    votes.diagnosis_item,
    votes.order_item,
    votes.direction,
    min(votes.guideline_source) as guideline_source
from votes
inner join panels on votes.diagnosis_item = panels.diagnosis_item
where votes.direction is not null
group by votes.diagnosis_item, votes.order_item, votes.direction
having 2 * count(*) > min(panels.reviewers)
