select
    patient_id,
    birth_date,
    sex,
    ethnicity,
    zip_code,
    death_time,
    source_table
from {{ staged('patients') }}
