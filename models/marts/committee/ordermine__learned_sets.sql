-- The comparator is all other admissions, so the table is a true 2 by 2.
with tables as (
    select
        listed.*,
        listed.ordered as n_ab,
        listed.total as n_a,
        everyone.ordered as n_b,
        everyone.total as n
    from {{ ref('ordermine__learned_entries') }} as listed
    inner join {{ ref('ordermine__first_day_rates') }} as everyone
        on
            everyone.scope = 'model' and everyone.subject_key = 0
            and listed.scope_key = everyone.scope_key and listed.entry_key = everyone.entry_key
),

compared as (
    {{ with_statistics('tables') }}
),

sections as (
    select
        entries.entry_key,
        entries.is_group,
        entries.is_as_needed,
        entries.listed_item,
        min(alternatives.section) as section
    from {{ ref('ordermine__entries') }} as entries
    left join {{ ref('ordermine__order_groups') }} as alternatives
        on
            entries.member_item = alternatives.order_item
            and entries.listed_item in (alternatives.order_item, alternatives.group_item)
    group by entries.entry_key, entries.is_group, entries.is_as_needed, entries.listed_item
),

products as (
    select
        sections.entry_key,
        combinations.product,
        case
            when combinations.ingredient <> combinations.lead_ingredient
                then {{ entry_item(
                    "concat('medication:', combinations.lead_ingredient, '/', split_part(sections.listed_item, '/', 2))",
                    'sections.is_as_needed'
                ) }}
        end as lead_item
    from sections
    inner join {{ ref('ordermine__combinations') }} as combinations
        on split_part(sections.listed_item, '/', 1) = concat('medication:', combinations.ingredient)
)

select
    case when compared.scope_key < 0 then {{ undecayed_name('models.model_name') }} else models.model_name end as model_name,
    span.as_of_date,
    compared.subject as subject_item,
    compared.subject_description,
    compared.subject_category,
    compared.subject_category = 'problem' as is_coded_afterwards,
    subjects.repeats_a_child,
    compared.admissions,
    cast(row_number() over (partition by compared.group_key order by compared.rate desc, compared.order_item asc) as bigint)
        as order_rank,
    compared.order_item,
    coalesce(
        products.product || regexp_extract(compared.order_description, ' [(][^(]*$', 0), compared.order_description
    ) as order_description,
    compared.order_category,
    {{ section_of('sections.is_as_needed', 'sections.section', 'compared.order_category') }} as section,
    sections.is_group,
    compared.group_item,
    products.lead_item as part_of_item,
    sections.is_as_needed,
    compared.total as weighted_patients,
    compared.ordered as weighted_patients_ordered,
    compared.n as all_weighted_patients,
    compared.n_b as all_weighted_patients_ordered,
    compared.rate,
    compared.rate_lower,
    compared.rate_upper,
    compared.design_effect,
    compared.has_small_cell,
    compared.relative_risk,
    {{ is_routine('compared') }} as is_routine,
    {{ is_prechecked('compared.rate_lower', 'sections.is_as_needed') }} as is_prechecked,
    {% for detail in ('dose', 'route', 'frequency') %}
        usual.usual_{{ detail }},
        usual.{{ detail }}_share,
    {% endfor %}
    usual.median_hours
from compared
inner join {{ ref('ordermine__model_settings') }} as models on compared.scope_key in (models.model_key, -models.model_key)
inner join {{ ref('ordermine__subjects') }} as subjects on compared.subject_key = subjects.subject_key
inner join sections on compared.entry_key = sections.entry_key
left join products on compared.entry_key = products.entry_key
left join {{ ref('ordermine__usual_orders') }} as usual
    on compared.group_key = usual.group_key and compared.entry_key = usual.entry_key
cross join {{ ref('ordermine__review_span') }} as span
