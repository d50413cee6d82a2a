{{ config(materialized='successor', meta={'plans': 'ordermine__counting_plans'}) }}
-- depends_on: {{ ref('ordermine__counting_plans') }}
{%- set plan = current_batch() %}
{%- set is_training = 'instances.patient_key in (select patient_key from ' ~ ref('ordermine__patient_split')
    ~ ' where not is_validation)' %}

-- A unit is what one plan sees of one patient. Its key is a hash of all that, so it changes exactly when the unit must
-- be counted again: for a changed row, setting or cohort, or an item of this patient's that crossed the cut-off.

with roles as (
    select
        catalog.item_key,
        catalog.item_key * 4 + cast(catalog.is_kept as int) * 2
        + cast({{ is_target('catalog', plan.predicts_outcomes) }} as int) as role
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
where {{ in_plan(plan) }} and {{ is_training if plan.is_training_only else 'true' }}
group by instances.patient_key
