-- A patient has one occasion in each span, the first use, so every count is of distinct patients.
-- It has a row for each admission that it falls in, or one with none.

with spans as (
    select distinct
        span_key,
        order_set_id,
        from_time,
        until_time
    from {{ ref('ordermine__order_set_spans') }}
),

uses as (
    {{ uses_of_sets() }}
),

occasions as (
    select
        spans.span_key,
        uses.patient_key,
        min(uses.item_time) as use_time
    from uses
    inner join spans
        -- The last day's patients have not had their 24 hours yet.
        on
            uses.order_set_id = spans.order_set_id
            and uses.item_time between spans.from_time and spans.until_time - {{ usual_window() }}
    group by spans.span_key, uses.patient_key
)

select
    occasions.*,
    admissions.encounter_key
from occasions
left join {{ ref('ordermine__admissions') }} as admissions
    on
        occasions.patient_key = admissions.patient_key
        and occasions.use_time between admissions.first_time and admissions.last_time
