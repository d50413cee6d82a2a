select
    batches.first_patient,
    batches.last_patient,
    plans.*
from {{ ref('ordermine__counting_plans') }} as plans
cross join {{ ref('ordermine__patient_batches') }} as batches
