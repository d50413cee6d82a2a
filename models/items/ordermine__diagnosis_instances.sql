with timed as (
    select
        diagnoses.*,
        case
            -- Whatever date it carries, a billing code was not known before discharge.
            when diagnoses.diagnosis_type = 'discharge' then {{ known_by('encounters.discharge_time') }}
            when diagnoses.diagnosis_time is null then encounters.arrival_time
            when diagnoses.diagnosis_type = 'admission' and {{ is_midnight('diagnoses.diagnosis_time') }}
                then coalesce(encounters.arrival_time, diagnoses.diagnosis_time)
            when diagnoses.diagnosis_type = 'admission' then diagnoses.diagnosis_time
            else greatest({{ known_by('diagnoses.diagnosis_time') }}, encounters.arrival_time)
        end as item_time
    from {{ ref('ordermine__input_diagnoses') }} as diagnoses
    left join {{ ref('ordermine__declared_encounters') }} as encounters
        on diagnoses.patient_id = encounters.patient_id and diagnoses.encounter_id = encounters.encounter_id
),

rolled_up as (
    select
        'diagnoses' as input_name,
        case when ancestors.is_itself is not false then timed.source_table end as source_table,
        timed.patient_id,
        timed.encounter_id,
        timed.item_time,
        case when timed.diagnosis_type = 'admission' then 'admission_diagnosis' else 'problem' end as category,
        coalesce(ancestors.code, timed.icd_code) as code,
        ancestors.description,
        cast(null as string) as order_set_id,
        ancestors.is_itself,
        coalesce(
            timed.set_aside_reason,
            {{ missing_value_reason('timed.patient_id', 'timed.item_time', 'timed.icd_code') }},
            case
                when timed.diagnosis_type is null then 'no diagnosis type'
                when ancestors.code is null then 'not a code of its ICD version'
            end
        ) as set_aside_reason
    from timed
    left join {{ ref('ordermine__diagnosis_ancestors') }} as ancestors
        on timed.icd_version is not distinct from ancestors.icd_version and timed.icd_code = ancestors.icd_code
)

select {{ instance_columns() }}
from rolled_up
where set_aside_reason is null or is_itself is not false
