select
    patient_id,
    encounter_id,
    assigned_time,
    team,
    role,
    source_table
from {{ staged('team_assignments') }}
