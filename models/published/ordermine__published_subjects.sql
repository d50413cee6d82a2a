{%- set grid = grid_of('subjects.item') %}

with patients as (
    select
        members.scope_key,
        members.subject_key,
        count(*) as admissions,
        {{ period_of('max(admissions.arrival_time)') }} as period,
        row_number() over (
            partition by members.scope_key, members.subject_key order by max(admissions.arrival_time) desc
        ) as recency
    from {{ ref('ordermine__weighted_admissions') }} as members
    inner join {{ ref('ordermine__admissions') }} as admissions on members.encounter_key = admissions.encounter_key
    where members.scope = 'model' and members.subject_key <> 0
    group by members.scope_key, members.subject_key, members.patient_key
),

-- The very latest admission's period would be one patient's.
sizes as (
    select
        scope_key,
        subject_key,
        sum(admissions) as admissions,
        min(case when recency = {{ setting('min_cell_size') }} then period end) as period
    from patients
    group by scope_key, subject_key
    having count(*) >= {{ setting('min_cell_size') }}
)

select
    models.model_name,
    subjects.item as subject_item,
    {{ published_name('subjects.item', 'subjects.description') }} as subject_description,
    subjects.category as subject_category,
    cast({{ rounded('sizes.admissions', grid) }} as bigint) as admissions,
    case when not span.is_date_shifted then {{ period_start('sizes.period') }} end as recent_period_start
from sizes
inner join {{ ref('ordermine__subjects') }} as subjects on sizes.subject_key = subjects.subject_key
inner join {{ ref('ordermine__model_settings') }} as models on sizes.scope_key = models.model_key
cross join {{ ref('ordermine__review_span') }} as span
where
    {{ surely_reaches(rounded('sizes.admissions', grid), least_group_size()) }}
    and subjects.item not in (select repeating.item from {{ ref('ordermine__repeating_subjects') }} as repeating)
