-- Every item, kept or not.

with misdated as (
    select distinct
        patient_key,
        item_time,
        item_key
    from {{ ref('ordermine__instances') }}
    where item_time > (select span.last_time from {{ ref('ordermine__source_span') }} as span)
),

parts as (
    select
        item_key,
        instance_count
    from {{ ref('ordermine__patient_items') }}

    union all

    select
        item_key,
        -1 as instance_count
    from misdated
),

tallies as (
    select
        item_key,
        cast(sum(instance_count) as bigint) as instance_count
    from parts
    group by item_key
    having sum(instance_count) > 0
),

named as (
    select
        item_key,
        item,
        split_part(item, ':', 1) as category,
        substr(item, instr(item, ':') + 1) as code,
        min(description) as description,
        bool_or(is_prepared) as is_prepared
    from {{ ref('ordermine__item_codes') }}
    group by item_key, item
),

counted as (
    select
        named.*,
        tallies.instance_count,
        cast(
            {{ setting('min_item_instances') or 'greatest(5, ceil(sum(tallies.instance_count) over () / 216000))' }}
            as bigint
        ) as min_item_instances
    from named
    inner join tallies on named.item_key = tallies.item_key
),

process_rules as (
    select
        *,
        {{ sought_words('words') }} as sought
    from ({{ rules('process_orders', 'category, words, is_process') }}) as listed_rules
),

kept_orders as (
    select
        *,
        {{ searched_text('coalesce(description, code)') }} as searched
    from counted
    where {{ is_order('category') }} and instance_count >= min_item_instances
),

process_matches as (
    select
        kept_orders.item_key,
        process_rules.is_process,
        row_number() over (
            partition by kept_orders.item_key
            order by
                process_rules.precedence asc,
                -- "Notify if catheter output is low" is a notification, whatever else it names.
                (
                    process_rules.precedence > 1 and process_rules.words <> '*'
                    and instr(kept_orders.searched, process_rules.sought) = 1
                ) desc,
                length(process_rules.words) desc,
                process_rules.is_process asc
        ) as standing
    from kept_orders
    inner join process_rules
        on
            process_rules.category in (kept_orders.category, 'any')
            and (kept_orders.code = process_rules.words or {{ has_words('kept_orders.searched', 'process_rules.sought') }})
    -- Prepared items are taken as they are, unless the user's own rules say otherwise.
    where process_rules.precedence = 1 or not kept_orders.is_prepared
)

select
    counted.item_key,
    counted.item,
    counted.category,
    counted.code,
    coalesce(counted.description, counted.code) as description,
    counted.instance_count,
    counted.min_item_instances,
    counted.instance_count >= counted.min_item_instances as is_kept,
    counted.instance_count >= counted.min_item_instances
    and {{ is_order('counted.category') }}
    and not coalesce(process_matches.is_process, false) as is_candidate
from counted
left join process_matches on counted.item_key = process_matches.item_key and process_matches.standing = 1
