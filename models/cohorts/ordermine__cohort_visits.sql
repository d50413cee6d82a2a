{{ config(enabled=configured_cohorts() != []) }}

with visits as (
    select * from {{ ref('ordermine__visits') }}
),

conditions as (
    select * from {{ ref('ordermine__cohort_conditions') }}
),

facts as (
    select
        visits.visit_key,
        'service' as field,
        stays.service as value,
        cast(null as string) as role
    from visits
    inner join {{ ref('ordermine__stays') }} as stays
        on visits.patient_id = stays.patient_id and visits.encounter_id = stays.encounter_id

    union all

    select
        visits.visit_key,
        'team' as field,
        teams.team as value,
        teams.role
    from visits
    inner join {{ ref('ordermine__input_team_assignments') }} as teams on {{ row_of_visit('teams', 'assigned_time') }}

    union all

    select
        visits.visit_key,
        concat('attribute ', lower(traits.attribute)) as field,
        traits.value,
        null as role
    from visits
    inner join {{ ref('ordermine__input_encounter_attributes') }} as traits
        on visits.patient_id = traits.patient_id and visits.encounter_id = traits.encounter_id

    union all

    select
        visit_key,
        'list' as field,
        list as value,
        null as role
    from {{ ref('ordermine__listed_visits') }}
    where visit_key is not null

    {% if configured_cohorts() | selectattr('conditions.item') | list %}
        union all

        select
            visits.visit_key,
            'item' as field,
            catalog.item as value,
            null as role
        from {{ ref('ordermine__item_catalog') }} as catalog
        inner join conditions on conditions.field = 'item' and {{ fits_pattern('catalog.item', 'conditions.pattern') }}
        inner join {{ ref('ordermine__instances') }} as instances on catalog.item_key = instances.item_key
        inner join visits on {{ in_visit('visits') }}
    {% endif %}
),

hits as (
    select
        conditions.*,
        facts.visit_key
    from conditions
    left join facts
        on
            conditions.field = facts.field
            and {{ fits_pattern('facts.value', 'conditions.pattern') }}
            and (conditions.role is null or lower(conditions.role) = lower(facts.role))
),

-- A value that nothing has is most likely misspelt, and would quietly shrink its cohort.
checked as (
    select
        cohort,
        field_count,
        field,
        case
            when visit_key is null  -- noqa: ST02
                then {{ refuse_in_sql(
                    "'In cohorts, '", 'cohort', "' asks for the '", 'field', sql_text(" '"), 'pattern', sql_text("'"),
                    "coalesce(' as ' || role, '')", "', which no encounter has.'"
                ) }}
            else visit_key
        end as visit_key
    from hits
),

chosen as (
    select
        cohort,
        visit_key
    from checked
    group by cohort, visit_key
    having count(distinct field) = max(field_count)
)

select
    chosen.cohort,
    visits.*
from chosen
inner join visits on chosen.visit_key = visits.visit_key
