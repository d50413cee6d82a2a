{{ config(materialized='ephemeral') }}

with concepts as (
    select distinct
        rxcui,
        tty,
        str
    from {{ source('reference', 'rxnconso') }}
    where sab = 'RXNORM' and tty in ('IN', 'BN')
),

-- Each step leads nearer to an ingredient. None leads to a brand name, which may span different mixtures.
steps as (
    select distinct
        rxcui2 as from_rxcui,
        rxcui1 as to_rxcui
    from {{ source('reference', 'rxnrel') }}
    where
        sab = 'RXNORM'
        and rela in ('contains', 'tradename_of', 'consists_of', 'has_ingredient', 'form_of', 'has_part')
        and rxcui1 not in (
            select concepts.rxcui from concepts
            where concepts.tty = 'BN'
        )
),

reach_0 as (
    select
        rxcui,
        rxcui as ingredient_rxcui,
        min(str) as ingredient_name
    from concepts
    where tty = 'IN'
    group by rxcui
),

-- The longest way is pack, branded drug, component, ingredient.
{% for distance in range(3) %}
    reach_{{ distance + 1 }} as (
        select * from reach_0
        union
        select
            steps.from_rxcui as rxcui,
            nearer.ingredient_rxcui,
            nearer.ingredient_name
        from steps
        inner join reach_{{ distance }} as nearer on steps.to_rxcui = nearer.rxcui
    ){{ ',' if not loop.last }}
{% endfor %}

select * from reach_3
