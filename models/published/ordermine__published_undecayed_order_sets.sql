-- A subject has one published set for each model, so that a committee never meets two answers.
select sets.*
from {{ ref('ordermine__rounded_learned_sets') }} as sets
inner join {{ ref('ordermine__model_settings') }} as models on sets.model_name = {{ undecayed_name('models.model_name') }}
where not exists (
    select 1 from {{ ref('ordermine__rounded_learned_sets') }} as decayed
    where decayed.model_name = models.model_name and decayed.subject_item = sets.subject_item
)
