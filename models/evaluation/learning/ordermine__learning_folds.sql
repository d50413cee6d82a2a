{%- set folds, max_held_back = 5, 1000 %}

with numbered as (
    select
        model_key,
        patient_key,
        row_number() over (partition by model_key order by patient_draw) as place,
        count(*) over (partition by model_key) as patients
    from {{ ref('ordermine__learning_cases') }}
    group by model_key, patient_key, patient_draw
)

-- A large source holds back enough patients in its first fold, and needs no other.
select
    model_key,
    patient_key,
    cast(floor((place - 1) * {{ folds }} / patients) as int) as fold
from numbered
where place <= {{ max_held_back }}
