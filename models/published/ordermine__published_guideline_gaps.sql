select
    model_name,
    as_of_date,
    diagnosis_item,
    diagnosis_description,
    order_item,
    order_description,
    finding,
    guideline_source,
    patients,
    patients_ordered,
    rate,
    rate_lower,
    rate_upper,
    has_small_cell,
    q_value
from {{ ref('ordermine__published_guideline_checks') }}
where {{ is_guideline_gap() }}
