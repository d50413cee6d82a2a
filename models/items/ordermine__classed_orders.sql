-- Each order takes one row of the classes: the user's, or else the built-in, or else its class in ATC.

{%- set systemic = (
    "('iv', 'oral', 'subcutaneous', 'intramuscular', 'injection', 'sublingual', 'rectal', 'transdermal', 'unspecified')"
) %}
{%- set salts = '(-(' ~ salts_of_known_drugs() ~ '|porcine|human|usp))+$' %}

with codes as (
    select
        category,
        code,
        description
    from {{ ref('ordermine__item_codes') }}
    where {{ is_order('category') }}

    union

    -- An order that is only given as needed, or only listed in a set, is no item of the catalog.
    select
        category,
        item_code as code,
        description
    from {{ ref('ordermine__distinct_order_items') }}
    where item_code is not null and coalesce(exclusion, 'PRN order') = 'PRN order'
),

merged as (
    select
        concat(codes.category, ':', codes.code) as own_item,
        coalesce(renames.new_item, concat(codes.category, ':', codes.code)) as order_item,
        codes.description
    from codes
    left join {{ ref('ordermine__merges') }} as renames on concat(codes.category, ':', codes.code) = renames.old_item
),

-- A merged item is known by its own key first, and then by those that were merged into it.
keys as (
    {% for key in ('order_item', 'own_item') %}
        select
            order_item,
            {{ key }} <> order_item as is_merged,
            split_part({{ key }}, ':', 1) as category,
            substr({{ key }}, instr({{ key }}, ':') + 1) as code,
            description
        from merged
        {{ 'union' if not loop.last }}
    {% endfor %}
),

route_groups as (
    {{ route_spellings() }}
),

drugs as (
    select distinct
        keys.order_item,
        keys.is_merged,
        {{ slug("split_part(keys.code, '/', 1)") }} as ingredient,
        coalesce(route_groups.route_group, {{ slug("split_part(keys.code, '/', 2)") }}, 'unspecified') as route_group
    from keys
    left join route_groups on {{ slug("split_part(keys.code, '/', 2)") }} = route_groups.route
    where keys.category = 'medication'
),

synonyms as (
    select
        {{ slug('phrase') }} as name,
        min({{ slug('ingredients') }}) as ingredient
    from {{ ref('ordermine__drug_phrases') }}
    where ingredients is not null
    group by 1
),

class_rules as (
    {{ rules('order_classes', 'broad_class, class, section, category, routes, members') }}
),

listed_members as (
    select
        *,
        {{ each_listed('members') }} as member
    from class_rules
),

members as (
    select
        listed.broad_class,
        listed.class,
        listed.section,
        listed.precedence,
        coalesce(listed.category, 'medication') as category,
        concat('|', replace(lower(coalesce(listed.routes, 'systemic')), ' ', ''), '|') as routes,
        coalesce(synonyms.ingredient, {{ slug('listed.member') }}) as member
    from listed_members as listed
    left join synonyms on {{ slug('listed.member') }} = synonyms.name and coalesce(listed.category, 'medication') = 'medication'
),

-- An ingredient with several classes for one route has none that is sure.
atc_classes as (
    select
        drugs.order_item,
        drugs.is_merged,
        drugs.route_group,
        min(atc.atc_code) as atc_code,
        min(atc.broad_class) as broad_class,
        min(atc.class) as class,
        min(atc.section) as section
    from drugs
    inner join {{ ref('ordermine__atc_classes') }} as atc
        on
            drugs.ingredient = atc.ingredient
            and atc.route = case when drugs.route_group in {{ systemic }} then 'systemic' else drugs.route_group end
    group by drugs.order_item, drugs.is_merged, drugs.route_group
    having count(distinct atc.atc_code) = 1
),

-- A vocabulary may name the salt, and a timeline may use any name.
drug_names as (
    {% for name in ('drugs.ingredient', replace_all('drugs.ingredient', salts, '')) %}
        select
            drugs.order_item,
            drugs.is_merged,
            drugs.route_group,
            coalesce(synonyms.ingredient, {{ name }}) as name,
            {{ 12 - loop.index }} as closeness
        from drugs
        left join synonyms on {{ name }} = synonyms.name

        union all
    {% endfor %}
    {% for length in (5, 4, 3) %}
        select
            order_item,
            is_merged,
            route_group,
            concat('atc-', lower(left(atc_code, {{ length }}))) as name,
            {{ length }} as closeness
        from atc_classes
        {{ 'union all' if not loop.last }}
    {% endfor %}
),

test_names as (
    select
        order_item,
        is_merged,
        category,
        concat_ws('--', '', {{ slug('description') }}, {{ slug('code') }}, '') as name
    from keys
    where category <> 'medication'
),

test_words as (
    select
        *,
        {{ each_listed('name', '-') }} as word
    from test_names
),

offers as (
    select
        drug_names.order_item,
        drug_names.is_merged,
        drug_names.closeness,
        members.precedence,
        members.broad_class,
        members.class,
        members.section
    from drug_names
    inner join members on drug_names.name = members.member and members.category = 'medication'
    where
        contains(members.routes, concat('|', drug_names.route_group, '|')) or contains(members.routes, '|any|')
        or (contains(members.routes, '|systemic|') and drug_names.route_group in {{ systemic }})

    union all

    select
        test_words.order_item,
        test_words.is_merged,
        length(members.member) as closeness,
        members.precedence,
        members.broad_class,
        members.class,
        members.section
    from test_words
    inner join members on test_words.word = split_part(members.member, '-', 1) and test_words.category = members.category
    where contains(test_words.name, concat('-', members.member, '-'))

    union all

    select
        order_item,
        is_merged,
        0 as closeness,
        3 as precedence,
        broad_class,
        class,
        section
    from atc_classes
),

ranked as (
    select
        *,
        row_number() over (
            partition by order_item
            order by precedence asc, is_merged asc, closeness desc, broad_class asc nulls last, class asc nulls last
        ) as standing
    from offers
)

select
    order_item,
    precedence,
    broad_class,
    class,
    section
from ranked
where standing = 1
