select distinct
    patients.patient_key,
    prepared.item_time,
    prepared.order_set_id
from {{ ref('ordermine__prepared_instances') }} as prepared
inner join {{ ref('ordermine__patients') }} as patients on prepared.patient_id = patients.patient_id
where prepared.order_set_id is not null and prepared.set_aside_reason is null
