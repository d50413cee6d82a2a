{{ config(materialized='successor', meta={'plans': 'ordermine__learning_plans'}) }}
-- depends_on: {{ ref('ordermine__learning_plans') }}
{%- set plan = current_batch() %}
{%- set max_visits = 20000 %}

-- An arrival is the model's if an instance at that time would be.
with arrivals as (
    select
        *,
        arrival_time as item_time,
        0 as item_key,
        false as is_from_order_set
    from {{ ref('ordermine__visits') }}
    where patient_key in (
        select units.patient_key from {{ ref('ordermine__units') }} as units
        where units.plan_key = {{ plan.plan_key }}
    )
),

-- The limit bounds the cost of a fit. Decay leaves little weight to the visits beyond it.
visits as (
    select
        instances.*,
        weights.model_key,
        weights.units / {{ units_per_weight() }} as weight,
        {{ microseconds('instances.arrival_time') }} as arrival_us,
        md5(concat('{{ setting("split_seed") }}:', instances.patient_id, ':learning')) as patient_draw
    from arrivals as instances
    inner join {{ ref('ordermine__interval_weights') }} as weights
        on
            weights.model_key = {{ plan.model_key or 1 }}
            and weights.interval_index = {{
                interval_index(microseconds('instances.arrival_time'), plan.origin_us, plan.interval_us)
                if plan.interval_us else 0
            }}
    where {{ in_plan(plan) }} and weights.units > 0
    order by weights.units desc, patient_draw asc, instances.visit_key asc
    limit {{ max_visits }}
)

select
    visits.model_key,
    visits.visit_key,
    instances.item_key,
    visits.patient_key,
    visits.patient_draw,
    visits.weight,
    {{ microseconds('instances.item_time') }} - visits.arrival_us as offset_us,
    instances.item_time between visits.arrival_time and visits.last_time as is_during_visit
from {{ ref('ordermine__instances') }} as instances
inner join visits
    on
        instances.patient_key = visits.patient_key
        and instances.item_time >= visits.first_time
        and {{ microseconds('instances.item_time') }}
        < visits.arrival_us + 86400000000 + {{ plan.follow_up_us or plan.window_us }}
where {{ in_plan(plan) }}
