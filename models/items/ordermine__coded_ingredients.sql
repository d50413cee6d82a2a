-- The ingredients that a medication order's codes give, by the first mapping that knows one of them.

with medications as (
    select
        orders.*,
        meanings.meaning
    from {{ ref('ordermine__distinct_orders') }} as orders
    inner join {{ ref('ordermine__drug_meanings') }} as meanings on orders.distinct_order_key = meanings.distinct_order_key
),

rxnorm as (
    select * from {{ ref('ordermine__rxnorm_ingredients') }}
),

ingredient_file as (
    select * from {{ source('reference', 'medication_ingredients') }}
    where ingredient_name is not null
),

layouts as (
    select
        ndc,
        {{ each_listed(ndc_layouts('ndc')) }} as normal_ndc
    from (select distinct medications.ndc from medications) as given
),

-- RxNorm's own NDCs come before those of the other vocabularies that it carries.
ndc_products as (
    select
        layouts.ndc,
        1 as preference,
        layouts.normal_ndc as product,
        ingredient_file.ingredient_name,
        ingredient_file.ingredient_rxcui
    from layouts
    inner join ingredient_file on layouts.normal_ndc = {{ normal_ndc('ingredient_file.medication_code') }}

    union all

    select
        layouts.ndc,
        case when listed.sab = 'RXNORM' then 2 else 3 end as preference,
        concat(layouts.normal_ndc, '/', listed.rxcui) as product,
        rxnorm.ingredient_name,
        rxnorm.ingredient_rxcui
    from {{ source('reference', 'rxnsat') }} as listed
    inner join layouts on {{ normal_ndc('listed.atv') }} = layouts.normal_ndc
    inner join rxnorm on listed.rxcui = rxnorm.rxcui
    where listed.atn = 'NDC'
),

by_ndc as (
    {{ agreed_ingredients('ndc_products', 'ndc, preference', 'product') }}
),

code_offers as (
    {% for method, mapping, condition in [
        ('ingredient file', 'ingredient_file', 'medications.code = mapping.medication_code'),
        ('ingredient file', 'by_ndc', 'medications.ndc = mapping.ndc and mapping.preference = 1'),
        ('source vocabulary', ref('ordermine__input_medication_ingredients'), 'medications.code = mapping.medication_code'),
        ('RxNorm code', 'rxnorm', 'medications.rxcui = mapping.rxcui'),
        ('RxNorm code', 'by_ndc', 'medications.ndc = mapping.ndc and mapping.preference = 2'),
        ('RxNorm code', 'by_ndc', 'medications.ndc = mapping.ndc and mapping.preference = 3'),
    ] %}
        select
            medications.distinct_order_key,
            medications.cleaned_name,
            medications.meaning,
            {{ loop.index }} as preference,
            '{{ method }}' as method,
            mapping.ingredient_name,
            mapping.ingredient_rxcui
        from medications
        inner join {{ mapping }} as mapping on {{ condition }}
        {{ 'union all' if not loop.last }}
    {% endfor %}
),

ranked_code_offers as (
    select
        *,
        rank() over (partition by distinct_order_key order by preference) as standing
    from code_offers
)

-- A mapping that was overridden has no say in what a name means.
select * from ranked_code_offers
where standing = 1
