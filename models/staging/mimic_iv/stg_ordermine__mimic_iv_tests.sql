-- Laboratory and microbiology rows in one shape. MIMIC-IV names no lab orders, so each row also stands for its order.

with tests as (
    select
        labs.subject_id,
        labs.hadm_id,
        labs.charttime,
        labs.storetime,
        false as is_date_only,
        labs.itemid as test_code,
        lab_items.test_name,
        lab_items.panel,
        lab_items.panel_code,
        lab_items.is_bookkeeping,
        labs.valuenum as value,
        labs.valueuom as unit,
        labs.ref_range_lower as range_low,
        labs.ref_range_upper as range_high,
        case
            when labs.flag is not null and labs.valuenum > labs.ref_range_upper then 'high'
            when labs.flag is not null and labs.valuenum < labs.ref_range_lower then 'low'
            else labs.flag
        end as flag,
        'labevents' as source_table
    from {{ source('mimic_iv', 'labevents') }} as labs
    left join {{ ref('stg_ordermine__mimic_iv_lab_items') }} as lab_items on labs.itemid = lab_items.itemid

    union all

    select
        subject_id,
        hadm_id,
        coalesce(charttime, chartdate) as charttime,
        coalesce(storetime, storedate) as storetime,
        storetime is null as is_date_only,
        test_itemid as test_code,
        test_name,
        -- The laboratory stains a bottle by itself, once something grows.
        case when test_name like '%Bottle Gram Stain' then 'Not ordered' end as panel,
        null as panel_code,
        false as is_bookkeeping,
        null as value,
        null as unit,
        null as range_low,
        null as range_high,
        -- Without an organism, the finding is only in free text.
        case
            when {{ matches('upper(org_name)', '^(NEGATIVE|NO GROWTH|NOT DETECTED|NON.?REACTIVE)\\b') }} then 'normal'
            when upper(org_name) not in ('CANCELLED', 'INDETERMINATE') then 'abnormal'
        end as flag,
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
    tests.is_date_only,
    tests.test_code,
    tests.test_name,
    tests.panel,
    tests.panel_code,
    tests.value,
    tests.unit,
    tests.range_low,
    tests.range_high,
    tests.flag,
    case
        when coalesce(tests.hadm_id, stays.hadm_id) is null then 'outside any admission'
        when tests.is_bookkeeping then 'spare tube or laboratory note, not a test'
    end as set_aside_reason,
    tests.source_table
from tests
left join stays
    on
        case when tests.hadm_id is null then tests.subject_id end = stays.subject_id
        and tests.charttime >= stays.opens and tests.charttime < stays.closes
