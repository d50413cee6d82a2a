-- One row: the source's first and last believable instance, and whether its dates are real.

with days as (
    select
        cast(item_time as date) as item_day,
        count(*) as row_count
    from {{ ref('ordermine__instances') }}
    group by 1
),

running as (
    select
        item_day,
        sum(row_count) over (order by item_day) as rows_so_far,
        sum(row_count) over () as total
    from days
),

-- Finding a percentile's day first leaves only that day to be sorted.
landmarks as (
    select
        min(case when rows_so_far * 2 >= total then item_day end) as median_day,
        min(case when rows_so_far * 1000 >= total * 999 then item_day end) as late_day,
        min(case when rows_so_far * 1000 >= total * 999 then rows_so_far - ceil(total * 999 / 1000) end) as later_rows
    from running
),

late_day as (
    select
        instances.item_time,
        landmarks.later_rows,
        row_number() over (order by instances.item_time desc) as from_end
    from {{ ref('ordermine__instances') }} as instances
    inner join landmarks on cast(instances.item_time as date) = landmarks.late_day
),

verdict as (
    select
        {{ source_is_date_shifted() }} or median_day > current_date as is_date_shifted,
        (
            select max(late_day.item_time) from late_day
            where late_day.from_end > late_day.later_rows
        ) + interval '90' day as latest_believable
    from landmarks
),

span as (
    select
        min(instances.item_time) as first_time,
        max(instances.item_time) as last_time,
        bool_or(verdict.is_date_shifted) as is_date_shifted
    from {{ ref('ordermine__instances') }} as instances
    cross join verdict
    where verdict.is_date_shifted or instances.item_time <= verdict.latest_believable
)

select
    first_time,
    is_date_shifted,
    coalesce(last_time, {{ refuse_in_sql(
        "'The source is empty: '", sql_text(setting('input') or 'the sample'),
        "' has no usable row with a patient, a time and a code.'"
    ) }}) as last_time
from span
