select
    patient_id,
    encounter_id,
    assigned_time,
    team,
    role
from {{ staged('team_assignments') }}
