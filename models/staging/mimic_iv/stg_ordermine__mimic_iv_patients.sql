with admissions as (
    select
        subject_id,
        min_by(race, cast(admittime as string) || ' ' || race) as race,
        min(deathtime) as deathtime
    from {{ source('mimic_iv', 'admissions') }}
    group by subject_id
)

select
    patients.subject_id as patient_id,
    make_date(cast(patients.anchor_year - patients.anchor_age as int), 1, 1) as birth_date,
    patients.gender as sex,
    admissions.race as ethnicity,
    coalesce(admissions.deathtime, patients.dod) as death_time,
    'patients' as source_table
from {{ source('mimic_iv', 'patients') }} as patients
left join admissions on patients.subject_id = admissions.subject_id
