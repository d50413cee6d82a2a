-- Rows may repeat: every count that follows is of distinct instances or patients.
select
    encounters.patient_key,
    encounters.encounter_key,
    prepared.item_time,
    item_codes.item_key,
    prepared.order_set_id is not null as is_from_order_set
from {{ ref('ordermine__prepared_instances') }} as prepared
inner join {{ ref('ordermine__item_codes') }} as item_codes
    on prepared.category = item_codes.category and prepared.code = item_codes.code
inner join {{ ref('ordermine__encounters') }} as encounters
    on prepared.patient_id = encounters.patient_id and prepared.encounter_id is not distinct from encounters.encounter_id
where prepared.set_aside_reason is null
{{ stored_in_order('patient_key') }}
