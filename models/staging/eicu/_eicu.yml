sources:
  - name: eicu
    description: The eICU Collaborative Research Database, as PhysioNet ships it. Offsets are minutes from ICU admission.
    schema: "{{ target.schema }}_ordermine_files"
    config: &chosen
      enabled: "{{ ('eicu' in (var('ordermine_settings', {'source': var('source', '')}).get('source') or 'extract') | lower) | as_bool }}"
    tables:
      - name: patient
        config: {meta: {needed: patient}}
        columns:
          - &stay {name: patientunitstayid, config: &required {meta: {required: true}}}
          - {name: patienthealthsystemstayid, config: *required}
          - {name: uniquepid, config: *required}
          - {name: hospitaladmitoffset, data_type: double, config: *required}
          - {name: hospitaladmittime24}
          - {name: hospitaldischargeoffset, data_type: double, config: *required}
          - {name: hospitaldischargeyear}
          - {name: hospitaldischargestatus}
          - {name: unitdischargeoffset, data_type: double, config: *required}
          - {name: unitdischargestatus}
          - {name: unittype}
          - {name: hospitalid}
          - {name: age}
          - {name: gender}
          - {name: ethnicity}
      - name: hospital
        config: {meta: {is_lookup: true}}
        columns:
          - {name: hospitalid, config: *required}
          - {name: teachingstatus, data_type: boolean}
          - {name: numbedscategory}
          - {name: region}
      - name: medication
        config: {meta: {needed: orders}}
        columns:
          - *stay
          - {name: drugorderoffset, data_type: double, config: *required}
          - {name: drugname, config: *required}
          - {name: drughiclseqno}
          - {name: dosage}
          - {name: routeadmin}
          - {name: frequency}
          - {name: drugordercancelled, data_type: boolean, config: *required}
          - {name: prn, data_type: boolean, config: *required}
      - name: infusiondrug
        columns: [*stay, {name: infusionoffset, data_type: double, config: *required}, {name: drugname, config: *required}]
      - name: treatment
        config: {meta: {needed: orders}}
        columns:
          - *stay
          - {name: treatmentoffset, data_type: double, config: *required}
          - {name: treatmentstring, config: *required}
      - name: admissiondx
        columns:
          - *stay
          - {name: admitdxenteredoffset, data_type: double, config: *required}
          - {name: admitdxpath, config: *required}
          - {name: admitdxname, config: *required}
      - name: diagnosis
        columns:
          - *stay
          - {name: diagnosisoffset, data_type: double, config: *required}
          - {name: diagnosisstring, config: *required}
          - {name: icd9code, config: *required}
      - name: pasthistory
        columns:
          - *stay
          - {name: pasthistoryenteredoffset, data_type: double, config: *required}
          - {name: pasthistorypath, config: *required}
          - {name: pasthistoryvalue, config: *required}
      - name: lab
        columns:
          - *stay
          - {name: labresultoffset, data_type: double, config: *required}
          - {name: labresultrevisedoffset, data_type: double}
          - {name: labname, config: *required}
          - {name: labresult, data_type: double, config: *required}
          - {name: labmeasurenamesystem}
      - name: apacheapsvar
        columns:
          - *stay
          - {name: intubated, data_type: double}
          - {name: vent, data_type: double}
          - {name: dialysis, data_type: double}
          - {name: eyes, data_type: double}
          - {name: motor, data_type: double}
          - {name: verbal, data_type: double}
          - {name: urine, data_type: double}
          - {name: wbc, data_type: double}
          - {name: temperature, data_type: double}
          - {name: respiratoryrate, data_type: double}
          - {name: sodium, data_type: double}
          - {name: heartrate, data_type: double}
          - {name: meanbp, data_type: double}
          - {name: ph, data_type: double}
          - {name: hematocrit, data_type: double}
          - {name: creatinine, data_type: double}
          - {name: albumin, data_type: double}
          - {name: pao2, data_type: double}
          - {name: pco2, data_type: double}
          - {name: bun, data_type: double}
          - {name: glucose, data_type: double}
          - {name: bilirubin, data_type: double}
          - {name: fio2, data_type: double}
      - name: apachepatientresult
        config: {meta: {is_lookup: true}}
        columns:
          - *stay
          - {name: apacheversion, config: *required}
          - {name: apachescore, data_type: double}
          - {name: predictedhospitalmortality, data_type: double}

models:
  - {name: stg_ordermine__eicu_stays, config: *chosen, description: Each ICU stay on a synthetic calendar.}
  - {name: stg_ordermine__eicu_patients, config: *chosen, description: "Each uniquepid, with a birth date that gives its ages."}
  - {name: stg_ordermine__eicu_encounters, config: *chosen, description: "ICU stays, which arrive at the ICU admission."}
  - {name: stg_ordermine__eicu_encounter_attributes, config: *chosen, description: "Each stay's hospital, and its teaching status."}
  - {name: stg_ordermine__eicu_wordings, config: *chosen, description: What each distinct wording of a pharmacy order stands for.}
  - {name: stg_ordermine__eicu_medication_orders, config: *chosen, description: Pharmacy orders and the starts of infusions.}
  - {name: stg_ordermine__eicu_treatments, config: *chosen, description: The order that each treatment's path stands for.}
  - {name: stg_ordermine__eicu_other_orders, config: *chosen, description: "Treatments, when first charted."}
  - {name: stg_ordermine__eicu_lab_results, config: *chosen, description: "Results, at their last revision."}
  - {name: stg_ordermine__eicu_diagnoses, config: *chosen, description: Each ICD code of each charted diagnosis.}
  - {name: stg_ordermine__eicu_vital_signs, config: *chosen, description: APACHE's measures of the first day.}
  - {name: stg_ordermine__eicu_items, config: *chosen, description: Diagnoses and history that have only eICU's own names.}

seeds:
  - name: ordermine__eicu_treatments
    description: The order that an eICU treatment stands for. Model-labelled. One that is not listed keeps its own name.
    config: {<<: *chosen, column_types: {name: string, category: string, words: string}}
    columns:
      - {name: name, description: The order's name.}
      - {name: category, description: "Its category. A medication is set aside, because the drug tables have it."}
      - {name: words, description: "Phrases with | between them, of which the path must hold one. The longest decides."}
