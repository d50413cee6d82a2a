-- Demographics, teams and deaths.

with arrivals as (
    select
        *,
        case
            when age >= 90 then '90-plus'
            when age >= 0 then concat(age - age % 10, '-', age - age % 10 + 9)
        end as age_band
    from {{ ref('ordermine__arrival_demographics') }}
),

context as (
    {% for trait, value in {'age': 'age_band', 'sex': 'sex', 'ethnicity': 'ethnicity'}.items() %}
        select
            'encounters' as input_name,
            null as source_table,
            patient_id,
            encounter_id,
            arrival_time as item_time,
            'demographic' as category,
            concat('{{ trait }}/', {{ slug(value) }}) as code,
            concat('{{ trait | capitalize }}: ', {{ value }}) as description
        from arrivals
        where patient_id is not null and arrival_time is not null and {{ slug(value) }} is not null
        union all
    {% endfor %}

    select
        'team_assignments' as input_name,
        source_table,
        patient_id,
        encounter_id,
        {{ known_by('assigned_time') }} as item_time,
        'team' as category,
        {{ slug('team') }} || coalesce('/' || {{ slug('role') }}, '') as code,
        team || coalesce(' (' || lower(role) || ')', '') as description
    from {{ ref('ordermine__input_team_assignments') }}

    union all

    select
        'patients' as input_name,
        null as source_table,
        patient_id,
        null as encounter_id,
        {{ known_by('death_time') }} as item_time,
        'outcome' as category,
        'death' as code,
        'Death' as description
    from {{ ref('ordermine__input_patients') }}
    where death_time is not null and patient_id is not null
)

select
    *,
    cast(null as string) as order_set_id,
    {{ missing_value_reason('patient_id', 'item_time', 'code') }} as set_aside_reason
from context
