{{ config(materialized='ephemeral') }}

with merge_rules as (
    {{ rules('item_merges', 'old_item, new_item') }}
),

merges as (
    select
        old_item,
        min_by(new_item, concat(precedence, new_item)) as new_item,
        count(distinct case when precedence = 1 then new_item end) as target_count
    from merge_rules
    where old_item is distinct from new_item
    group by old_item
)

select
    merges.old_item,
    case
        when merges.old_item is null or not {{ matches("coalesce(merges.new_item, '')", '^[a-z_]+:.') }}
            then {{ refuse_in_sql(
                "'item_merges: the row of '", "coalesce(merges.old_item, merges.new_item)",
                "' needs two item keys, such as lab:DFA and lab:PCR.'"
            ) }}
        when merges.target_count > 1
            then {{ refuse_in_sql("'item_merges: '", 'merges.old_item', "' is merged into more than one item.'") }}
        when onward.old_item is not null
            then {{ refuse_in_sql(
                "'item_merges: '", 'merges.old_item', "' is merged into '", 'merges.new_item',
                "', which is itself merged. Name the final item in both rows.'"
            ) }}
        else merges.new_item
    end as new_item
from merges
left join merges as onward on merges.new_item = onward.old_item
