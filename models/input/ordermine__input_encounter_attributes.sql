select
    patient_id,
    encounter_id,
    attribute,
    value
from {{ staged('encounter_attributes') }}
