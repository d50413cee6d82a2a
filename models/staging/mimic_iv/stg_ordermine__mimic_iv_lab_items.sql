{{ config(materialized='table') }}
{%- set panel = "coalesce(min(case when panels.labels <> '*' then panels.panel end), min(panels.panel))" %}

with dictionary as (
    select
        itemid,
        min(label) as label,
        min(fluid) as fluid,
        min(category) as category
    from {{ source('mimic_iv', 'd_labitems') }}
    group by itemid
)

select
    dictionary.itemid,
    case
        -- By its label alone, a drug's level reads as an order for the drug.
        when dictionary.label = 'tacroFK' then 'Tacrolimus level'
        when dictionary.fluid = 'Blood' and dictionary.label in (
            'Acetaminophen', 'Amikacin', 'Carbamazepine', 'Cyclosporin', 'Digoxin', 'Ethanol', 'Gentamicin', 'Heparin', 'Lithium',
            'Methotrexate', 'Phenobarbital', 'Phenytoin', 'Salicylate', 'Theophylline', 'Tobramycin', 'Valproic Acid',
            'Vancomycin'
        ) then dictionary.label || ' level'
        when dictionary.fluid = 'Blood' or contains(lower(dictionary.label), lower(dictionary.fluid)) then dictionary.label
        when contains(dictionary.label, 'CSF') or contains(dictionary.label, 'Body Fluid') then dictionary.label
        else concat_ws(', ', dictionary.label, lower(dictionary.fluid))
    end as test_name,
    {{ panel }} as panel,
    {{ slug(panel) }} as panel_code,
    {{ is_lab_bookkeeping('dictionary.label') }} as is_bookkeeping
from dictionary
left join {{ ref('ordermine__mimic_iv_lab_panels') }} as panels
    on
        dictionary.fluid = panels.fluid
        and dictionary.category = panels.category
        and (panels.labels = '*' or contains(concat('|', panels.labels, '|'), concat('|', dictionary.label, '|')))
group by dictionary.itemid, dictionary.label, dictionary.fluid
