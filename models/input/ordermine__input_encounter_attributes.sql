select
    patient_id,
    encounter_id,
    attribute,
    value,
    source_table
from {{ staged('encounter_attributes') }}
