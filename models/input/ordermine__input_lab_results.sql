select
    patient_id,
    encounter_id,
    result_time,
    test_code,
    test_name,
    value,
    unit,
    flag,
    set_aside_reason,
    source_table
from {{ staged('lab_results') }}
