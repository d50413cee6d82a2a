{%- set names = {
    'apache': [
        'eyes', 'motor', 'verbal', 'temperature', 'respiratoryrate', 'heartrate', 'meanbp', 'urine', 'wbc', 'sodium',
        'ph', 'hematocrit', 'creatinine', 'albumin', 'pao2', 'pco2', 'bun', 'glucose', 'bilirubin', 'score',
    ],
    'support': ['intubated', 'vent', 'dialysis', 'fio2'],
} %}
{%- set vitals = [] %}
{%- for kind in names %}
    {% for name in names[kind] %}
        {% do vitals.append(kind ~ '/' ~ name) %}
    {% endfor %}
{% endfor %}

-- Each is the worst of the first day, so it is known only when that day or the stay ends. -1 means not measured.

with scores as (
    select
        patientunitstayid,
        max(apachescore) as score
    from {{ source('eicu', 'apachepatientresult') }}
    group by patientunitstayid
),

stays as (
    select
        apacheapsvar.*,
        scores.score
    from ({{ eicu_events('apacheapsvar', 'least(stays.unitdischargeoffset, 1439)') }}) as apacheapsvar
    left join scores on apacheapsvar.encounter_id = scores.patientunitstayid
),

-- One of a stay's measures stands for the source's row, even if none was taken.
marked as (
    select
        *,
        case
            {% for vital in vitals | sort %}
                when {{ vital.split('/')[1] }} <> -1 then '{{ vital }}'
            {% endfor %}
            else '{{ vitals | min }}'
        end as first_vital
    from stays
),

vitals as (
    select {{ each_of("split('" ~ vitals | join(' ') ~ "', ' ')") }} as vital
),

measured as (
    select
        marked.source_table,
        marked.patient_id,
        marked.encounter_id,
        marked.event_time as measured_time,
        vitals.vital,
        vitals.vital = marked.first_vital as is_first,
        nullif(case vitals.vital
            {% for vital in vitals %}
                when '{{ vital }}' then marked.{{ vital.split('/')[1] }}
            {% endfor %}
        end, -1) as value
    from marked
    cross join vitals
)

select
    patient_id,
    encounter_id,
    measured_time,
    vital,
    value,
    case when is_first then source_table end as source_table
from measured
where is_first or (value is not null and measured_time is not null)
