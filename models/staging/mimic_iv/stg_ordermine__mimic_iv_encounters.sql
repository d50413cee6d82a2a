with first_services as (
    select
        hadm_id,
        min_by(curr_service, cast(transfertime as string) || ' ' || curr_service) as service
    from {{ source('mimic_iv', 'services') }}
    group by hadm_id
)

select
    admissions.subject_id as patient_id,
    admissions.hadm_id as encounter_id,
    least(admissions.edregtime, admissions.admittime) as arrival_time,
    admissions.dischtime as discharge_time,
    first_services.service,
    admissions.admit_provider_id as clinician,
    'admissions' as source_table
from {{ source('mimic_iv', 'admissions') }} as admissions
left join first_services on admissions.hadm_id = first_services.hadm_id
