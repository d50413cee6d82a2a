{%- set is_unstored = "(input_name = 'items' or not is_instance)" %}

-- Those that stored_instances lacks. They are copied, because the files that they are read from may change or go.

with items as (
    select distinct
        item_key,
        item
    from {{ ref('ordermine__item_codes') }}
)

select
    input_name,
    source_table,
    set_aside_reason as reason,
    patient_id,
    encounter_id,
    item_time,
    category,
    code
from {{ ref('ordermine__accounted_rows') }}
-- Where the tallies have no reason, the engine does not scan the source.
where
    {{ is_unstored }} and set_aside_reason in (
        select distinct tallies.set_aside_reason from {{ ref('ordermine__row_tallies') }} as tallies
        where {{ is_unstored }} and tallies.set_aside_reason is not null
    )

union all

select
    'instances' as input_name,
    null as source_table,
    'misdated: past the end of ordinary activity' as reason,
    patients.patient_id,
    null as encounter_id,
    instances.item_time,
    split_part(items.item, ':', 1) as category,
    substr(items.item, instr(items.item, ':') + 1) as code
from {{ ref('ordermine__instances') }} as instances
inner join {{ ref('ordermine__patients') }} as patients on instances.patient_key = patients.patient_key
inner join items on instances.item_key = items.item_key
where instances.item_time > (select span.last_time from {{ ref('ordermine__source_span') }} as span)
