-- How each entry of a learned set is usually ordered: from each admission's first such order of the day. Likewise among
-- the users of a set in each span, whose group_key is the span's, made negative.

with listed as (
    select * from {{ ref('ordermine__learned_entries') }}
),

entries as (
    select * from {{ ref('ordermine__entries') }}
    where not is_group
),

fluids as (
    select distinct concat('medication:', {{ slug('ingredients') }}) as drug
    from {{ ref('ordermine__drug_phrases') }}
    where kind = 'diluent'
),

orders as (
    select
        members.group_key,
        members.encounter_key,
        members.patient_key,
        members.fixed_weight,
        orders.entry_key,
        orders.first_time
    from {{ ref('ordermine__weighted_admissions') }} as members
    inner join {{ ref('ordermine__first_day_orders') }} as orders on members.encounter_key = orders.encounter_key
    inner join listed on members.group_key = listed.group_key and orders.entry_key = listed.entry_key
    where members.scope = 'model' and (orders.is_outside_sets or not members.without_order_sets)

    union all

    select
        -had.span_key as group_key,
        null as encounter_key,
        had.patient_key,
        1 as fixed_weight,
        entries.entry_key,
        had.first_time
    from {{ ref('ordermine__order_set_orders') }} as had
    inner join entries on had.item = entries.listed_item and had.is_as_needed = entries.is_as_needed
    where entries.category = 'medication'
),

timings as (
    select
        orders.group_key,
        orders.entry_key,
        percentile_disc(0.5) within group (
            order by cast(round(
                ({{ microseconds('orders.first_time') }} - {{ microseconds('admissions.arrival_time') }}) / 3600000000
            ) as int)
        ) as hours,
        {{ wide_sum('orders.fixed_weight') }} as fixed_weight
    from orders
    left join {{ ref('ordermine__admissions') }} as admissions on orders.encounter_key = admissions.encounter_key
    group by orders.group_key, orders.entry_key
),

-- The volume of an injected drug is that of its bag or vial, and says nothing of the dose.
kinds as (
    select
        entries.entry_key,
        entries.listed_item,
        entries.is_as_needed,
        fluids.drug is null
        and split_part(entries.listed_item, '/', 2) in ('iv', 'subcutaneous', 'intramuscular', 'injection', 'unspecified')
            as is_injected
    from entries
    left join fluids on split_part(entries.listed_item, '/', 1) = fluids.drug
),

first_times as (
    select distinct
        patient_key,
        entry_key,
        first_time
    from orders
),

first_orders as (
    select
        first_times.*,
        kinds.is_injected,
        detailed.dose,
        detailed.frequency
    from {{ ref('ordermine__detailed_orders') }} as detailed
    inner join kinds on detailed.item = kinds.listed_item and detailed.is_as_needed = kinds.is_as_needed
    inner join first_times
        on
            detailed.patient_key = first_times.patient_key and kinds.entry_key = first_times.entry_key
            and detailed.item_time = first_times.first_time
),

{% for detail, plain in {'dose': plain_dose('dose'), 'frequency': plain_frequency('frequency')}.items() %}
    {{ detail }}_spellings as (
        select
            {{ detail }},
            {{ plain }} as value
        from (select distinct {{ detail }} from first_orders) as written
    ),

    first_{{ detail }} as (
        select
            first_orders.patient_key,
            first_orders.first_time,
            first_orders.entry_key,
            min(spellings.value) as value
        from first_orders
        inner join {{ detail }}_spellings as spellings on first_orders.{{ detail }} = spellings.{{ detail }}
        where spellings.value is not null and not (first_orders.is_injected and spellings.value like '% mL')
        group by first_orders.patient_key, first_orders.first_time, first_orders.entry_key
    ),
{% endfor %}

choices as (
    {% for detail in ('dose', 'frequency') %}
        select
            orders.group_key,
            orders.entry_key,
            cast(orders.entry_key as string) as among,
            '{{ detail }}' as detail,
            given.value,
            {{ wide_sum('orders.fixed_weight') }} as fixed_weight,
            count(distinct orders.patient_key) as patients
        from orders
        inner join first_{{ detail }} as given
            on
                orders.patient_key = given.patient_key and orders.entry_key = given.entry_key
                and orders.first_time = given.first_time
        group by orders.group_key, orders.entry_key, given.value

        union all
    {% endfor %}

    -- The route is part of the item, so its share is among the drug's items.
    select
        counts.group_key,
        counts.entry_key,
        {{ entry_item("split_part(entries.listed_item, '/', 1)", 'entries.is_as_needed') }} as among,
        'route' as detail,
        split_part(entries.listed_item, '/', 2) as value,
        counts.fixed_weight,
        counts.patients_ordered as patients
    from {{ ref('ordermine__first_day_counts') }} as counts
    inner join entries on counts.entry_key = entries.entry_key
    where entries.category = 'medication' and counts.group_key in (select listed.group_key from listed)
),

shares as (
    select
        *,
        cast(fixed_weight as double) / cast(sum(fixed_weight) over (partition by group_key, among, detail) as double) as share,
        sum(fixed_weight) over (partition by group_key, among, detail) as stated_weight,
        row_number() over (partition by group_key, entry_key, detail order by fixed_weight desc, value asc) as standing
    from choices
),

-- Where few orders state a value, those few say little of the rest.
usual as (
    select
        shares.*,
        bool_or(shares.value = 'continuous') over (partition by shares.group_key, shares.entry_key) as is_infused
    from shares
    inner join timings on shares.group_key = timings.group_key and shares.entry_key = timings.entry_key
    where shares.standing = 1 and 3 * cast(shares.stated_weight as double) >= cast(timings.fixed_weight as double)
),

-- An infusion's dose is a rate. "Propofol 1 g" is what its bottle holds.
shown as (
    select * from usual
    where
        patients >= {{ setting('min_cell_size') }} and value not in ('', 'unspecified')
        and not (detail = 'dose' and is_infused and value not like '%/h' and value not like '%/min')
)

select
    timings.group_key,
    timings.entry_key,
    {% for detail in ('dose', 'route', 'frequency') %}
        min(case when shown.detail = '{{ detail }}' then shown.value end) as usual_{{ detail }},
        min(case when shown.detail = '{{ detail }}' then shown.share end) as {{ detail }}_share,
    {% endfor %}
    cast(timings.hours as int) as median_hours
from timings
left join shown on timings.group_key = shown.group_key and timings.entry_key = shown.entry_key
group by timings.group_key, timings.entry_key, timings.hours
