{%- set limit = 5000000 %}

with patients as (
    select
        patient_key,
        sum(row_count) as row_count
    from {{ ref('ordermine__encounters') }}
    group by patient_key
),

numbered as (
    select
        *,
        floor(sum(row_count) over (order by patient_key) / {{ setting('batch_instances') }}) as batch_number
    from patients
)

select
    min(patient_key) as first_patient,
    case
        when max(row_count) > {{ limit }}
            then {{ refuse_in_sql(
                "'One patient id has '", 'max(row_count)',
                "' instances, and the limit is " ~ limit ~ ". Is a placeholder id shared by many patients?'"
            ) }}
        else max(patient_key)
    end as last_patient
from numbered
group by batch_number
