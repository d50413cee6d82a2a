select * from {{ ref('ordermine__learned_sets') }}
where model_name in (select models.model_name from {{ ref('ordermine__model_settings') }} as models)
