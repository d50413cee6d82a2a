{%- set study = study_settings() %}

with tallies as (
    select
        items.case_key,
        count_if(items.is_truth) as truth_count,
        count_if(items.is_on_order_set) as listed_count,
        count_if(items.is_query and catalog.is_candidate) as ordered_count,
        bool_or(items.is_query and catalog.item = {{ sql_text(study.outcome) }}) as had_outcome
    from {{ ref('ordermine__case_items') }} as items
    inner join {{ ref('ordermine__item_catalog') }} as catalog on items.item_key = catalog.item_key
    group by items.case_key
),

source_facts as (
    select
        span.last_time,
        span.is_date_shifted,
        (select count_if(catalog.is_candidate) from {{ ref('ordermine__item_catalog') }} as catalog) as candidate_count
    from {{ ref('ordermine__source_span') }} as span
)

select
    cases.*,
    cast(case when cases.order_set_id is null then 10 else tallies.listed_count end as int) as k,
    case
        {% if study.moments == 'first-day' %}
            when tallies.had_outcome then 'the outcome came within the first day'
            when
                not source_facts.is_date_shifted
                and {{ microseconds('source_facts.last_time') }} - {{ microseconds('cases.arrival_time') }}
                < {{ (study.outcome_days * 86400000000) | int }}
                then 'the data ends before its follow-up does'
        {% else %}
            when coalesce(tallies.truth_count, 0) = 0 then 'no new order followed'
            when cases.order_set_id is not null and tallies.listed_count = 0
                then 'no version of its order set was in force with anything left to order'
            when tallies.truth_count + tallies.ordered_count = source_facts.candidate_count
                then 'every remaining candidate was ordered'
        {% endif %}
    end as drop_reason
from {{ ref('ordermine__case_moments') }} as cases
cross join source_facts
left join tallies on cases.case_key = tallies.case_key
