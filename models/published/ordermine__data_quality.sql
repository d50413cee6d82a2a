with counts as (
    select
        'read' as kind,
        source_table,
        cast(null as string) as finding,
        rows_read as row_count,
        true as is_of_many
    from {{ ref('ordermine__row_counts') }}
    where rows_read > 0

    union all

    select
        'set aside' as kind,
        source_table,
        reason as finding,
        row_count,
        -- Rows with no patient id can be traced to nobody.
        patients not between 1 and {{ setting('min_cell_size') - 1 }} or not {{ is_protected() }} as is_of_many
    from {{ ref('ordermine__set_aside_reasons') }}

    union all

    select
        'ingredients' as kind,
        null as source_table,
        method as finding,
        sum(order_count) as row_count,
        true as is_of_many
    from {{ ref('ordermine__medication_coverage') }}
    group by method
),

supplied as (
    select
        category,
        {{ rounded('count(*)', grid_of("'all admissions'")) }} as admissions
    from {{ ref('ordermine__admission_feeds') }}
    group by category
),

-- A feed's very last day could be one patient's, so it ends when its last few patient-days begin.
feed_ends as (
    select
        category,
        max(calendar_day) as last_day
    from (
        select
            *,
            sum(patients) over (partition by category order by calendar_day desc) as patient_days_since
        from {{ ref('ordermine__feed_days') }}
    ) as days
    where patient_days_since >= {{ setting('min_cell_size') }}
    group by category
)

select
    kind,
    source_table,
    finding,
    case
        when is_of_many and {{ surely_reaches(rounded('row_count', 0)) }} then cast({{ rounded('row_count', 0) }} as bigint)
    end as row_count,
    cast(null as date) as first_day,
    cast(null as date) as last_day,
    kind = 'set aside' and (
        {{ is_fault('finding') }} or finding like 'misdated%' or finding like '{{ unknown_status() }}%'
    ) as is_fault
from counts

union all

select
    'gap' as kind,
    null as source_table,
    feed as finding,
    null as row_count,
    first_day,
    last_day,
    true as is_fault
from {{ ref('ordermine__feed_gaps') }}

union all

select
    'feed' as kind,
    null as source_table,
    feeds.feed as finding,
    case when {{ surely_reaches('supplied.admissions') }} then cast(supplied.admissions as bigint) end as row_count,
    null as first_day,
    case when not span.is_date_shifted then feed_ends.last_day end as last_day,
    false as is_fault
from {{ ref('ordermine__feeds') }} as feeds
inner join feed_ends on feeds.category = feed_ends.category
left join supplied on feeds.category = supplied.category
cross join {{ ref('ordermine__source_span') }} as span
where feeds.patients >= {{ setting('min_cell_size') }} and feeds.category not in ('outcome', 'demographic')
