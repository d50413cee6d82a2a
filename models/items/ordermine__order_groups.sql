with memberships as (
    {% for column in ('broad_class', 'class') %}
        select
            concat('group:', {{ slug(column) }}) as group_item,
            order_item,
            {{ column }} as group_description,
            {{ loop.index }} as group_level,
            section,
            precedence
        from {{ ref('ordermine__classed_orders') }}
        where {{ slug(column) }} is not null
        {{ 'union all' if not loop.last }}
    {% endfor %}
),

-- Rows may disagree, but a group has one name, level and section.
headings as (
    select
        group_item,
        min_by(group_description, concat(precedence, group_description)) as group_description,
        min(group_level) as group_level,
        min_by(section, precedence || section) as section
    from memberships
    group by group_item
)

select distinct
    memberships.group_item,
    memberships.order_item,
    headings.group_description,
    headings.group_level,
    headings.section
from memberships
inner join headings on memberships.group_item = headings.group_item
