{%- set least = setting('min_cell_size') %}

-- A name could have been typed for one patient. Where an item's rows disagree, or a set, guideline or decision lists it
-- however rare it is, it takes the commonest text that enough patients had, or else its name in a set, or else its code.

with texts as (
    select
        tallies.category,
        tallies.code,
        tallies.description,
        coalesce(codes.item, renames.new_item, concat(tallies.category, ':', tallies.code)) as item
    from {{ ref('ordermine__row_tallies') }} as tallies
    left join {{ ref('ordermine__item_codes') }} as codes on tallies.category = codes.category and tallies.code = codes.code
    left join {{ ref('ordermine__merges') }} as renames on concat(tallies.category, ':', tallies.code) = renames.old_item
    -- The other inputs' names come from the item's own key, or from a vocabulary.
    where tallies.input_name in ('other_orders', 'items') and {{ is_protected() }}
),

doubtful_items as (
    select item from texts
    group by item
    having
        count(description) > 0 and (
            count(distinct coalesce(description, '')) > 1
            or item in (select listed.item from {{ ref('ordermine__order_set_items') }} as listed)
            or item in (select votes.order_item from {{ ref('ordermine__guideline_votes') }} as votes)
            or item in (select votes.diagnosis_item from {{ ref('ordermine__guideline_votes') }} as votes)
            or item in (select decisions.order_item from {{ ref('ordermine__matched_decisions') }} as decisions)
        )
),

doubtful_codes as (
    select distinct
        category,
        code,
        item
    from texts
    where item in (select doubtful_items.item from doubtful_items)
),

doubtful_tests as (
    select test_code from {{ ref('ordermine__input_lab_results') }}
    where {{ is_protected() }}
    group by test_code
    having min(coalesce(test_name, '')) <> max(coalesce(test_name, ''))
),

uses as (
    select
        doubtful_codes.item,
        prepared.description,
        count(distinct prepared.patient_id) as patients
    from {{ ref('ordermine__prepared_instances') }} as prepared
    inner join doubtful_codes on prepared.category = doubtful_codes.category and prepared.code = doubtful_codes.code
    where prepared.input_name in ('other_orders', 'items')
    group by doubtful_codes.item, prepared.description

    union all

    select
        codes.item,
        tests.test_name || ' (' || substr(codes.code, length(tests.test_code) + 2) || ')' as description,
        tests.patients
    from (
        select
            results.test_code,
            results.test_name,
            count(distinct results.patient_id) as patients
        from {{ ref('ordermine__input_lab_results') }} as results
        where results.test_code in (select doubtful_tests.test_code from doubtful_tests)
        group by results.test_code, results.test_name
    ) as tests  -- noqa: ST05
    inner join {{ ref('ordermine__item_codes') }} as codes
        on codes.category = 'lab_result' and tests.test_code = {{ replace_all('codes.code', '/[a-z]+$', '') }}
),

ranked as (
    select
        item,
        case when patients >= {{ least }} then description end as description,
        row_number() over (partition by item order by description is null, patients desc, description asc) as standing
    from uses
)

select
    ranked.item,
    {{ order_name('ranked.item', 'ranked.description', 'min(listed.description)') }} as description
from ranked
left join {{ ref('ordermine__order_set_items') }} as listed on ranked.item = listed.item
where ranked.standing = 1
group by ranked.item, ranked.description
