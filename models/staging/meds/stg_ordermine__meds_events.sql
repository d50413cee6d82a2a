select
    given.subject_id as patient_id,
    stays.encounter_id,
    given.time as event_time,
    case when codes.category = 'discharge_diagnosis' then stays.coded_time end as coded_time,
    given.numeric_value,
    given.text_value,
    given.route,
    given.frequency,
    given.unit,
    codes.*
from {{ source('meds', 'data') }} as given
inner join {{ ref('stg_ordermine__meds_codes') }} as codes on {{ meds_same_code() }}
left join {{ ref('stg_ordermine__meds_stays') }} as stays
    on
        given.subject_id = stays.patient_id
        and {{ known_by('given.time') }} >= stays.arrival_time
        and given.time <= coalesce(stays.discharge_time, timestamp '9999-01-01')
        and {{ known_by('given.time') }} < stays.next_arrival_time
where codes.is_event
