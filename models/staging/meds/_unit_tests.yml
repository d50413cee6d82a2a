unit_tests:
  - name: the_longest_prefix_decides_unless_the_user_has_a_rule
    model: stg_ordermine__meds_codes
    given:
      - {input: "source('reference', 'meds_prefixes')", rows: [{prefix: B, category: team}]}
      - {input: ref('ordermine__meds_prefixes'), rows: [{prefix: A/, category: lab}, {prefix: "A/?/", category: ignore}, {prefix: B/long, category: ignore}]}
      - {input: "source('meds', 'data')", rows: [{code: A/xy}, {code: A/1/x}, {code: B/long}, {code: C}]}
      - {input: "source('meds', 'codes')", rows: []}
    expect: {rows: [{code: A/xy, category: lab}, {code: A/1/x, category: ignore}, {code: B/long, category: team}, {code: C, category: null}]}
  - name: procedures_that_share_a_description_show_their_codes
    model: stg_ordermine__meds_codes
    given:
      - {input: "source('reference', 'meds_prefixes')", rows: []}
      - {input: ref('ordermine__meds_prefixes'), rows: []}
      - {input: "source('meds', 'data')", rows: [{code: PROCEDURE//START//1}, {code: PROCEDURE//START//3}]}
      - {input: "source('meds', 'codes')", rows: [{code: PROCEDURE//START//1, description: Line}, {code: PROCEDURE//START//2, description: Line},
          {code: PROCEDURE//START//3, description: Drain}, {code: PROCEDURE//END//3, description: Drain}]}
    expect: {rows: [{description: Line (1)}, {description: Drain}]}
  - name: an_admission_continues_an_emergency_visit_for_two_days
    model: stg_ordermine__meds_encounters
    given:
      - &meds_codes {input: ref('stg_ordermine__meds_codes'), rows: [{code: in, category: arrival, is_event: false}, {code: out, category: discharge, is_event: false},
          {code: dx, category: discharge_diagnosis, is_event: true}, {code: f, category: sex, is_event: false, name: female}]}
      - {input: "source('meds', 'data')", rows: [{subject_id: p, time: "2011-01-01", code: in}, {subject_id: p, time: "2011-01-03", code: in},
          {subject_id: p, time: "2011-01-04", code: out}, {subject_id: p, time: "2011-01-05", code: in}]}
    expect: {rows: [{arrival_time: "2011-01-01", discharge_time: "2011-01-04"}, {arrival_time: "2011-01-05", discharge_time: null}]}
  - name: a_discharge_with_a_date_alone_closes_the_open_stay_or_else_that_days
    model: stg_ordermine__meds_encounters
    given:
      - *meds_codes
      - {input: "source('meds', 'data')", rows: [{subject_id: p, time: "2011-01-01", code: in}, {subject_id: p, time: "2011-01-05", code: out},
          {subject_id: p, time: "2011-01-05 20:00:00", code: in}, {subject_id: p, time: "2011-01-09", code: out},
          {subject_id: p, time: "2011-06-01 08:00:00", code: in}, {subject_id: p, time: "2011-06-01", code: out}]}
    expect: {rows: [{arrival_time: "2011-01-01", discharge_time: "2011-01-05"}, {arrival_time: "2011-01-05 20:00:00", discharge_time: "2011-01-09"},
      {arrival_time: "2011-06-01 08:00:00", discharge_time: "2011-06-01 23:59:59"}]}
  - name: a_visit_keeps_its_own_end_even_on_the_day_of_its_start
    model: stg_ordermine__meds_encounters
    given:
      - *meds_codes
      - {input: "source('meds', 'data')", rows: [{subject_id: p, code: in, time: "2011-01-01", end_time: "2011-01-02"},
          {subject_id: p, code: in, time: "2011-01-01", end_time: "2011-01-05"}, {subject_id: p, code: in, time: "2011-01-05", end_time: "2011-01-05"}]}
    expect: {rows: [{arrival_time: "2011-01-01", discharge_time: "2011-01-05"}, {arrival_time: "2011-01-05", discharge_time: "2011-01-05 23:59:59"}]}
  - name: a_stay_with_no_discharge_is_coded_at_its_last_row
    model: stg_ordermine__meds_stays
    given:
      - *meds_codes
      - {input: ref('stg_ordermine__meds_encounters'), rows: [{patient_id: p, encounter_id: open, arrival_time: "2011-01-01"},
          {patient_id: p, encounter_id: closed, arrival_time: "2011-02-01", discharge_time: "2011-02-04"}]}
      - {input: "source('meds', 'data')", rows: [{subject_id: p, time: "2011-01-01", code: dx}, {subject_id: p, time: "2011-01-03", code: dx},
          {subject_id: p, time: "2011-01-20", code: f}, {subject_id: p, time: "2011-02-02", code: dx}]}
    expect: {rows: [{encounter_id: open, coded_time: "2011-01-03 23:59:59"}, {encounter_id: closed, coded_time: "2011-02-04"}]}
  - name: a_discharge_code_is_coded_when_its_stay_ends
    model: stg_ordermine__meds_events
    given:
      - *meds_codes
      - {input: ref('stg_ordermine__meds_stays'), rows: [{patient_id: p, encounter_id: e, arrival_time: "2011-01-01", discharge_time: "2011-01-04",
          coded_time: "2011-01-04", next_arrival_time: "2012-01-01"}]}
      - {input: "source('meds', 'data')", rows: [{subject_id: p, time: "2011-01-01", code: in}, {subject_id: p, time: "2011-01-02", code: dx},
          {subject_id: p, time: "2011-01-05", code: dx}]}
    expect: {rows: [{encounter_id: e, coded_time: "2011-01-04"}, {encounter_id: null, coded_time: null}]}
  - name: a_row_that_is_no_event_needs_a_rule_and_only_a_trait_may_lack_a_time
    model: stg_ordermine__meds_other_rows
    given:
      - *meds_codes
      - {input: "source('meds', 'data')", rows: [{code: dx}, {code: f}, {code: in}, {code: new}]}
    expect: {rows: [{code: f, set_aside_reason: null}, {code: in, set_aside_reason: no time}, {code: new, set_aside_reason: no rule for its prefix}]}
  - name: a_patient_without_traits_is_still_listed
    model: stg_ordermine__meds_patients
    given:
      - *meds_codes
      - {input: "source('meds', 'data')", rows: [{subject_id: p, code: f}, {subject_id: p, code: in}, {subject_id: q, code: in}]}
    expect: {rows: [{patient_id: p, sex: female}, {patient_id: q, sex: null}]}
  - name: an_icd_discharge_code_is_a_problem_from_the_discharge
    model: stg_ordermine__meds_diagnoses
    given:
      - &meds_events {input: ref('stg_ordermine__meds_events'), rows: [
          {category: discharge_diagnosis, name: a, icd_version: 9, event_time: "2011-01-01", coded_time: "2011-01-04"},
          {category: discharge_diagnosis, name: b, event_time: "2011-01-01", coded_time: "2011-01-05 10:00:00"}]}
    expect: {rows: [{diagnosis_type: problem, diagnosis_time: "2011-01-04"}]}
  - name: any_other_discharge_code_is_an_item_from_the_discharge
    model: stg_ordermine__meds_items
    given: [*meds_events]
    expect: {rows: [{category: problem, code: b, item_time: "2011-01-05 10:00:00"}]}
  - name: text_is_a_flag_only_without_a_number
    model: stg_ordermine__meds_lab_results
    given:
      - {input: ref('stg_ordermine__meds_events'), rows: [{category: lab_result, numeric_value: 1, text_value: high}, {category: lab_result, text_value: low}]}
    expect: {rows: [{value: 1, flag: null}, {value: null, flag: low}]}
  - name: a_procedure_is_sorted_by_its_name
    model: stg_ordermine__meds_other_orders
    given:
      - {input: ref('stg_ordermine__meds_events'), rows: [{category: procedure, name: Head CT}, {category: nursing, name: CT prep},
          {category: team, name: ICU}]}
    expect: {rows: [{category: imaging}, {category: nursing}]}
