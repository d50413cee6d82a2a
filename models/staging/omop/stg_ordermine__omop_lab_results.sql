with concepts as (
    select * from {{ ref('stg_ordermine__omop_concepts') }}
)

select
    results.person_id as patient_id,
    results.visit_occurrence_id as encounter_id,
    {{ known_by(omop_measurement_time()) }} as result_time,
    {{ omop_code('results.measurement_concept_id', 'tests.concept_name', 'results.measurement_source_value') }} as test_code,
    coalesce(tests.concept_name, results.measurement_source_value) as test_name,
    results.value_as_number as value,
    coalesce(nullif(results.unit_concept_id, '0'), results.unit_source_value) as unit,
    results.range_low,
    results.range_high,
    case
        when results.value_as_number is null then coalesce(findings.concept_name, results.value_source_value)
        -- lab_instances calls it high or low, unless it is a placeholder.
        when results.value_as_number > results.range_high or results.value_as_number < results.range_low then null
        when coalesce(results.range_low, results.range_high) is not null then 'normal'
        else findings.concept_name
    end as flag,
    'measurement' as source_table
from {{ source('omop', 'measurement') }} as results
left join concepts as tests on results.measurement_concept_id = tests.concept_id
left join concepts as findings on results.value_as_concept_id = findings.concept_id
where not {{ omop_is_bare_order() }}
