-- Each distinct medication order takes its ingredients from the first method that knows it.

with medications as (
    select
        orders.*,
        meanings.meaning,
        meanings.method as meaning_method
    from {{ ref('ordermine__distinct_orders') }} as orders
    inner join {{ ref('ordermine__drug_meanings') }} as meanings on orders.distinct_order_key = meanings.distinct_order_key
),

rxnorm as (
    select * from {{ ref('ordermine__rxnorm_ingredients') }}
),

by_code as (
    select * from {{ ref('ordermine__coded_ingredients') }}
),

-- What a name stands for: first among the coded orders, so that one drug stays one item, then in RxNorm.
name_meanings as (
    select
        concat(cleaned_name, '=', meaning) as name,
        7 as preference,
        cast(distinct_order_key as string) as owner,
        ingredient_name,
        ingredient_rxcui
    from by_code
    where cleaned_name is not null

    union all

    select
        meaning as name,
        8 as preference,
        cast(distinct_order_key as string) as owner,
        ingredient_name,
        ingredient_rxcui
    from by_code

    union all

    select
        {{ slug('terms.str') }} as name,
        9 as preference,
        terms.rxcui as owner,
        rxnorm.ingredient_name,
        rxnorm.ingredient_rxcui
    from {{ source('reference', 'rxnconso') }} as terms
    inner join rxnorm on terms.rxcui = rxnorm.rxcui
    where terms.sab = 'RXNORM' and {{ slug('terms.str') }} in (select medications.cleaned_name from medications)
),

-- "Insulin" means several things, and so is left as a name.
by_name as (
    {{ agreed_ingredients('name_meanings', 'name, preference', 'owner') }}
),

stated as (
    select
        distinct_order_key,
        meaning_method,
        {{ each_listed("coalesce(meaning, ' ')", '+') }} as ingredient_name
    from medications
),

offers as (
    select
        distinct_order_key,
        preference,
        method,
        ingredient_name,
        ingredient_rxcui
    from by_code

    {% for preference, method, name in [
        (7, 'same name as a coded order', "concat(medications.cleaned_name, '=', medications.meaning)"),
        (8, 'same name as a coded order', 'medications.meaning'),
        (9, 'RxNorm name', 'medications.cleaned_name'),
    ] %}
        union all

        select
            medications.distinct_order_key,
            by_name.preference,
            '{{ method }}' as method,
            by_name.ingredient_name,
            by_name.ingredient_rxcui
        from medications
        inner join by_name on {{ name }} = by_name.name and by_name.preference = {{ preference }}
    {% endfor %}

    union all

    select
        distinct_order_key,
        10 as preference,
        meaning_method as method,
        nullif(ingredient_name, ' ') as ingredient_name,
        null as ingredient_rxcui
    from stated
),

ranked as (
    select
        *,
        rank() over (partition by distinct_order_key order by preference) as standing
    from offers
)

select
    distinct_order_key,
    method,
    {{ slug('ingredient_name') }} as ingredient,
    min(ingredient_name) as ingredient_name,
    min(ingredient_rxcui) as ingredient_rxcui
from ranked
where standing = 1
group by distinct_order_key, method, {{ slug('ingredient_name') }}
