{{ config(alias='medication_coverage') }}

with methods as (
    select distinct
        kind_key,
        method
    from {{ ref('ordermine__kind_ingredients') }}
    where ingredient is not null
)

select
    methods.method,
    kinds.name as medication_name,
    cast(sum(kinds.order_count) as bigint) as order_count
from {{ ref('ordermine__order_kinds') }} as kinds
inner join methods on kinds.kind_key = methods.kind_key
where kinds.exclusion is null and kinds.order_count > 0
group by methods.method, kinds.name
