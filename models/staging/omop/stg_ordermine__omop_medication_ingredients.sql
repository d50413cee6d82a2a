-- concept_ancestor lists each concept as its own ancestor, so an ingredient finds itself.
select distinct
    'omop/' || ancestry.descendant_concept_id as medication_code,
    ingredients.concept_name as ingredient_name,
    case when ingredients.vocabulary_id = 'RxNorm' then ingredients.concept_code end as ingredient_rxcui
from {{ source('omop', 'concept_ancestor') }} as ancestry
inner join {{ source('omop', 'concept') }} as ingredients on ancestry.ancestor_concept_id = ingredients.concept_id
where
    ingredients.concept_class_id = 'Ingredient'
    and ancestry.descendant_concept_id in (select drugs.drug_concept_id from {{ source('omop', 'drug_exposure') }} as drugs)
