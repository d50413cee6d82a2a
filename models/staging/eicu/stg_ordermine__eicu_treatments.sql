{{ config(materialized='table') }}
{%- set path = replace_all('treatmentstring', '^[^|]*\\|', '') %}

-- A path reads organ system|heading|treatment|details. One treatment is listed under several headings, and its details
-- are optional, so neither may tell one order from another.

with paths as (
    select
        treatmentstring,
        {{ searched_text(path) }} as searched,
        concat('|', lower({{ path }}), '|') as parts,
        trim(coalesce(
            nullif(split_part(treatmentstring, '|', 3), ''), nullif(split_part(treatmentstring, '|', 2), ''), treatmentstring
        )) as own_name
    from (select distinct treatment.treatmentstring from {{ source('eicu', 'treatment') }} as treatment) as charted
),

treatment_rules as (
    select
        name,
        category,
        length(phrase) as strength,
        {{ sought_words('phrase') }} as sought
    from (select *, {{ each_listed('words') }} as phrase from {{ ref('ordermine__eicu_treatments') }}) as phrases
),

matches as (
    select
        paths.treatmentstring,
        treatment_rules.name,
        treatment_rules.category,
        treatment_rules.strength
    from paths
    inner join treatment_rules on {{ has_words('paths.searched', 'treatment_rules.sought') }}

    union all

    select
        paths.treatmentstring,
        null as name,
        'medication' as category,
        0 as strength
    from paths
    inner join {{ ref('ordermine__drug_names') }} as drugs
        on contains(paths.parts, '|' || lower(drugs.ingredients) || '|')
),

named as (
    select
        paths.treatmentstring,
        coalesce(matches.category, {{ order_category_by_name('paths.own_name') }}) as category,
        coalesce(matches.name, upper(left(paths.own_name, 1)) || substr(paths.own_name, 2)) as order_name,
        row_number() over (partition by paths.treatmentstring order by matches.strength desc, matches.name asc) as standing
    from paths
    left join matches on paths.treatmentstring = matches.treatmentstring
)

select
    treatmentstring,
    case when category = 'medication' then 'procedure' else category end as category,
    {{ slug('order_name') }} as order_code,
    order_name,
    -- Without the pharmacy's table, the chart is the only record of drugs.
    category = 'medication' and exists (select 1 from {{ source('eicu', 'medication') }}) as is_repeated_drug
from named
where standing = 1
