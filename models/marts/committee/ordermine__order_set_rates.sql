-- The share of each span's patients who had each order.

with listed as (
    select * from {{ ref('ordermine__order_set_spans') }}
),

entries as (
    select
        listed_item as item,
        min(description) as description,
        bool_or(is_candidate) as is_candidate
    from {{ ref('ordermine__entries') }}
    where not is_group
    group by listed_item
),

spans as (
    select distinct
        span_key,
        order_set_id,
        side,
        applied_time
    from listed
),

categories as (
    select distinct category from {{ ref('ordermine__admission_feeds') }}
),

stays as (
    select * from {{ ref('ordermine__order_set_occasions') }}
),

-- As in a first day, a patient counts for a category unless their site is known not to supply it.
unsupplied as (
    select
        stays.span_key,
        stays.patient_key,
        categories.category
    from stays
    inner join {{ ref('ordermine__admission_feeds') }} as feeds on stays.encounter_key = feeds.encounter_key
    cross join categories
    group by stays.span_key, stays.patient_key, categories.category
    having not bool_or(feeds.category = categories.category)
),

denominators as (
    select
        span_key,
        count(distinct patient_key) as patients
    from stays
    group by span_key
),

left_out as (
    select
        span_key,
        category,
        count(*) as patients
    from unsupplied
    group by span_key, category
),

had as (
    select orders.*
    from {{ ref('ordermine__order_set_orders') }} as orders
    left join unsupplied
        on
            orders.span_key = unsupplied.span_key and orders.patient_key = unsupplied.patient_key
            and split_part(orders.item, ':', 1) = unsupplied.category
    where unsupplied.category is null
),

numerators as (
    select
        span_key,
        item,
        count(*) as patients,
        2 * count_if(is_as_needed) > count(*) as is_as_needed
    from had
    group by span_key, item
),

-- The set's own alternatives: the most patients that had any listed member of a group that holds the order.
alternatives as (
    select
        listed.span_key,
        listed.item,
        alternatives.group_item
    from listed
    inner join {{ ref('ordermine__order_groups') }} as alternatives on listed.item = alternatives.order_item
),

group_uses as (
    select
        alternatives.span_key,
        alternatives.group_item,
        count(distinct had.patient_key) as patients
    from alternatives
    inner join had on alternatives.span_key = had.span_key and alternatives.item = had.item
    group by alternatives.span_key, alternatives.group_item
),

best_groups as (
    select
        alternatives.span_key,
        alternatives.item,
        max(group_uses.patients) as patients
    from alternatives
    inner join group_uses
        on alternatives.span_key = group_uses.span_key and alternatives.group_item = group_uses.group_item
    group by alternatives.span_key, alternatives.item
),

-- An order that nobody had is a finding too.
wanted as (
    select
        spans.span_key,
        entries.item
    from spans
    inner join entries on entries.is_candidate
    where spans.side = 'current'

    union distinct

    select
        span_key,
        item
    from listed
),

sized as (
    select
        wanted.*,
        denominators.patients - coalesce(left_out.patients, 0) as patients
    from wanted
    inner join denominators on wanted.span_key = denominators.span_key
    left join left_out on wanted.span_key = left_out.span_key and split_part(wanted.item, ':', 1) = left_out.category
),

counted as (
    select
        sized.span_key,
        sized.item as order_item,
        sized.patients as total,
        coalesce(numerators.patients, 0) as ordered,
        coalesce(numerators.patients, 0) as patients_ordered,
        1 as weight_precision,
        coalesce(numerators.is_as_needed, false) as is_as_needed,
        coalesce(best_groups.patients >= {{ committee_settings().common_above }} * sized.patients, false)
            as is_in_common_group
    from sized
    left join numerators on sized.span_key = numerators.span_key and sized.item = numerators.item
    left join best_groups on sized.span_key = best_groups.span_key and sized.item = best_groups.item
    where sized.patients >= {{ least_group_size() }}
),

cluster_sizes as (
    select
        stays.span_key,
        feeds.category,
        clusters.kind,
        count(distinct stays.patient_key) as patients
    from stays
    inner join {{ ref('ordermine__admission_feeds') }} as feeds on stays.encounter_key = feeds.encounter_key
    inner join {{ ref('ordermine__admission_clusters') }} as clusters on stays.encounter_key = clusters.encounter_key
    where clusters.is_sampled
    group by stays.span_key, feeds.category, clusters.kind, clusters.cluster_name
),

mixes as (
    select
        span_key,
        category,
        kind,
        sum(patients * (patients - 1)) / sum(patients) as peers
    from cluster_sizes
    group by span_key, category, kind
),

-- Clinicians are taken to differ around a set's use as they do on the first day of one diagnosis.
inflations as (
    select
        counted.span_key,
        counted.order_item,
        {{ inflation_from('correlations', 'mixes.peers') }}
    from counted
    inner join {{ ref('ordermine__entries') }} as own
        on counted.order_item = own.listed_item and counted.is_as_needed = own.is_as_needed and not own.is_group
    inner join mixes on counted.span_key = mixes.span_key and own.category = mixes.category
    inner join {{ ref('ordermine__correlations') }} as correlations
        on mixes.kind = correlations.kind and own.entry_key = correlations.entry_key and correlations.is_one_diagnosis
    group by counted.span_key, counted.order_item
),

clustered as (
    select
        counted.*,
        coalesce(inflations.inflation, 1) as inflation,
        {{ degrees_of_freedom('inflations.inflation', 'inflations.inflation_variance') }} as degrees
    from counted
    left join inflations on counted.span_key = inflations.span_key and counted.order_item = inflations.order_item
)

select
    {% for column in [
        'span_key', 'order_item', 'is_as_needed', 'is_in_common_group', 'total', 'ordered', 'patients_ordered', 'rate',
        'rate_lower', 'rate_upper', 'has_small_cell', 'inflation', 'degrees', 'design_effect',
    ] %}
        rates.{{ column }},
    {% endfor %}
    spans.order_set_id,
    spans.side,
    spans.applied_time,
    entries.description as order_description,
    split_part(rates.order_item, ':', 1) as order_category
from ({{ with_rate('clustered') }}) as rates
inner join spans on rates.span_key = spans.span_key
left join entries on rates.order_item = entries.item
