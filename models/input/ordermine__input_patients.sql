select
    patient_id,
    birth_date,
    sex,
    ethnicity,
    zip_code,
    death_time
from {{ staged('patients') }}
