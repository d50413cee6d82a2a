with kinds as (
    select
        order_type,
        order_subtype,
        case
            when order_type = 'Radiology' or order_subtype in ('Echo', 'Stress Echo') then 'imaging'
            when order_type = 'Consults' or order_subtype = 'Nutrition consult' then 'consult'
            when order_type = 'Lab' or order_subtype = 'Blood tests' then 'lab'
            when order_type in ('ADT orders', 'General Care', 'Nutrition') or order_subtype like '%line' then 'nursing'
            when order_subtype like 'IV access%' then 'nursing'
            else 'procedure'
        end as category,
        {{ slug("concat_ws(' ', order_type, nullif(order_subtype, order_type))") }} as order_code,
        concat_ws(': ', order_type, nullif(order_subtype, order_type)) as order_name,
        order_type in ('Lab', 'Medications')
        or (order_type = 'IV therapy' and coalesce(order_subtype, 'IV fluids') = 'IV fluids') as is_unnamed
    from ({{ distinct_values(source('mimic_iv', 'poe'), ['order_type', 'order_subtype']) }}) as written
)

select
    poe.subject_id as patient_id,
    poe.hadm_id as encounter_id,
    poe.ordertime as order_time,
    kinds.category,
    kinds.order_code,
    kinds.order_name,
    case
        when kinds.is_unnamed then 'unnamed in poe; taken from labevents or prescriptions'
        when poe.transaction_type <> 'New' then 'changes or stops an earlier order'
    end as set_aside_reason,
    'poe' as source_table
from {{ source('mimic_iv', 'poe') }} as poe
left join kinds on {{ same_values('poe', 'kinds', ['order_type', 'order_subtype']) }}

union all

select
    patient_id,
    encounter_id,
    order_time,
    'lab' as category,
    order_code,
    order_name,
    null as set_aside_reason,
    null as source_table
from {{ ref('stg_ordermine__mimic_iv_lab_orders') }}
