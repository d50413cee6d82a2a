{%- set wording = ['drughiclseqno', 'drugname', 'dosage', 'routeadmin'] %}

with written as (
    select
        *,
        {{ without_package('drugname') }} as own_name
    from ({{ distinct_values(source('eicu', 'medication'), wording) }}) as medication
),

spellings as (
    select
        drughiclseqno,
        own_name,
        sum(row_count) as order_count
    from written
    where own_name is not null
    group by drughiclseqno, own_name
),

-- A HICL code is one set of ingredients, so its commonest name serves the orders that have none.
names as (
    select
        drughiclseqno,
        replace(cleaned_name, '-', ' ') as name,
        row_number() over (
            -- A flush shares its code with the drug, and must not set the unnamed orders aside.
            partition by drughiclseqno order by contains(cleaned_name, 'flush') asc, sum(order_count) desc, cleaned_name asc
        ) as standing
    from (select *, {{ cleaned_drug_name('own_name') }} as cleaned_name from spellings) as cleaned
    group by drughiclseqno, cleaned_name
),

wordings as (
    select
        written.*,
        coalesce(written.own_name, names.name, 'HICL ' || written.drughiclseqno) as medication_name,
        trim({{ replace_all('written.routeadmin', ' \\(.*', '') }}) as route,
        -- Some hospitals write a dispensing cabinet's name here, or a number of their own for the unit.
        case
            when {{ matches('written.dosage', '\\d') }} and not {{ matches('written.dosage', '^[\\d.,-]+ \\d+$') }} then written.dosage
        end as dose,
        -- A few millilitres of saline keep a line open.
        case
            when
                {{ matches('lower(coalesce(written.own_name, names.name))', '^(sodium chloride|normal saline|ns)\\b') }}
                and {{ matches('lower(written.dosage)', '^(1?\\d|20)(\\.\\d+)? ml$') }}
                and not coalesce({{ matches('lower(written.routeadmin)', 'inh|neb') }}, false)
                then 'line flush'
        end as set_aside_reason
    from written
    left join names on written.drughiclseqno = names.drughiclseqno and names.standing = 1
),

infusions as (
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
left join wordings on {{ same_values('orders', 'wordings', wording) }}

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
        when event_time <= lag(event_time) over (partition by encounter_id, drug order by event_time) + interval '24' hour
            then 'charted again'
    end as set_aside_reason,
    source_table
from infusions
