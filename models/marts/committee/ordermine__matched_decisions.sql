-- A committee may write a set or an order by its key or its name, in any case. What fits none, or several, keeps its text.

with lines as (
    select
        {% for column in ('order_set_id', 'item', 'reason') %}
            -- The report's file guards such text from a spreadsheet with an apostrophe.
            case when {{ matches(column, "^'\\s*[=+@-]") }} then substr({{ column }}, 2) else {{ column }} end as {{ column }},
        {% endfor %}
        decision,
        outcome,
        decided_on,
        {{ row_position() }} as line
    from {{ source('reference', 'review_decisions') }}
),

-- A row with no date is as late as those above it.
written as (
    select
        *,
        row_number() over (order by dated asc nulls first, line asc) as position
    from (
        select
            *,
            coalesce(decided_on, max(decided_on) over (order by line)) as dated
        from lines
        where outcome is not null
    ) as decided
),

listed as (
    select * from {{ ref('ordermine__order_set_items') }}
),

set_names as (
    select
        order_set_id,
        max_by(order_set_name, concat(coalesce(cast(valid_from as string), '0'), order_set_name)) as order_set_name
    from listed
    group by order_set_id
),

set_fits as (
    select distinct
        written.position,
        listed.order_set_id,
        rank() over (
            partition by written.position
            order by written.order_set_id <> listed.order_set_id, lower(written.order_set_id) <> lower(listed.order_set_id)
        ) as standing
    from written
    inner join listed on lower(written.order_set_id) in (lower(listed.order_set_id), lower(listed.order_set_name))
),

sets as (
    select
        position,
        case when count(*) = 1 then min(order_set_id) end as order_set_id
    from set_fits
    where standing = 1
    group by position
),

orders as (
    select
        item,
        {{ order_name('item', "min_by(description, concat(preference, coalesce(description, '')))", 'null') }} as description
    from (
        select
            listed_item as item,
            description,
            case when is_as_needed then 2 else 1 end as preference
        from {{ ref('ordermine__entries') }}
        where not is_group

        union all

        select
            item,
            description,
            case when description is null then 4 else 3 end as preference
        from listed
    ) as known
    group by item
),

spellings as (
    {% for spelling in [
        'item', 'description', "substr(item, instr(item, ':') + 1)", replace_all('description', ' [(][^(]*[)]$', '')
    ] %}
        select
            item,
            lower({{ spelling }}) as spelling,
            {{ loop.index }} as preference
        from orders

        union all
    {% endfor %}

    select
        item,
        lower(description) as spelling,
        2 as preference
    from listed

    union all

    select
        new_item as item,
        lower(old_item) as spelling,
        1 as preference
    from {{ ref('ordermine__merges') }}
),

-- Of two orders with one name, the set's own is meant, unless it is to be added.
order_fits as (
    select distinct
        written.position,
        spellings.item,
        rank() over (
            partition by written.position
            order by spellings.preference, written.item <> spellings.item, own.item is null and written.decision <> 'add'
        ) as standing
    from written
    inner join spellings on lower(written.item) = spellings.spelling
    left join sets on written.position = sets.position
    left join listed as own on sets.order_set_id = own.order_set_id and spellings.item = own.item
    where written.decision <> 'retire'
),

items as (
    select
        position,
        case when count(*) = 1 then min(item) end as item
    from order_fits
    where standing = 1
    group by position
)

select
    written.position,
    coalesce(sets.order_set_id, written.order_set_id) as order_set_id,
    coalesce(set_names.order_set_name, written.order_set_id) as order_set_name,
    written.decision,
    case when written.decision <> 'retire' then coalesce(items.item, written.item) end as order_item,
    case when written.decision <> 'retire' then coalesce(orders.description, written.item) end as order_description,
    written.outcome,
    written.decided_on,
    written.reason,
    case
        when written.decision is null then 'it does not say what was decided on'
        when sets.position is null then 'no order set has that id or name'
        when sets.order_set_id is null then 'several order sets have that name'
        when written.decision = 'retire' then null
        when items.position is null then 'no order has that key or name'
        when items.item is null then 'several orders have that name'
    end as problem
from written
left join sets on written.position = sets.position
left join set_names on sets.order_set_id = set_names.order_set_id
left join items on written.position = items.position
left join orders on items.item = orders.item
