-- A learned set's subject is large enough, but some of its sites may lack a feed. A part is never shown.
with sized as (
    select
        *,
        patients >= case scope when 'model' then {{ least_group_size(10) }} when 'part' then 1 else {{ least_group_size() }} end
            as is_enough
    from {{ ref('ordermine__first_day_totals') }}
),

fed as (
    select
        *,
        bool_or(is_enough and category = 'medication') over (partition by group_key) as has_drugs,
        bool_or(is_enough and category = 'medication') over (partition by scope, scope_key) as others_have_drugs
    from sized
),

-- A set for sepsis that shows only its tests would say that nobody gets an antibiotic.
totals as (
    select * from fed
    where is_enough and (scope <> 'model' or has_drugs or not others_have_drugs)
),

counts as (
    select * from {{ ref('ordermine__first_day_counts') }}
),

entries as (
    select * from {{ ref('ordermine__entries') }}
    where is_first_member
),

subjects as (
    select * from {{ ref('ordermine__subjects') }}
),

seen as (
    select
        totals.scope,
        totals.subject_key,
        counts.entry_key
    from counts
    inner join entries on counts.entry_key = entries.entry_key
    inner join totals on counts.group_key = totals.group_key and entries.category = totals.category
    where entries.is_candidate and (totals.scope = 'model' or not (entries.is_group or entries.is_as_needed))
    group by totals.scope, totals.subject_key, counts.entry_key
    having sum(counts.patients_ordered) >= {{ [10, setting('min_cell_size')] | min }} and totals.scope in ('model', 'period')
),

-- An order that nobody had is a finding too, so each period and guideline gets a row for every order that matters to it.
wanted as (
    select * from seen

    union all

    select
        'part' as scope,
        subject_key,
        entry_key
    from seen
    where scope = 'period'

    union all

    select distinct
        'recent' as scope,
        subjects.subject_key,
        entries.entry_key
    from {{ ref('ordermine__guideline_votes') }} as votes
    inner join subjects on votes.diagnosis_item = subjects.item
    inner join entries on votes.order_item = entries.listed_item
),

-- The other admissions that share a cluster with a typical one.
mixes as (
    select
        group_key,
        category,
        kind,
        round(greatest(sum(weight * weight - squares) / nullif(sum(squares), 0), 0), 6) as peers
    from {{ ref('ordermine__cluster_weights') }}
    where is_sampled
    group by group_key, category, kind
),

counted as (
    select
        totals.group_key,
        totals.scope,
        totals.scope_key,
        totals.subject_key,
        totals.admissions,
        totals.category,
        wanted.entry_key,
        totals.weight as total,
        {{ weighted_count('coalesce(counts.fixed_weight, 0)', 'totals.weight_scale') }} as ordered,
        {{ precision_of('totals.weight', 'totals.squares') }} as weight_precision,
        coalesce(counts.patients_ordered, 0) as patients_ordered
    from wanted
    inner join entries on wanted.entry_key = entries.entry_key
    inner join totals
        on wanted.scope = totals.scope and wanted.subject_key = totals.subject_key and entries.category = totals.category
    left join counts on totals.group_key = counts.group_key and wanted.entry_key = counts.entry_key
),

inflations as (
    select
        counted.group_key,
        counted.entry_key,
        {{ inflation_from('correlations', 'mixes.peers') }}
    from counted
    inner join subjects on counted.subject_key = subjects.subject_key
    inner join mixes on counted.group_key = mixes.group_key and counted.category = mixes.category
    inner join {{ ref('ordermine__correlations') }} as correlations
        on
            mixes.kind = correlations.kind and counted.entry_key = correlations.entry_key
            and ({{ is_one_diagnosis('subjects.category') }}) = correlations.is_one_diagnosis
    group by counted.group_key, counted.entry_key
),

clustered as (
    select
        counted.*,
        coalesce(inflations.inflation, 1) as inflation,
        {{ degrees_of_freedom('inflations.inflation', 'inflations.inflation_variance') }} as degrees
    from counted
    left join inflations on counted.group_key = inflations.group_key and counted.entry_key = inflations.entry_key
)

select
    {% for column in [
        'group_key', 'scope', 'scope_key', 'subject_key', 'entry_key', 'admissions', 'total', 'ordered',
        'patients_ordered', 'rate', 'rate_lower', 'rate_upper', 'has_small_cell', 'inflation', 'degrees', 'design_effect',
    ] %}
        rates.{{ column }},
    {% endfor %}
    case when rates.scope = 'period' then {{ period_start('rates.scope_key') }} end as period_start,
    subjects.item as subject,
    subjects.category as subject_category,
    subjects.description as subject_description,
    entries.order_item,
    entries.description as order_description,
    entries.category as order_category
from ({{ with_rate('clustered') }}) as rates
inner join subjects on rates.subject_key = subjects.subject_key
inner join entries on rates.entry_key = entries.entry_key
