unit_tests:
  - name: a_stay_starts_in_the_emergency_department_and_has_its_first_service
    model: stg_ordermine__mimic_iv_encounters
    given:
      - {input: "source('mimic_iv', 'services')", rows: [{hadm_id: e, transfertime: "2011-01-03", curr_service: MED},
          {hadm_id: e, transfertime: "2011-01-02", curr_service: TRAUM},
          {hadm_id: e, transfertime: "2011-01-02", curr_service: SURG}]}
      - &admissions {input: "source('mimic_iv', 'admissions')", rows: [
          {subject_id: p, hadm_id: e, edregtime: "2011-01-01 22:00:00", admittime: "2011-01-02", dischtime: "2011-01-05", deathtime: "2011-01-04 10:00:00"}]}
    expect: {rows: [{arrival_time: "2011-01-01 22:00:00", service: SURG}]}
  - name: birth_is_from_the_anchor_and_a_time_of_death_beats_a_date
    model: stg_ordermine__mimic_iv_patients
    given:
      - *admissions
      - {input: "source('mimic_iv', 'patients')", rows: [{subject_id: p, anchor_year: 2010, anchor_age: 60, dod: "2011-01-04"}]}
    expect: {rows: [{birth_date: "1950-01-01", death_time: "2011-01-04 10:00:00"}]}
  - name: a_test_joins_the_admission_of_the_next_day_and_its_flag_gets_a_direction
    model: stg_ordermine__mimic_iv_tests
    given:
      - *admissions
      - {input: "source('mimic_iv', 'labevents')", rows: [{subject_id: p, charttime: "2011-01-01", flag: abnormal, valuenum: 6, ref_range_upper: 5},
          {subject_id: p, charttime: "2011-01-05", valuenum: 6, ref_range_upper: 5}]}
      - {input: ref('stg_ordermine__mimic_iv_lab_items'), rows: []}
      - {input: "source('mimic_iv', 'microbiologyevents')", rows: [{subject_id: p, chartdate: "2011-01-03", org_name: NEGATIVE}]}
    expect: {rows: [{encounter_id: e, flag: normal, set_aside_reason: null},
      {encounter_id: e, flag: high, set_aside_reason: null}, {encounter_id: null, flag: null, set_aside_reason: outside any admission}]}
  - name: a_prescription_takes_the_time_of_its_order_and_only_a_new_one_counts
    model: stg_ordermine__mimic_iv_medication_orders
    given:
      - {input: "source('mimic_iv', 'poe')", rows: [{poe_id: 1, ordertime: "2011-01-01", transaction_type: New},
          {poe_id: 2, ordertime: "2011-01-02", transaction_type: Change}]}
      - {input: "source('mimic_iv', 'pharmacy')", rows: []}
      - {input: "source('mimic_iv', 'prescriptions')", rows: [{poe_id: 1, starttime: "2011-01-03"}, {poe_id: 2, starttime: "2011-01-03"},
          {starttime: "2011-01-03", drug_type: BASE}, {starttime: "2011-01-04", drug_type: BASE, pharmacy_id: 7}]}
    expect: {rows: [{order_time: "2011-01-04", set_aside_reason: null},
      {order_time: "2011-01-01", set_aside_reason: null}, {order_time: "2011-01-02", set_aside_reason: changes or stops an earlier order},
      {order_time: "2011-01-03", set_aside_reason: base fluid of a prescription}]}
  - name: poe_and_the_tests_both_give_orders
    model: stg_ordermine__mimic_iv_other_orders
    given:
      - {input: "source('mimic_iv', 'poe')", rows: [{order_type: Cardiology, order_subtype: Echo}]}
      - {input: ref('stg_ordermine__mimic_iv_lab_orders'), rows: [{order_code: cbc}]}
    expect: {rows: [{category: imaging, order_code: cardiology-echo}, {category: lab, order_code: cbc}]}
  - name: the_tests_of_a_panel_are_one_order
    model: stg_ordermine__mimic_iv_lab_orders
    given:
      - {input: ref('stg_ordermine__mimic_iv_tests'), rows: [{panel: CBC, panel_code: cbc, test_code: "1", test_name: Hb},
          {panel: CBC, panel_code: cbc, test_code: "2", test_name: MCV}, {panel: Not ordered, test_code: "3", test_name: Hold}]}
    expect: {rows: [{order_code: cbc, order_name: CBC}]}
  - name: a_fluid_is_named_once_and_a_spare_tube_is_no_test
    model: stg_ordermine__mimic_iv_lab_items
    given:
      - {input: "source('mimic_iv', 'd_labitems')", rows: [{itemid: 1, label: "Sodium, Urine", fluid: Urine}, {itemid: 2, label: Pink Top Hold, fluid: Blood}]}
      - {input: ref('ordermine__mimic_iv_lab_panels'), rows: []}
    expect: {rows: [{test_name: "Sodium, Urine", is_bookkeeping: false}, {test_name: Pink Top Hold, is_bookkeeping: true}]}
