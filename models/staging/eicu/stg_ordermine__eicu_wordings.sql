{{ config(materialized='table') }}

with written as (
    select
        *,
        {{ without_package('drugname') }} as own_name
    from ({{ distinct_values(source('eicu', 'medication'), eicu_wording()) }}) as medication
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
)

select
    written.drughiclseqno,
    written.drugname,
    written.dosage,
    written.routeadmin,
    coalesce(written.own_name, names.name, 'HICL ' || written.drughiclseqno) as medication_name,
    trim({{ replace_all('written.routeadmin', ' \\(.*', '') }}) as route,
    -- Some hospitals write a dispensing cabinet's name here, or a number of their own for the unit.
    case
        when {{ matches('written.dosage', '\\d') }} and not {{ matches('written.dosage', '^[\\d.,-]+ \\d+$') }}
            then written.dosage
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
