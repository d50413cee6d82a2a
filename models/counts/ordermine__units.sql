{{ config(materialized='successor', meta={'plans': 'ordermine__counting_plans'}) }}
-- depends_on: {{ ref('ordermine__counting_plans') }} {{ ref('ordermine__patient_split') }}
{%- set plan = current_batch() %}

-- A unit is what one plan sees of one patient. Its key is a hash of all that, so it changes exactly when the unit must
-- be counted again: for a changed row, setting or cohort, or an item of this patient's that crossed the cut-off.

with roles as (
    select
        item_key,
        item_key * 4 + cast(is_kept as int) * 2 + cast({{ is_target('catalog', plan.predicts_outcomes) }} as int) as role
    from {{ ref('ordermine__item_catalog') }} as catalog
)

select
    cast({{ plan.plan_key }} as bigint) as plan_key,
    instances.patient_key,
    {{ fingerprint(
        plan.plan_key ~ ', instances.patient_key, ' ~ wide_sum(fingerprint('instances.item_time, roles.role'))
    ) }} as unit_key,
    count(*) as row_count
from {{ ref('ordermine__instances') }} as instances
inner join roles on instances.item_key = roles.item_key
where
    {{ in_plan(plan) }}
    {% if plan.is_training_only %}
        and instances.patient_key in (
            select split.patient_key from {{ ref('ordermine__patient_split') }} as split
            where not split.is_validation
        )
    {% endif %}
group by instances.patient_key
