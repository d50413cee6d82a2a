{%- set rules = committee_settings() %}
{%- set grid = grid_of('subject_item') %}
{%- set same_set = '{0}.model_name = {1}.model_name and {0}.subject_item = {1}.subject_item' %}

with sizes as (
    select
        sets.model_name,
        sets.subject_item as item,
        min(sets.subject_description) as description,
        -- An undecayed set has only the latest admissions, so a parent's may be as many as a child's.
        max(coalesce(subjects.admissions, sets.weighted_patients)) as size
    from {{ ref('ordermine__learned_sets') }} as sets
    left join {{ ref('ordermine__subjects') }} as subjects
        on sets.subject_item = subjects.item and sets.model_name like {{ undecayed_name("'%'") }}
    group by sets.model_name, sets.subject_item
),

stand_ins as (
    {{ stand_ins('sizes') }}
),

counted as (
    select
        *,
        {{ rounded('weighted_patients_ordered', grid) }} as n_ab,
        {{ rounded('weighted_patients', grid) }} as n_a,
        {{ rounded('all_weighted_patients_ordered', grid_of("'all admissions'")) }} as all_ordered,
        {{ rounded('all_weighted_patients', grid_of("'all admissions'")) }} as all_admissions
    from {{ ref('ordermine__learned_sets') }}
),

sized as (
    select
        *,
        {{ surely_reaches('n_a', least_group_size()) }} and {{ surely_reaches('n_ab') }} as is_enough,
        -- As in the workspace, no set is shown without its drugs.
        bool_and(order_category <> 'medication' or {{ surely_reaches('n_a', least_group_size()) }})
            over (partition by model_name, subject_item) as has_drugs
    from counted
),

-- Each threshold is applied again to the rounded counts, or a row's presence would give a true count away.
judged as (
    select
        *,
        is_enough and {{ surely_above('n_ab', 'n_a', rules.common_above) }} as is_common
    from sized
    where has_drugs
),

placed as (
    select
        judged.*,
        case when narrow.is_common then narrow.order_item when broad.is_common then broad.order_item end as shown_group,
        greatest(judged.all_ordered, judged.n_ab) as n_b,
        greatest(judged.all_admissions, judged.n_a) as n
    from judged
    left join judged as narrow on {{ same_set.format('judged', 'narrow') }} and judged.group_item = narrow.order_item
    left join judged as broad on {{ same_set.format('judged', 'broad') }} and narrow.group_item = broad.order_item
    where judged.is_enough and {{ surely_above('judged.n_ab', 'judged.n_a', rules.rare_below) }}
),

tables as (
    select
        model_name,
        subject_item,
        order_item,
        n_ab,
        n_a,
        n_b,
        n
    from placed
    where is_common or (shown_group is not null and not is_group)
),

compared as (
    {{ with_statistics('tables') }}
)

select
    placed.model_name,
    placed.as_of_date,
    sizes.item as subject_item,
    {{ published_name('sizes.item', 'sizes.description') }} as subject_description,
    placed.subject_category,
    placed.is_coded_afterwards,
    repeating.item is not null or sizes.item <> placed.subject_item as repeats_a_child,
    cast({{ rounded('placed.admissions', grid_of('placed.subject_item')) }} as bigint) as admissions,
    cast(row_number() over (
        partition by placed.model_name, sizes.item order by compared.ppv desc, placed.order_item asc
    ) as bigint) as order_rank,
    placed.order_item,
    {{ published_name('placed.order_item', 'placed.order_description') }} as order_description,
    placed.order_category,
    placed.section,
    placed.is_group,
    placed.shown_group as group_item,
    placed.part_of_item,
    placed.is_as_needed,
    placed.n_a as weighted_patients,
    placed.n_ab as weighted_patients_ordered,
    compared.ppv as rate,
    {% for side in ('lower', 'upper') %}
        {{ rate_bound(side, 'placed.n_ab', 'placed.n_a', 'placed.rate_' ~ side, 'placed.design_effect') }} as rate_{{ side }},
    {% endfor %}
    false as has_small_cell,
    case when {{ surely_reaches('placed.n - placed.n_a') }} then compared.relative_risk end as relative_risk,
    {{ is_routine('compared') }} as is_routine,
    {{ is_prechecked(
        rate_bound('lower', 'placed.n_ab', 'placed.n_a', 'placed.rate_lower', 'placed.design_effect'), 'placed.is_as_needed'
    ) }} as is_prechecked,
    {% for detail in ('dose', 'route', 'frequency') %}
        placed.usual_{{ detail }},
        case
            when {{ surely_reaches('placed.n_ab', 4 * rounding_step()) }}
                then {{ rounded(detail ~ '_share * weighted_patients_ordered', grid_of('placed.subject_item')) }} / placed.n_ab
        end as {{ detail }}_share,
    {% endfor %}
    -- Two subjects' hours then differ whether or not one patient moved the median.
    cast(
        placed.median_hours + {{ portable_hash('placed.subject_item || placed.order_item') }} % {{ 2 if is_protected() else 1 }}
        as int
    ) as median_hours
from placed
inner join compared on {{ same_set.format('placed', 'compared') }} and placed.order_item = compared.order_item
inner join stand_ins on placed.model_name = stand_ins.model_name and placed.subject_item = stand_ins.stand_in
inner join sizes on stand_ins.model_name = sizes.model_name and stand_ins.item = sizes.item
left join {{ ref('ordermine__repeating_subjects') }} as repeating on sizes.item = repeating.item
