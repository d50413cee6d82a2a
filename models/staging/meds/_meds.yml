sources:
  - name: meds
    description: A data set in the Medical Event Data Standard, 0.3 or 0.4.
    schema: "{{ target.schema }}_ordermine_files"
    config: &chosen
      enabled: "{{ ('meds' in (var('ordermine_settings', {'source': var('source', '')}).get('source') or 'extract') | lower) | as_bool }}"
    tables:
      - name: data
        description: Every shard. The standard has no route, frequency or unit, but allows further columns.
        config: {meta: {needed: data}}
        columns:
          - {name: subject_id, config: {meta: {required: true, aliases: [patient_id]}}}
          - {name: time, data_type: timestamp, config: &required {meta: {required: true}}}
          - {name: code, config: *required}
          - {name: numeric_value, data_type: double}
          - {name: text_value}
          - {name: route}
          - {name: frequency}
          - {name: unit}
          - {name: end_time, data_type: timestamp, config: {meta: {aliases: [end]}}}
          - {name: omop_table, config: {meta: {aliases: [table]}}}
      - name: codes
        config: {meta: {is_lookup: true, subfolder: metadata}}
        columns: [{name: code, config: *required}, {name: description}, {name: parent_codes}]

models:
  - {name: stg_ordermine__meds_codes, config: *chosen, description: "Each code and OMOP table, with the category that its prefix gives it."}
  - {name: stg_ordermine__meds_events, config: *chosen, description: "Each row that becomes an instance, with its encounter."}
  - {name: stg_ordermine__meds_patients, config: *chosen, description: "Births, deaths and static rows, merged by subject."}
  - {name: stg_ordermine__meds_encounters, config: *chosen, description: "The spans from an arrival to a discharge, and outpatient visits."}
  - {name: stg_ordermine__meds_stays, config: *chosen, description: "Those, with the next arrival, and when their discharge codes are known."}
  - {name: stg_ordermine__meds_medication_orders, config: *chosen, description: Rows of the category medication.}
  - {name: stg_ordermine__meds_other_orders, config: *chosen, description: Rows of the other orders' categories.}
  - {name: stg_ordermine__meds_lab_results, config: *chosen, description: Rows of the category lab_result.}
  - {name: stg_ordermine__meds_diagnoses, config: *chosen, description: Diagnoses that have an ICD code.}
  - {name: stg_ordermine__meds_items, config: *chosen, description: "Other diagnoses, teams and outcomes."}
  - {name: stg_ordermine__meds_other_rows, config: *chosen, description: "Rows that describe a patient or encounter, or are set aside."}
  - {name: stg_ordermine__meds_diagnosis_names, config: *chosen, description: The metadata's names of ICD codes.}

seeds:
  - name: ordermine__meds_prefixes
    description: What each MEDS code stands for, by how it starts. Model-labelled.
    config: {<<: *chosen, column_types: {prefix: string, category: string}}
    columns:
      - {name: prefix, description: "The start of a code, in any letter case. * is any text and ? any character. TABLE: before it names an OMOP table."}
      - {name: category, description: "What its rows become, or ignore."}
