{# Each source, and the inputs that it has staging models for. An extract is read straight into the input layer. #}
{% macro source_inputs() %}
    {{ return({
        'extract': [],
        'timeline': ['items', 'encounters', 'order_sets'],
        'mimic-iv': [
            'patients', 'encounters', 'medication_orders', 'other_orders', 'lab_results', 'diagnoses',
            'team_assignments', 'diagnosis_names',
        ],
        'eicu': [
            'patients', 'encounters', 'encounter_attributes', 'medication_orders', 'other_orders', 'lab_results',
            'diagnoses', 'items',
        ],
        'omop': [
            'patients', 'encounters', 'encounter_attributes', 'medication_orders', 'medication_ingredients',
            'other_orders', 'lab_results', 'diagnoses', 'diagnosis_names', 'items', 'other_rows',
        ],
        'meds': [
            'patients', 'encounters', 'medication_orders', 'other_orders', 'lab_results', 'diagnoses',
            'diagnosis_names', 'items', 'other_rows',
        ],
    }) }}
{% endmacro %}

{% macro source_is_date_shifted() %}
    {{ return(setting('source') in ['mimic-iv', 'eicu']) }}
{% endmacro %}

{% macro source_slug() %}
    {{ return(setting('source') | replace('-', '_')) }}
{% endmacro %}

{# The chosen source's rows for one input: none, if it does not supply that input. #}
{% macro staged(name) %}
    {% do ref('ordermine__source_files') %}
    {% if name in source_inputs()[setting('source')] %}
        {{ return(ref('stg_ordermine__' ~ source_slug() ~ '_' ~ name)) }}
    {% elif setting('source') == 'extract' and name not in ('items', 'diagnosis_names', 'medication_ingredients', 'other_rows') %}
        {{ return(source('extract', name)) }}
    {% endif %}
    {{ return('(' ~ no_rows(model.get('columns', {}).values()) ~ ') as unsupplied') }}
{% endmacro %}
