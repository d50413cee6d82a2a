with reasons as (
    select
        source_table,
        set_aside_reason,
        {{ is_fault('set_aside_reason') }} as is_fault,
        sum(row_count) as row_count
    from {{ ref('ordermine__row_tallies') }}
    where source_table is not null
    group by source_table, set_aside_reason
),

accounted as (
    select
        source_table,
        sum(case when set_aside_reason is null then row_count end) as rows_used,
        sum(case when set_aside_reason is not null then row_count end) as rows_set_aside,
        sum(case when is_fault then row_count end) as faulty_rows,
        max_by(set_aside_reason, case when is_fault then lpad(cast(row_count as string), 15, '0') || set_aside_reason end)
            as commonest_fault
    from reasons
    group by source_table
),

files as (
    select * from {{ ref('ordermine__source_files') }}
    where not is_lookup
)

select
    coalesce(files.table_name, accounted.source_table) as source_table,
    cast(coalesce(files.row_count, 0) as bigint) as rows_read,
    {% for count in ['rows_used', 'rows_set_aside', 'faulty_rows'] %}
        cast(coalesce(accounted.{{ count }}, 0) as bigint) as {{ count }},
    {% endfor %}
    accounted.commonest_fault
from files
full join accounted on files.table_name = accounted.source_table
