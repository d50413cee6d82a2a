{{ config(enabled=is_comparing()) }}

with onsets as (
    select
        onsets.diagnosis,
        onsets.onset_time,
        visits.patient_id
    from {{ ref('ordermine__diagnosis_onsets') }} as onsets
    inner join {{ ref('ordermine__compared_visits') }} as visits on onsets.visit_key = visits.visit_key
),

uses as (
    {% for input, time in {'medication_orders': 'order_time', 'other_orders': 'order_time', 'items': 'item_time'}.items() %}
        select
            patient_id,
            order_set_id,
            {{ time }} as use_time
        from {{ ref('ordermine__input_' ~ input) }}
        where order_set_id is not null
        {{ 'union all' if not loop.last }}
    {% endfor %}
),

users as (
    select
        onsets.diagnosis,
        uses.order_set_id,
        count(distinct onsets.patient_id) as patients
    from onsets
    inner join uses on onsets.patient_id = uses.patient_id and {{ soon_after('uses.use_time', 'onsets.onset_time') }}
    group by onsets.diagnosis, uses.order_set_id
),

terms as (
    select
        *,
        coalesce(valid_from, timestamp '0001-01-01') as from_time,
        coalesce(valid_to, timestamp '9999-01-01') as until_time
    from {{ ref('ordermine__order_set_items') }}
),

versions as (
    select distinct
        order_set_id,
        from_time,
        until_time
    from terms
),

latest as (
    select
        onsets.diagnosis,
        versions.order_set_id,
        max(onsets.onset_time) as onset_time
    from onsets
    inner join versions on onsets.onset_time >= versions.from_time and onsets.onset_time < versions.until_time
    group by onsets.diagnosis, versions.order_set_id
)

select distinct
    latest.diagnosis,
    latest.order_set_id,
    terms.order_set_name,
    coalesce(users.patients, 0) as patients,
    terms.item
from latest
inner join terms
    on latest.order_set_id = terms.order_set_id and latest.onset_time >= terms.from_time and latest.onset_time < terms.until_time
left join users on latest.diagnosis = users.diagnosis and latest.order_set_id = users.order_set_id
