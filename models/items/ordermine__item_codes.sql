-- Each code that the source uses, and the item that it counts as.

-- The tests of the row counts must pass before any result changes.
-- depends_on: {{ ref('ordermine__row_counts') }}

with spellings as (
    select
        category,
        code,
        description,
        input_name = 'items' as is_prepared,
        sum(row_count) as row_count
    from {{ ref('ordermine__row_tallies') }}
    where is_instance and set_aside_reason is null
    group by category, code, description, input_name = 'items'
),

merged as (
    select
        spellings.*,
        coalesce(renames.new_item, concat(spellings.category, ':', spellings.code)) as item,
        renames.new_item is not null as is_merged
    from spellings
    left join {{ ref('ordermine__merges') }} as renames on concat(spellings.category, ':', spellings.code) = renames.old_item
),

earlier as (select distinct item, item_key from {{ last_built(this.name, {'item': 'string', 'item_key': 'int'}) }}),

named as (
    select
        *,
        sum(row_count) over (partition by item) as item_row_count,
        first_value(description) over (
            partition by item order by description is null, is_merged asc, row_count desc, description asc
        ) as usual_description
    from merged
)

select
    category,
    code,
    item,
    -- Common items get low keys, which keeps the counting's tables compact.
    cast(coalesce(earlier.item_key, (select coalesce(max(item_key), 0) from earlier) + dense_rank() over (partition by earlier.item_key is null order by item_row_count desc, item asc)) as int) as item_key,
    usual_description as description,
    bool_or(is_prepared) as is_prepared
from named left join earlier using (item)
group by category, code, item, item_row_count, usual_description, earlier.item_key
