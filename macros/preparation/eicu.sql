{% macro minutes_after(time, minutes) -%}
    {{ time }} + try_cast({{ minutes }} as int) * interval '1' minute
{%- endmacro %}

{# An eICU table's rows, with their patient, their encounter and the `event_time` that `minutes` stands for. #}
{% macro eicu_events(table, minutes) -%}
    select
        events.*,
        '{{ table }}' as source_table,
        stays.uniquepid as patient_id,
        events.patientunitstayid as encounter_id,
        {{ minutes_after('stays.arrival_time', minutes) }} as event_time
    from {{ source('eicu', table) }} as events
    left join {{ ref('stg_ordermine__eicu_stays') }} as stays
        on events.patientunitstayid = stays.patientunitstayid and stays.is_first
{%- endmacro %}

{# The columns of a medication order that rules are applied to. #}
{% macro eicu_wording() %}{{ return(['drughiclseqno', 'drugname', 'dosage', 'routeadmin']) }}{% endmacro %}

{# Each note repeats what is still active, so only the first entry in a stay is news. #}
{% macro charted_again(entry) -%}
    case
        when {{ entry }} is null or event_time is null then null
        when row_number() over (partition by encounter_id, {{ entry }} order by event_time asc nulls last) > 1 then 'charted again'
    end
{%- endmacro %}

{# The list without its procedure codes, or NULL. eICU keeps leading zeros, so 31.1 is a tracheostomy and not 031.1. #}
{% macro eicu_diagnosis_codes() -%}
    nullif(trim(both ', ' from {{ replace_all('icd9code', '(^|,) *(\\d\\d\\.\\d\\d?|\\d[0-9A-Z]{6})\\b', '') }}), '')
{%- endmacro %}
