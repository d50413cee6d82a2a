{%- set max_charts = 20000 %}

with numbered as (
    select
        plans.model_key,
        cast(row_number() over (
            partition by plans.model_key
            order by
                weights.units desc,
                md5(concat('{{ setting("split_seed") }}:', patients.patient_id, ':learning')) asc,
                markers.interval_index asc
        ) as int) as chart_key,
        units.patient_key,
        markers.unit_key,
        markers.interval_index,
        weights.units / {{ units_per_weight() }} as weight
    from {{ ref('ordermine__learning_plans') }} as plans
    inner join {{ ref('ordermine__units') }} as units on plans.plan_key = units.plan_key
    inner join {{ ref('ordermine__patients') }} as patients on units.patient_key = patients.patient_key
    inner join {{ ref('ordermine__followers') }} as markers on units.unit_key = markers.unit_key
    inner join {{ ref('ordermine__interval_weights') }} as weights
        on plans.model_key = weights.model_key and markers.interval_index = weights.interval_index
    where markers.item_key = 0 and markers.word = 0 and weights.units > 0
)

select * from numbered
where chart_key <= {{ max_charts }}
