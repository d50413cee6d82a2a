unit_tests:
  - name: a_stay_falls_in_the_year_of_its_age_and_icu_stays_keep_their_distance
    model: stg_ordermine__eicu_stays
    given:
      - {input: "source('eicu', 'patient')", rows: [{uniquepid: p, age: "> 89", hospitaladmittime24: "08:00:00", hospitaladmitoffset: -60},
          {uniquepid: p, age: "> 89", hospitaladmittime24: "08:00:00", hospitaladmitoffset: -1500}]}
    expect: {rows: [{arrival_time: "2190-01-03 09:00:00"}, {arrival_time: "2190-01-04 09:00:00"}]}
  - name: death_in_the_unit_comes_before_the_hospitals_record_of_it
    model: stg_ordermine__eicu_patients
    given:
      - {input: ref('stg_ordermine__eicu_stays'), rows: [
          {uniquepid: p, arrival_time: "2011-01-01", unitdischargestatus: Expired, unitdischargeoffset: 60, hospitaldischargestatus: Expired, hospitaldischargeoffset: 120}]}
    expect: {rows: [{death_time: "2011-01-01 01:00:00"}]}
  - name: a_stay_takes_what_is_known_of_its_hospital
    model: stg_ordermine__eicu_encounter_attributes
    given:
      - {input: "source('eicu', 'medication')", rows: []}
      - {input: "source('eicu', 'apachepatientresult')", rows: [{patientunitstayid: 1, apacheversion: IV, predictedhospitalmortality: 0.5},
          {patientunitstayid: 1, apacheversion: IVa, predictedhospitalmortality: 0.25}]}
      - {input: "source('eicu', 'hospital')", rows: [{hospitalid: h, teachingstatus: false}]}
      - {input: "source('eicu', 'patient')", rows: [{uniquepid: p, patientunitstayid: 1, hospitalid: h}]}
    expect: {rows: [{attribute: hospital, value: h}, {attribute: teaching_status, value: non-teaching}, {attribute: missing_feed, value: medication},
      {attribute: predicted_mortality, value: "0.25"}]}
  - name: a_list_of_codes_is_split_by_version_and_only_its_first_charting_counts
    model: stg_ordermine__eicu_diagnoses
    given:
      - &eicu_stays {input: ref('stg_ordermine__eicu_stays'), rows: [{patientunitstayid: "1", uniquepid: p, arrival_time: "2011-01-01", is_first: true}]}
      - {input: "source('eicu', 'diagnosis')", rows: [{patientunitstayid: 1, diagnosisoffset: 60, icd9code: "486, J18.9"},
          {patientunitstayid: 1, diagnosisoffset: 120, icd9code: 486}, {patientunitstayid: 1, diagnosisoffset: 9, icd9code: "31.1, V43.52XA"}]}
    expect: {rows: [{icd_version: 10, set_aside_reason: null}, {icd_version: 9, set_aside_reason: null}, {icd_version: 10, set_aside_reason: null}, {icd_version: 9, set_aside_reason: charted again}]}
  - name: an_answer_on_the_admission_form_is_no_diagnosis
    model: stg_ordermine__eicu_items
    given:
      - *eicu_stays
      - {input: "source('eicu', 'admissiondx')", rows: [{admitdxpath: "a|All Diagnosis|b", admitdxname: Sepsis},
          {admitdxpath: "a|Elective|No", admitdxname: "No"}]}
      - {input: "source('eicu', 'diagnosis')", rows: []}
      - {input: "source('eicu', 'pasthistory')", rows: []}
    expect: {rows: [{code: apache/sepsis, set_aside_reason: null}, {code: apache/no, set_aside_reason: "answer on a form, not a diagnosis"}]}
  - name: a_revised_result_is_known_from_its_revision
    model: stg_ordermine__eicu_lab_results
    given:
      - *eicu_stays
      - {input: "source('eicu', 'lab')", rows: [{patientunitstayid: 1, labresultoffset: 60, labresultrevisedoffset: 120},
          {patientunitstayid: 1, labresultoffset: 60}]}
    expect: {rows: [{result_time: "2011-01-01 02:00:00"}, {result_time: "2011-01-01 01:00:00"}]}
  - name: an_unnamed_order_takes_its_codes_name_and_a_little_saline_is_a_flush
    model: stg_ordermine__eicu_wordings
    given:
      - {input: "source('eicu', 'medication')", rows: [{drughiclseqno: 1, drugname: "10 ML VIAL : NORMAL SALINE", dosage: 500 mL, routeadmin: IV (central)},
          {drughiclseqno: 1, dosage: 10 mL}, {drughiclseqno: 1, dosage: 10 mL}, {drughiclseqno: 2, dosage: PYXIS}]}
    expect: {rows: [{medication_name: NORMAL SALINE, route: IV, dose: 500 mL, set_aside_reason: null},
      {medication_name: normal saline, route: null, dose: 10 mL, set_aside_reason: line flush},
      {medication_name: HICL 2, route: null, dose: null, set_aside_reason: null}]}
  - name: an_infusion_is_a_new_order_only_after_a_pause_of_over_a_day
    model: stg_ordermine__eicu_medication_orders
    given:
      - {input: ref('stg_ordermine__eicu_wordings'), rows: []}
      - *eicu_stays
      - {input: "source('eicu', 'medication')", rows: []}
      - {input: "source('eicu', 'infusiondrug')", rows: [{patientunitstayid: 1, infusionoffset: 0}, {patientunitstayid: 1, infusionoffset: 1440},
          {patientunitstayid: 1, infusionoffset: 2940}]}
    expect: {rows: [{order_time: "2011-01-01", set_aside_reason: null}, {order_time: "2011-01-02", set_aside_reason: charted again},
      {order_time: "2011-01-03 01:00:00", set_aside_reason: null}]}
  - name: a_treatment_is_named_without_its_heading_or_details_and_a_drug_is_marked
    model: stg_ordermine__eicu_treatments
    given:
      - {input: "source('eicu', 'treatment')", rows: [{treatmentstring: "gi|radiology|CT scan|with contrast"}, {treatmentstring: "heart|rhythm|digoxin"}]}
      - {input: "source('eicu', 'medication')", rows: [{drugname: digoxin}]}
      - {input: ref('ordermine__eicu_treatments'), rows: []}
      - {input: ref('ordermine__drug_names'), rows: [{ingredients: digoxin}]}
    expect: {rows: [{order_name: CT scan, is_repeated_drug: false}, {order_name: Digoxin, is_repeated_drug: true}]}
  - name: a_treatment_counts_when_first_charted
    model: stg_ordermine__eicu_other_orders
    given:
      - *eicu_stays
      - {input: ref('stg_ordermine__eicu_treatments'), rows: [{treatmentstring: a, order_code: ct}, {treatmentstring: b, order_code: ct}]}
      - {input: "source('eicu', 'treatment')", rows: [{patientunitstayid: 1, treatmentoffset: 0, treatmentstring: a},
          {patientunitstayid: 1, treatmentoffset: 5, treatmentstring: b}]}
    expect: {rows: [{set_aside_reason: null}, {set_aside_reason: charted again}]}
  - name: a_severity_measure_is_known_when_the_first_day_ends_and_minus_one_is_none
    model: stg_ordermine__eicu_vital_signs
    given:
      - *eicu_stays
      - {input: "source('eicu', 'apachepatientresult')", rows: [{patientunitstayid: 1, apachescore: -1}]}
      - {input: "source('eicu', 'apacheapsvar')", rows: [{patientunitstayid: 1, heartrate: 130, albumin: -1, vent: 0}]}
    expect: {rows: [{vital: apache/heartrate, value: 130, measured_time: "2011-01-01 23:59:00", source_table: apacheapsvar},
      {vital: support/vent, value: 0, measured_time: "2011-01-01 23:59:00", source_table: null}]}
