with catalog as (
    select
        cast(sum(instance_count) as bigint) as instance_count,
        count(*) as item_count,
        min(min_item_instances) as min_item_instances
    from {{ ref('ordermine__item_catalog') }}
)

select
    3 as format_version,
    {{ sql_text(setting('source')) }} as source_name,
    {{ sql_text(setting('input')) }} as input_folder,
    cast({{ sql_text(run_started_at.strftime('%Y-%m-%d %H:%M:%S')) }} as timestamp) as built_at,
    span.first_time,
    span.last_time,
    span.is_date_shifted,
    catalog.instance_count,
    catalog.item_count,
    catalog.min_item_instances,
    {{ setting('min_cell_size') }} as min_cell_size
from {{ ref('ordermine__source_span') }} as span
cross join catalog
