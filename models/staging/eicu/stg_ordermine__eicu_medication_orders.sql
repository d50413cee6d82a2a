with infusions as (
    select
        *,
        {{ slug(replace_all('drugname', '\\([^)]*\\)', '')) }} as drug
    from ({{ eicu_events('infusiondrug', 'events.infusionoffset') }}) as infusiondrug
)

select
    orders.patient_id,
    orders.encounter_id,
    orders.event_time as order_time,
    wordings.medication_name,
    orders.drughiclseqno as medication_code,
    wordings.route,
    case when orders.drugordercancelled then 'cancelled' end as status,
    orders.prn as is_prn,
    wordings.dose,
    orders.frequency,
    wordings.set_aside_reason,
    orders.source_table
from ({{ eicu_events('medication', 'events.drugorderoffset') }}) as orders
left join {{ ref('stg_ordermine__eicu_wordings') }} as wordings on {{ same_values('orders', 'wordings', eicu_wording()) }}

union all

select
    patient_id,
    encounter_id,
    event_time as order_time,
    case when drug in ('ivf', 'miv', 'mivf') then 'Unnamed fluid' else drugname end as medication_name,
    null as medication_code,
    'iv' as route,
    null as status,
    cast(null as boolean) as is_prn,
    null as dose,
    'continuous' as frequency,
    case
        when
            event_time
            <= lag(event_time) over (partition by encounter_id, drug order by event_time, drugname) + interval '24' hour
            then 'charted again'
    end as set_aside_reason,
    source_table
from infusions
