{%- set period = period_of('admissions.arrival_time') %}
{%- set periods_ago = '(' ~ period_of('span.last_time') ~ ' - ' ~ period ~ ')' %}
{%- set place_in_period = '(year({0}) * 12 + month({0}) - 1) % ' ~ committee_settings().period_months ~ ' * 31 + day({0})' %}

-- The admissions of each group that a committee reads about: a subject within an association model, a calendar period,
-- or the recent time over which guidelines are checked. A `part` is as much of an earlier year's period as the open
-- period has had of its own, until that is in its last days.

with admissions as (
    select * from {{ ref('ordermine__admissions') }}
    where exists (select 1 from {{ ref('ordermine__subjects') }})
),

span as (
    select * from {{ ref('ordermine__source_span') }}
),

in_models as (
    select
        admissions.*,
        models.model_key,
        models.decay_window_days,
        models.interval_days,
        models.without_order_sets,
        {{ interval_index(microseconds('admissions.arrival_time'), 'models.origin_us', 'models.interval_us') }} as own_index,
        {{ interval_index('models.last_instant_us', 'models.origin_us', 'models.interval_us') }} as last_index
    from admissions
    inner join {{ ref('ordermine__patient_split') }} as split on admissions.patient_key = split.patient_key
    cross join {{ ref('ordermine__model_settings') }} as models
    {% if trained_cohorts() %}
        left join {{ ref('ordermine__cohort_members') }} as members
            on models.cohort = members.cohort and admissions.encounter_key = members.encounter_key
    {% endif %}
    where
        not models.predicts_outcomes
        and not (models.is_training_only and split.is_validation)
        and coalesce(admissions.arrival_time >= models.start_time, true)
        and coalesce(admissions.arrival_time < models.end_time, true)
        {% if trained_cohorts() %}and (models.cohort is null or members.cohort is not null){% endif %}
),

-- As for pairs, weights are relative to the latest interval with data.
scoped as (
    select
        'model' as scope,
        model_key as scope_key,
        encounter_key,
        without_order_sets,
        coalesce({{ decay_weight('decay_window_days', 'interval_days', 'latest_index - own_index') }}, 1) as weight,
        coalesce({{ decay_weight('decay_window_days', 'interval_days', 'last_index - latest_index') }}, 1) as latest_weight
    from (
        select
            *,
            max(own_index) over (partition by model_key) as latest_index
        from in_models
    ) as aged

    {% for scope, key, condition in [
        ('period', period, 'not span.is_date_shifted'),
        (
            'part',
            period,
            'not span.is_date_shifted and ' ~ periods_in_cycle() ~ ' > 1'
            ~ ' and ' ~ periods_ago ~ ' > 0 and ' ~ periods_ago ~ ' % ' ~ periods_in_cycle() ~ ' = 0'
            ~ ' and ' ~ place_in_period.format('admissions.arrival_time') ~ ' <= ' ~ place_in_period.format('span.last_time')
            ~ ' and ' ~ place_in_period.format('span.last_time') ~ ' < ' ~ (committee_settings().period_months * 31 - 7),
        ),
        ('recent', 0, 'span.is_date_shifted or admissions.arrival_time >= ' ~ review_from('span')),
    ] %}
        union all

        select
            '{{ scope }}' as scope,
            {{ key }} as scope_key,
            admissions.encounter_key,
            false as without_order_sets,
            1 as weight,
            1 as latest_weight
        from admissions
        inner join span on {{ condition }}
    {% endfor %}
),

subjects as (
    select
        *,
        item in (select votes.diagnosis_item from {{ ref('ordermine__guideline_votes') }} as votes) as has_guideline,
        -- Where diagnoses are known on admission, the discharge codes would only repeat their trends.
        category <> 'problem' or not bool_or(category = 'admission_diagnosis') over () as has_trends
    from {{ ref('ordermine__subjects') }}
),

memberships as (
    select
        encounter_key,
        item_key as subject_key
    from {{ ref('ordermine__admission_subjects') }}

    union all

    select
        encounter_key,
        0 as subject_key
    from admissions
),

-- Decay can leave a subject too little weight to publish. Its latest admissions, enough for rounding to matter little,
-- are then also counted without decay, as a model with a negative key. So are all admissions, to compare with.
light as (
    select
        scoped.scope_key as model_key,
        memberships.subject_key
    from scoped
    inner join memberships on scoped.encounter_key = memberships.encounter_key
    where scoped.scope = 'model'
    group by scoped.scope_key, memberships.subject_key
    having sum(cast(scoped.weight * scoped.latest_weight as decimal(18, 6))) < least(count(*), {{ 3 * least_group_size() }})
),

undecayed as (
    select
        model_key,
        subject_key
    from light

    union distinct

    select
        model_key,
        0 as subject_key
    from light
),

latest as (
    select
        in_models.model_key,
        in_models.encounter_key,
        in_models.without_order_sets,
        undecayed.subject_key,
        rank() over (partition by in_models.model_key, undecayed.subject_key order by in_models.arrival_time desc) as recency
    from in_models
    inner join span on in_models.arrival_time >= span.last_time - interval '{{ 2 * committee_settings().review_days }}' day
    inner join memberships on in_models.encounter_key = memberships.encounter_key
    inner join undecayed on in_models.model_key = undecayed.model_key and memberships.subject_key = undecayed.subject_key
    where {{ is_protected() }}
),

members as (
    select
        scoped.*,
        memberships.subject_key
    from scoped
    inner join memberships on scoped.encounter_key = memberships.encounter_key

    union all

    select
        'model' as scope,
        -model_key as scope_key,
        encounter_key,
        without_order_sets,
        1 as weight,
        1 as latest_weight,
        subject_key
    from latest
    where recency <= {{ 10 * rounding_step() }} or subject_key = 0
)

select
    cast(dense_rank() over (order by members.scope, members.scope_key, subjects.subject_key) as int) as group_key,
    members.scope,
    members.scope_key,
    subjects.subject_key,
    admissions.encounter_key,
    admissions.patient_key,
    admissions.admission_bit,
    members.without_order_sets,
    bit_or(admissions.admission_bit) over (
        partition by members.scope, members.scope_key, subjects.subject_key, admissions.patient_key
    ) as group_mask,
    {{ in_fixed_point('members.weight') }} as fixed_weight,
    {{ in_fixed_point('members.weight * members.weight') }} as fixed_square,
    {{ weight_scale('members.latest_weight') }} as weight_scale
from members
inner join admissions on members.encounter_key = admissions.encounter_key
inner join subjects on members.subject_key = subjects.subject_key
where
    members.weight > 0 and members.latest_weight >= 1e-100
    and case members.scope
        when 'model' then true
        when 'recent' then subjects.has_guideline
        else subjects.has_trends and not subjects.repeats_a_child
    end
