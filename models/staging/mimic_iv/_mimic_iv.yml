sources:
  - name: mimic_iv
    description: The hosp folder of MIMIC-IV, as PhysioNet ships it.
    schema: "{{ target.schema }}_ordermine_files"
    config: &chosen
      enabled: "{{ ('mimic' in (var('ordermine_settings', {'source': var('source', '')}).get('source') or 'extract') | lower) | as_bool }}"
    tables:
      - name: admissions
        config: {meta: {needed: admissions, subfolder: hosp}}
        columns:
          - &subject_id {name: subject_id, config: &required {meta: {required: true}}}
          - &hadm_id {name: hadm_id, config: *required}
          - {name: admittime, data_type: timestamp, config: *required}
          - {name: dischtime, data_type: timestamp, config: *required}
          - {name: deathtime, data_type: timestamp}
          - {name: edregtime, data_type: timestamp}
          - {name: race}
          - {name: admit_provider_id}
      - name: patients
        config: {meta: {needed: patients, subfolder: hosp}}
        columns:
          - *subject_id
          - {name: gender}
          - {name: anchor_age, data_type: double}
          - {name: anchor_year, data_type: double}
          - {name: dod, data_type: timestamp}
      - name: poe
        config: {meta: {needed: poe, subfolder: hosp}}
        columns:
          - *subject_id
          - *hadm_id
          - &poe_id {name: poe_id, config: *required}
          - {name: ordertime, data_type: timestamp, config: *required}
          - {name: order_type, config: *required}
          - {name: order_subtype, config: *required}
          - {name: transaction_type, config: *required}
      - name: prescriptions
        config: {meta: {needed: prescriptions, subfolder: hosp}}
        columns:
          - *subject_id
          - *hadm_id
          - *poe_id
          - &pharmacy_id {name: pharmacy_id, config: *required}
          - {name: starttime, data_type: timestamp, config: *required}
          - {name: drug_type, config: *required}
          - {name: drug, config: *required}
          - {name: formulary_drug_cd}
          - {name: ndc}
          - {name: dose_val_rx}
          - {name: dose_unit_rx}
          - {name: route}
      - name: pharmacy
        description: Needed, because nothing else says which prescriptions are PRN.
        config: {meta: {needed: pharmacy, subfolder: hosp, is_lookup: true}}
        columns:
          - *pharmacy_id
          - {name: entertime, data_type: timestamp}
          - {name: frequency, config: *required}
      - name: labevents
        config: &optional {meta: {subfolder: hosp}}
        columns:
          - *subject_id
          - *hadm_id
          - &itemid {name: itemid, config: *required}
          - &charttime {name: charttime, data_type: timestamp, config: *required}
          - &storetime {name: storetime, data_type: timestamp, config: *required}
          - {name: valuenum, data_type: double}
          - {name: valueuom}
          - {name: ref_range_lower, data_type: double}
          - {name: ref_range_upper, data_type: double}
          - {name: flag}
      - name: d_labitems
        config: &dictionary {meta: {subfolder: hosp, is_lookup: true}}
        columns: [*itemid, {name: label}, {name: fluid}, {name: category}]
      - name: microbiologyevents
        config: *optional
        columns:
          - *subject_id
          - *hadm_id
          - *charttime
          - *storetime
          - {name: chartdate, data_type: timestamp}
          - {name: storedate, data_type: timestamp}
          - {name: test_itemid, config: *required}
          - {name: test_name}
          - {name: org_name}
      - name: diagnoses_icd
        config: *optional
        columns:
          - *subject_id
          - *hadm_id
          - &icd_code {name: icd_code, config: *required}
          - &icd_version {name: icd_version, data_type: int, config: {meta: {required: true, choices: {"9": [], "10": []}}}}
      - name: d_icd_diagnoses
        config: *dictionary
        columns: [*icd_code, *icd_version, {name: long_title}]
      - name: services
        config: *optional
        columns:
          - *subject_id
          - *hadm_id
          - {name: transfertime, data_type: timestamp, config: *required}
          - {name: curr_service, config: *required}

models:
  - {name: stg_ordermine__mimic_iv_patients, config: *chosen, description: Patients and their deaths.}
  - {name: stg_ordermine__mimic_iv_encounters, config: *chosen, description: "Admissions, from the first contact."}
  - {name: stg_ordermine__mimic_iv_medication_orders, config: *chosen, description: "Prescriptions, when ordered."}
  - {name: stg_ordermine__mimic_iv_other_orders, config: *chosen, description: Provider orders and the tests' orders.}
  - {name: stg_ordermine__mimic_iv_lab_items, config: *chosen, description: Each laboratory test's name and panel.}
  - {name: stg_ordermine__mimic_iv_lab_orders, config: *chosen, description: The orders that the tests imply.}
  - {name: stg_ordermine__mimic_iv_tests, config: *chosen, description: Laboratory and microbiology rows.}
  - {name: stg_ordermine__mimic_iv_lab_results, config: *chosen, description: The tests' results.}
  - {name: stg_ordermine__mimic_iv_diagnoses, config: *chosen, description: Billing codes.}
  - {name: stg_ordermine__mimic_iv_diagnosis_names, config: *chosen, description: The dictionary's names.}
  - {name: stg_ordermine__mimic_iv_team_assignments, config: *chosen, description: Services.}

seeds:
  - name: ordermine__mimic_iv_lab_panels
    description: The panel that a MIMIC-IV test is ordered as. Model-labelled. A test that is not listed is its own order.
    config: {<<: *chosen, column_types: {panel: string, fluid: string, category: string, labels: string}}
    columns:
      - {name: panel, description: "The order's name, or Not ordered for what the laboratory adds by itself."}
      - {name: fluid, description: As in d_labitems.}
      - {name: category, description: As in d_labitems.}
      - {name: labels, description: "Labels in d_labitems with | between them, or * for the rest."}
