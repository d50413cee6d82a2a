{%- set study = study_settings() %}
{%- set first_day = "interval '24' hour" %}

-- The moments at which a prediction is tested.

with visits as (
    select visits.*
    from {{ ref('ordermine__visits') }} as visits
    inner join {{ ref('ordermine__patient_split') }} as split on visits.patient_key = split.patient_key
    where
        {{ 'split.is_validation' if study.case_patients == 'validation' else 'true' }}
        and coalesce(visits.arrival_time >= cast({{ sql_text(study.cases_from) }} as timestamp), true)
        and coalesce(visits.arrival_time < cast({{ sql_text(study.cases_until) }} as timestamp), true)
),

{% if study.moments == 'first-day' %}
    moments as (
        select
            visit_key,
            arrival_time + {{ first_day }} as moment,
            cast(null as string) as order_set_id
        from visits
    )
{% else %}
    order_set_moments as (
        select
            visits.visit_key,
            min(uses.item_time) as moment,
            uses.order_set_id
        from visits
        inner join {{ ref('ordermine__order_set_uses') }} as uses
            on
                visits.patient_key = uses.patient_key
                and visits.arrival_time <= uses.item_time
                and uses.item_time < visits.arrival_time + {{ first_day }}
                and visits.last_time >= uses.item_time
        where
            {{ study.moments == 'auto' }}
            and uses.order_set_id in (select sets.order_set_id from {{ ref('ordermine__order_set_items') }} as sets)
        group by visits.visit_key, uses.order_set_id
    ),

    order_times as (
        select distinct
            visits.visit_key,
            visits.patient_id,
            instances.item_time as moment
        from {{ ref('ordermine__instances') }} as instances
        inner join visits
            on
                instances.patient_key = visits.patient_key
                and instances.item_time >= visits.arrival_time
                and instances.item_time < visits.arrival_time + {{ first_day }}
                and instances.item_time <= visits.last_time
        where
            not exists (select 1 from order_set_moments)
            and instances.item_key in (
                select catalog.item_key from {{ ref('ordermine__item_catalog') }} as catalog
                where catalog.is_candidate
            )
    ),

    drawn as (
        select
            *,
            row_number() over (
                partition by visit_key
                order by md5(concat('{{ setting("split_seed") }}:', patient_id, ':', {{ microseconds('moment') }}))
            ) as draw
        from order_times
    ),

    moments as (
        select * from order_set_moments

        union all

        select
            visit_key,
            moment,
            null as order_set_id
        from drawn
        where draw <= {{ study.cases_per_encounter }}
    )
{% endif %}

select
    cast(row_number() over (order by moments.visit_key, moments.moment, moments.order_set_id) as int) as case_key,
    visits.patient_key,
    visits.patient_id,
    visits.encounter_id,
    visits.first_time,
    visits.arrival_time,
    moments.moment,
    moments.order_set_id
from moments
inner join visits on moments.visit_key = visits.visit_key
