-- Rules and vocabularies are applied to each distinct order once, not to every row.

with tallies as (
    select
        wording_key,
        count_if(set_aside_reason is null) as order_count
    from {{ ref('ordermine__order_rows') }}
    group by wording_key
),

listed as (
    select
        {% for column in distinct_order_columns() %}
            wordings.{{ column }},
        {% endfor %}
        tallies.order_count
    from {{ ref('ordermine__order_wordings') }} as wordings
    inner join tallies on wordings.wording_key = tallies.wording_key

    union all

    select
        category,
        code,
        name,
        ndc,
        rxcui,
        route,
        null as status,
        cast(null as boolean) as is_prn,
        null as frequency,
        0 as order_count
    from {{ ref('ordermine__input_order_sets') }}
),

distinct_orders as (
    select
        cast(row_number() over (order by {{ distinct_order_columns() | join(', ') }}) as bigint) as distinct_order_key,
        {{ distinct_order_columns() | join(', ') }},
        cast(sum(order_count) as bigint) as order_count
    from listed
    group by {{ distinct_order_columns() | join(', ') }}
),

exclusions as (
    select
        *,
        {{ sought_words('words') }} as sought
    from ({{ rules('order_exclusions', 'field, words, reason') }}) as listed_rules
),

field_values as (
    {% for field, value in {
        'status': 'status', 'name': 'name', 'prn': 'cast(is_prn as string)',
        'frequency': "replace(lower(frequency), 'prn', ' prn')",
    }.items() %}
        select
            distinct_order_key,
            '{{ field }}' as field,
            {{ loop.index }} as field_order,
            {{ searched_text(value) }} as searched
        from distinct_orders
        where {{ value }} is not null
        {{ 'union all' if not loop.last }}
    {% endfor %}
),

matched as (
    select
        field_values.distinct_order_key,
        field_values.field_order,
        coalesce(exclusions.reason, '{{ unknown_status() }}') as reason,
        row_number() over (
            partition by field_values.distinct_order_key, field_values.field
            order by exclusions.precedence asc, length(exclusions.words) desc, exclusions.reason asc
        ) as standing
    from field_values
    left join exclusions
        on
            field_values.field = exclusions.field and {{ has_words('field_values.searched', 'exclusions.sought') }}
            -- A built-in status is known only as a whole: "not completed" is another.
            and (exclusions.precedence = 1 or exclusions.reason <> 'keep' or field_values.searched = exclusions.sought)
    where exclusions.reason is not null or field_values.field = 'status'
),

excluded as (
    select
        distinct_order_key,
        min_by(reason, field_order) as exclusion
    from matched
    where standing = 1 and lower(reason) <> 'keep'
    group by distinct_order_key
)

select
    distinct_orders.*,
    excluded.exclusion,
    case when distinct_orders.category = 'medication' then {{ cleaned_drug_name('distinct_orders.name') }} end as cleaned_name
from distinct_orders
left join excluded on distinct_orders.distinct_order_key = excluded.distinct_order_key
