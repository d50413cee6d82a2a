select
    subject_id as patient_id,
    hadm_id as encounter_id,
    transfertime as assigned_time,
    curr_service as team,
    'primary' as role,
    'services' as source_table
from {{ source('mimic_iv', 'services') }}
