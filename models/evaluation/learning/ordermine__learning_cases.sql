{%- set max_cases, max_cases_per_visit = 50000, 20 %}

with order_times as (
    select distinct
        model_key,
        visit_key,
        patient_key,
        patient_draw,
        weight,
        offset_us
    from {{ ref('ordermine__learning_instances') }}
    where
        is_during_visit
        and offset_us < 86400000000
        and item_key in (
            select catalog.item_key from {{ ref('ordermine__item_catalog') }} as catalog
            where catalog.is_candidate
        )
),

drawn as (
    select
        *,
        row_number() over (partition by model_key, visit_key order by md5(concat(patient_draw, ':', offset_us))) as draw
    from order_times
),

-- Every visit gets one case before any gets a second.
numbered as (
    select
        *,
        row_number() over (partition by model_key order by draw asc, weight desc, patient_draw asc, visit_key asc) as case_key
    from drawn
    where draw <= {{ max_cases_per_visit }}
)

select
    model_key,
    cast(case_key as int) as case_key,
    visit_key,
    patient_key,
    patient_draw,
    offset_us,
    cast(draw as int) as draw,
    weight as visit_weight,
    weight / count(*) over (partition by model_key, visit_key) as weight
from numbered
where case_key <= {{ max_cases }}
