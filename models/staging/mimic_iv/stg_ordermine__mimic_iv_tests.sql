-- Laboratory and microbiology rows in one shape. MIMIC-IV names no lab orders, so each row also stands for its order.

with dictionary as (
    select
        itemid,
        min(label) as label,
        min(fluid) as fluid,
        min(category) as category
    from {{ source('mimic_iv', 'd_labitems') }}
    group by itemid
),

lab_items as (
    select
        dictionary.itemid,
        case
            when dictionary.fluid = 'Blood' then dictionary.label
            else concat(dictionary.label, ', ', lower(dictionary.fluid))
        end as test_name,
        coalesce(
            min(case when panels.labels <> '*' then panels.panel end), min(panels.panel)
        ) as panel
    from dictionary
    left join {{ ref('ordermine__mimic_iv_lab_panels') }} as panels
        on
            dictionary.fluid = panels.fluid
            and dictionary.category = panels.category
            and (panels.labels = '*' or contains(concat('|', panels.labels, '|'), concat('|', dictionary.label, '|')))
    group by dictionary.itemid, dictionary.label, dictionary.fluid
),

tests as (
    select
        labs.subject_id,
        labs.hadm_id,
        labs.charttime,
        labs.storetime,
        labs.itemid as test_code,
        lab_items.test_name,
        lab_items.panel,
        labs.valuenum as value,
        labs.valueuom as unit,
        case
            when labs.flag is not null and labs.valuenum > labs.ref_range_upper then 'high'
            when labs.flag is not null and labs.valuenum < labs.ref_range_lower then 'low'
            else labs.flag
        end as flag,
        'labevents' as source_table
    from {{ source('mimic_iv', 'labevents') }} as labs
    left join lab_items on labs.itemid = lab_items.itemid

    union all

    select
        subject_id,
        hadm_id,
        charttime,
        storetime,
        test_itemid as test_code,
        test_name,
        null as panel,
        null as value,
        null as unit,
        -- Without an organism, the finding is only in free text.
        case when org_name <> 'CANCELLED' then 'abnormal' end as flag,
        'microbiologyevents' as source_table
    from {{ source('mimic_iv', 'microbiologyevents') }}
),

-- Emergency care has no hadm_id. These spans never overlap, so a test finds at most one stay.
stays as (
    select
        subject_id,
        hadm_id,
        greatest(
            least(edregtime, admittime - interval '1' day),
            max(dischtime) over (
                partition by subject_id order by admittime, hadm_id rows between unbounded preceding and 1 preceding
            )
        ) as opens,
        dischtime as closes
    from {{ source('mimic_iv', 'admissions') }}
)

select
    tests.subject_id as patient_id,
    coalesce(tests.hadm_id, stays.hadm_id) as encounter_id,
    tests.charttime,
    tests.storetime,
    tests.test_code,
    tests.test_name,
    tests.panel,
    tests.value,
    tests.unit,
    tests.flag,
    case when coalesce(tests.hadm_id, stays.hadm_id) is null then 'outside any admission' end as set_aside_reason,
    tests.source_table
from tests
left join stays
    on tests.subject_id = stays.subject_id and tests.charttime >= stays.opens and tests.charttime < stays.closes
