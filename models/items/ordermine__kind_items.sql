-- The items that each kind of order becomes: one, or for a medication one for each ingredient.

with route_rules as (
    {{ rules('route_groups', 'route, route_group') }}
),

route_groups as (
    select
        {{ slug('route') }} as route,
        min_by({{ slug('route_group') }}, concat(precedence, route_group)) as route_group
    from route_rules
    group by 1
),

kinds as (
    select
        kinds.*,
        coalesce(route_groups.route_group, {{ slug('kinds.route') }}, 'unspecified') as route_group
    from {{ ref('ordermine__order_kinds') }} as kinds
    left join route_groups on {{ slug('kinds.route') }} = route_groups.route
)

select
    {% for column in order_kind_columns() %}
        kinds.{{ column }},
    {% endfor %}
    kinds.exclusion,
    row_number() over (partition by kinds.kind_key order by ingredients.ingredient) = 1 as is_first,
    case
        when kinds.category = 'medication' then ingredients.ingredient || '/' || kinds.route_group
        else coalesce(kinds.code, {{ slug('kinds.name') }})
    end as item_code,
    case
        when kinds.category = 'medication'
            then concat(
                upper(left(ingredients.ingredient_name, 1)), substr(ingredients.ingredient_name, 2),
                ' (', case when kinds.route_group = 'iv' then 'IV' else kinds.route_group end, ')'
            )
        else kinds.name
    end as description
from kinds
left join {{ ref('ordermine__kind_ingredients') }} as ingredients on kinds.kind_key = ingredients.kind_key
