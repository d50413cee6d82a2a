# On the grid of "a", 21 to 32 round to 27, and 93 to 104 to 99. On that of 428, 96 to 107 round to 102.
unit_tests:
  - name: an_item_needs_enough_patients_and_a_parent_takes_its_childs_count
    model: ordermine__rounded_items
    overrides: &default_settings {macros: {given_setting: null}}
    given:
      - &no_names {input: ref('ordermine__replaced_names'), rows: []}
      - {input: ref('ordermine__gate_failures'), rows: []}
      - {input: ref('ordermine__model_items'), rows: [
          {model_name: m, item: a, patients: 11, n_item: 21}, {model_name: m, item: a.few, patients: 10, n_item: 50},
          {model_name: m, item: a.low, patients: 20, n_item: 20},
          {model_name: m, item: "admission_diagnosis:icd9/428", patients: 110, n_item: 110},
          {model_name: m, item: "admission_diagnosis:icd9/428.0", patients: 106, n_item: 106}]}
    expect: {rows: [{item: a, n_item: 27}, {item: "admission_diagnosis:icd9/428", n_item: 102},
      {item: "admission_diagnosis:icd9/428.0", n_item: 102}]}
  - name: a_pair_is_rounded_on_its_query_items_grid
    model: ordermine__rounded_pairs
    overrides: *default_settings
    given:
      - {input: ref('ordermine__rounded_items'), rows: [{model_key: 1, item_key: 1, counted_key: 2, grid: 3}]}
      - {input: ref('ordermine__pair_counts'), rows: [{model_key: 1, query_key: 2, order_key: 1, n_ab: 104, patients: 104},
          {model_key: 1, query_key: 2, order_key: 2, n_ab: 20, patients: 20}, {model_key: 1, query_key: 2, order_key: 3, n_ab: 50, patients: 10}]}
    expect: {rows: [{query_key: 1, order_key: 1, n_ab: 99}]}
  - name: ranks_follow_the_rounded_counts_and_then_the_keys
    model: ordermine__recommendations
    overrides: *default_settings
    given:
      - {input: ref('ordermine__peer_totals'), rows: []}
      - {input: ref('ordermine__rounded_items'), format: sql, rows: "select *, 1 as model_key, item_key as item_order, 'm' as model_name, 'c' as category,
          item as description, 'any-time' as comparator, 0 as grid, 100.0 as n_item, 1000.0 as n, 1000.0 as n_category, 100.0 as item_squares,
          1000.0 as squares, 1000.0 as category_squares from (values (1, 'q'), (2, 'w'), (3, 'x'), (4, 'y')) as t (item_key, item)"}
      - {input: ref('ordermine__rounded_pairs'), format: sql, rows: "select *, 1 as model_key, 1 as query_key, 50 as patients
          from (values (3, 28.0), (2, 28.0), (4, 100.0)) as t (order_key, n_ab)"}
    expect: {rows: [{order_item: "y", ppv_rank: 1, ppv: 1}, {order_item: w, ppv_rank: 2, ppv: 0.28}, {order_item: x, ppv_rank: 3, ppv: 0.28}]}
  - name: a_name_that_few_patients_had_gives_way
    model: ordermine__replaced_names
    overrides: *default_settings
    given:
      - {input: ref('ordermine__item_codes'), rows: [{category: lab_result, code: K/low, item: "lab_result:K/low"}]}
      - {input: ref('ordermine__order_set_items'), rows: [{item: "lab:listed"}]}
      - {input: ref('ordermine__guideline_votes'), rows: []}
      - {input: ref('ordermine__matched_decisions'), rows: []}
      - {input: ref('ordermine__merges'), format: sql, rows: "select 'lab:old' as old_item, 'lab:plain' as new_item"}
      - {input: ref('ordermine__row_tallies'), format: sql, rows: "select *, 'lab' as category, 'other_orders' as input_name from (values
          ('a', 'Typed'), ('a', 'Usual'), ('listed', 'Typed'), ('plain', 'Plain'), ('old', 'Typed')) as t (code, description)"}
      - {input: ref('ordermine__prepared_instances'), format: sql, rows: "select *, 'lab' as category, 'other_orders' as input_name,
          if(description = 'Typed', 0, n) as patient_id from range(11) as r (n),
          (values ('a', 'Typed'), ('a', 'Usual'), ('listed', 'Typed'), ('plain', 'Plain'), ('old', 'Typed')) as t (code, description)"}
      - {input: ref('ordermine__input_lab_results'), format: sql, rows: "select *, 'K' as test_code,
          if(patient_id = 0, 'For one', 'Potassium') as test_name from range(12) as r (patient_id)"}
    expect: {rows: [{item: "lab:a", description: Usual}, {item: "lab:listed", description: listed}, {item: "lab:plain", description: Plain},
      {item: "lab_result:K/low", description: Potassium (low)}]}
  - name: children_carry_the_weights_of_a_parent_that_is_little_more_than_they
    model: ordermine__weight_carriers
    overrides: *default_settings
    given:
      - {input: ref('ordermine__query_items'), format: sql, rows: "select *, 1 as model_position, 'p' as category from (values
          (1, 'p:icd9/1', 210), (2, 'p:icd9/1.0', 100), (3, 'p:icd9/1.1', 100), (4, 'p:icd9/2', 200), (5, 'p:icd9/2.0', 100))
          as t (item_id, item, weighted_patients)"}
    expect: {rows: [{item_id: 1, carrier_id: 2}, {item_id: 1, carrier_id: 3}, {item_id: 2, carrier_id: 2}, {item_id: 3, carrier_id: 3},
      {item_id: 4, carrier_id: 4}, {item_id: 5, carrier_id: 5}]}
  - name: a_code_repeats_a_child_that_is_a_step_below_it_at_most
    model: ordermine__repeating_subjects
    overrides: *default_settings
    given:
      - {input: ref('ordermine__subjects'), rows: [{item: "admission_diagnosis:icd9/428", admissions: 120},
          {item: "admission_diagnosis:icd9/428.3", admissions: 107}, {item: "admission_diagnosis:icd9/428.31", admissions: 90}]}
    expect: {rows: [{item: "admission_diagnosis:icd9/428.3"}]}
  - name: a_set_holds_what_its_rounded_counts_make_common
    model: ordermine__rounded_learned_sets
    overrides: *default_settings
    given:
      - *no_names
      - &no_repeats {input: ref('ordermine__repeating_subjects'), format: sql, rows: "select '' as item where false"}
      - {input: ref('ordermine__subjects'), rows: []}
      - {input: ref('ordermine__learned_sets'), rows: [
          {model_name: m, subject_item: a, order_item: all, order_category: lab, is_as_needed: false, weighted_patients: 100, weighted_patients_ordered: 97},
          {model_name: m, subject_item: a, order_item: low, order_category: lab, is_as_needed: false, weighted_patients: 100, weighted_patients_ordered: 20},
          {model_name: m, subject_item: a, order_item: habit, order_category: lab, is_as_needed: false, weighted_patients: 100, weighted_patients_ordered: 97,
            design_effect: 11}]}
    expect: {rows: [{order_item: all, weighted_patients: 99, rate: 1, is_prechecked: true},
      {order_item: habit, weighted_patients: 99, rate: 1, is_prechecked: false}]}
  - name: none_looks_like_a_few
    model: ordermine__published_order_set_usage
    overrides: *default_settings
    given:
      - *no_names
      - {input: ref('ordermine__order_set_usage'), rows: [{order_set_id: a, patients: 100, patients_ordered: 0, has_small_cell: true},
          {order_set_id: a, patients: 100, patients_ordered: 20, has_small_cell: false},
          {order_set_id: a, patients: 100, patients_ordered: 21, has_small_cell: false}]}
    expect: {rows: [{patients: 99, patients_ordered: null, has_small_cell: true}, {patients: 99, patients_ordered: null, has_small_cell: true},
      {patients: 99, patients_ordered: 27, has_small_cell: false}]}
  - name: a_trend_needs_a_period_with_a_figure
    model: ordermine__published_order_trends
    overrides: *default_settings
    given:
      - *no_names
      - *no_repeats
      - {input: ref('ordermine__order_trends'), rows: [{subject_item: a, order_item: x, patients: 100, patients_ordered: 20, has_small_cell: false},
          {subject_item: a, order_item: z, patients: 100, patients_ordered: 21, has_small_cell: false},
          {subject_item: a, order_item: z, patients: 32, patients_ordered: 30, has_small_cell: false}]}
    expect: {rows: [{order_item: z, patients_ordered: 27}]}
  - name: rows_set_aside_are_counted_only_if_many_patients_had_them
    model: ordermine__data_quality
    overrides: *default_settings
    given:
      - {input: ref('ordermine__row_counts'), rows: []}
      - {input: ref('ordermine__medication_coverage'), rows: []}
      - {input: ref('ordermine__feed_gaps'), rows: []}
      - {input: ref('ordermine__admission_feeds'), rows: []}
      - {input: ref('ordermine__source_span'), rows: [{is_date_shifted: false}]}
      - {input: ref('ordermine__feeds'), rows: [{category: lab, feed: lab, patients: 12}]}
      - {input: ref('ordermine__feed_days'), rows: [{category: lab, calendar_day: "2011-01-01", patients: 10},
          {category: lab, calendar_day: "2011-02-01", patients: 2}]}
      - {input: ref('ordermine__set_aside_reasons'), rows: [{reason: one, row_count: 37, patients: 1}, {reason: many, row_count: 37, patients: 30},
          {reason: no patient id, row_count: 37, patients: 0}]}
    expect: {rows: [{finding: one, row_count: null, is_fault: false, last_day: null}, {finding: many, row_count: 42, is_fault: false, last_day: null},
      {finding: no patient id, row_count: 42, is_fault: true, last_day: null}, {finding: lab, row_count: null, is_fault: false, last_day: "2011-01-01"}]}
  - name: one_late_patient_does_not_make_a_subject_recent
    model: ordermine__published_subjects
    overrides: *default_settings
    given:
      - *no_names
      - *no_repeats
      - {input: ref('ordermine__review_span'), rows: [{is_date_shifted: false}]}
      - {input: ref('ordermine__model_settings'), rows: [{model_key: 1}]}
      - {input: ref('ordermine__subjects'), rows: [{subject_key: 1, item: a}]}
      - {input: ref('ordermine__weighted_admissions'), format: sql, rows: "select *, encounter_key as patient_key, 'model' as scope,
          1 as scope_key, 1 as subject_key from range(100) as t (encounter_key)"}
      - {input: ref('ordermine__admissions'), format: sql, rows: "select *,
          if(encounter_key = 0, timestamp '2013-03-01', timestamp '2009-08-01') as arrival_time from range(100) as t (encounter_key)"}
    expect: {rows: [{admissions: 99, recent_period_start: "2009-07-01"}]}
  - name: a_group_is_a_choice_only_if_the_set_lists_two_of_it
    model: ordermine__published_order_set_details
    overrides: *default_settings
    given:
      - {input: ref('ordermine__order_set_usage'), rows: [{order_set_id: S, order_item: a}, {order_set_id: S, order_item: b}]}
      - {input: ref('ordermine__order_set_review'), rows: []}
      - {input: ref('ordermine__order_set_decisions'), rows: []}
      - {input: ref('ordermine__order_set_rates'), rows: []}
      - {input: ref('ordermine__entries'), rows: []}
      - {input: ref('ordermine__usual_orders'), rows: []}
      - {input: ref('ordermine__order_groups'), rows: [{order_item: a, group_item: narrow, group_level: 2},
          {order_item: a, group_item: broad, group_level: 1}, {order_item: b, group_item: broad, group_level: 1}]}
    expect: {rows: [{order_item: a, group_item: broad}, {order_item: b, group_item: broad}]}
  - name: many_admissions_of_few_patients_give_no_share_that_met_a_guideline
    model: ordermine__published_guideline_checks
    overrides: *default_settings
    given:
      - *no_names
      - {input: ref('ordermine__guideline_checks'), rows: [
          {diagnosis_item: a, order_item: x, patients: 100, patients_met: 100, has_small_cell_met: true},
          {diagnosis_item: a, order_item: z, patients: 100, patients_met: 100, has_small_cell_met: false}]}
    expect: {rows: [{order_item: x, rate_met: null}, {order_item: z, rate_met: 1}]}
