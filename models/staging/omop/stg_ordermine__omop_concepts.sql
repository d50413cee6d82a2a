{{ config(materialized='table') }}
{%- set references = {
    'person': ['race_concept_id'],
    'drug_exposure': ['drug_concept_id', 'drug_source_concept_id', 'route_concept_id'],
    'procedure_occurrence': ['procedure_concept_id', 'procedure_source_concept_id'],
    'measurement': ['measurement_concept_id', 'value_as_concept_id'],
    'condition_occurrence': ['condition_concept_id', 'condition_source_concept_id'],
} %}

-- The whole vocabulary has millions of concepts, and 0 is its name for none.
with used as (
    {% for table, columns in references.items() %}
        {% for column in columns %}
            select {{ column }} as concept_id from {{ source('omop', table) }}
            {{ 'union' if not loop.last }}
        {% endfor %}
        {{ 'union' if not loop.last }}
    {% endfor %}
)

select
    concept_id,
    min(concept_name) as concept_name,
    min(vocabulary_id) as vocabulary_id,
    min(concept_code) as concept_code
from {{ source('omop', 'concept') }}
where concept_id <> '0' and concept_id in (select used.concept_id from used)
group by concept_id
