{{ config(materialized='table_via_draft') }}

-- How each entry of a learned set is usually ordered: from each admission's first such order of the day. Likewise among
-- the users of a set in each span, whose group_key is the span's, made negative.

{% call(in_batch) each_batch(entry_batches()) %}
with listed as (
    select * from {{ ref('ordermine__learned_entries') }}
    where {{ in_batch }}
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

members as (
    select * from {{ ref('ordermine__weighted_admissions') }}
    where group_key in (select listed.group_key from listed)
),

first_days as (
    select * from ({{ counted_orders(in_batch) }}) as counted
    where entry_key in (select listed.entry_key from listed)
),

set_orders as (
    select
        -had.span_key as group_key,
        had.patient_key,
        entries.entry_key,
        had.first_time
    from {{ ref('ordermine__order_set_orders') }} as had
    inner join entries on had.item = entries.listed_item and had.is_as_needed = entries.is_as_needed
    where entries.category = 'medication' and {{ in_batch }}
),

timings as (
    select
        counts.group_key,
        counts.entry_key,
        counts.median_hours as hours,
        counts.fixed_weight
    from {{ ref('ordermine__first_day_counts') }} as counts
    inner join listed on counts.group_key = listed.group_key and counts.entry_key = listed.entry_key

    union all

    select
        group_key,
        entry_key,
        null as hours,
        count(*) as fixed_weight
    from set_orders
    group by group_key, entry_key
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

-- A filter here would be pushed down to every order.
spellings as (
    select
        *,
        case when value is not null then cast(dense_rank() over (order by detail, value) as int) end as value_key,
        value like '% mL' as is_volume
    from (
        {% for detail, plain in {'dose': plain_dose('dose'), 'frequency': plain_frequency('frequency')}.items() %}
            select
                '{{ detail }}' as detail,
                {{ detail }} as spelling,
                {{ plain }} as value
            from (select distinct {{ detail }} from {{ ref('ordermine__detailed_orders') }}) as written
            {{ 'union all' if not loop.last }}  -- noqa: LT02
        {% endfor %}
    ) as plain
),

first_orders as (
    select
        encounter_key,
        without_order_sets,
        admission_bit,
        null as group_key,
        patient_key,
        entry_key,
        first_time
    from first_days

    union all

    select
        null as encounter_key,
        null as without_order_sets,
        null as admission_bit,
        group_key,
        patient_key,
        entry_key,
        first_time
    from set_orders
),

stated as (
    select
        detailed.patient_key,
        kinds.entry_key,
        detailed.item_time,
        min(case when not (kinds.is_injected and doses.is_volume) then doses.value_key end) as dose_key,
        min(frequencies.value_key) as frequency_key
    from {{ ref('ordermine__detailed_orders') }} as detailed
    inner join kinds on detailed.item = kinds.listed_item and detailed.is_as_needed = kinds.is_as_needed
    left join spellings as doses on detailed.dose = doses.spelling and doses.detail = 'dose'
    left join spellings as frequencies on detailed.frequency = frequencies.spelling and frequencies.detail = 'frequency'
    where
        kinds.entry_key in (
            select listed.entry_key from listed
            union all
            select set_orders.entry_key from set_orders
        )
    group by detailed.patient_key, kinds.entry_key, detailed.item_time
),

given as (
    select * from (
        select
            first_orders.*,
            {{ each_of(array_of(['stated.dose_key', 'stated.frequency_key'])) }} as value_key
        from first_orders
        inner join stated
            on
                first_orders.patient_key = stated.patient_key and first_orders.entry_key = stated.entry_key
                and first_orders.first_time = stated.item_time
    ) as both_details
    where value_key is not null
),

value_counts as (
    {{ counts_in_groups('members', '(select * from given where encounter_key is not null)', ['entry_key', 'value_key']) }}

    union all

    select
        group_key,
        entry_key,
        value_key,
        count(*) as admissions_ordered,
        count(distinct patient_key) as patients_ordered,
        count(*) as fixed_weight
    from given
    where group_key is not null
    group by group_key, entry_key, value_key
),

known as (
    select distinct
        value_key,
        detail,
        value
    from spellings
),

choices as (
    select
        value_counts.group_key,
        value_counts.entry_key,
        cast(value_counts.entry_key as string) as among,
        known.detail,
        known.value,
        value_counts.fixed_weight,
        value_counts.patients_ordered as patients
    from value_counts
    inner join known on value_counts.value_key = known.value_key

    union all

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
{% endcall %}
