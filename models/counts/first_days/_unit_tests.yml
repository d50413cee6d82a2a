unit_tests:
  - name: a_subject_needs_22_patients_and_a_parent_with_one_childs_admissions_repeats_it
    model: ordermine__subjects
    overrides: &default_settings {macros: {given_setting: null}}
    given:
      - {input: ref('ordermine__item_catalog'), rows: [{item_key: 1, item: "problem:icd9/428"}, {item_key: 2, item: "problem:icd9/428.0"},
          {item_key: 3, item: "problem:icd9/486"}]}
      - {input: ref('ordermine__admissions'), format: sql, rows: "select n as encounter_key, n % 22 as patient_key from range(23) as t (n)"}
      - {input: ref('ordermine__admission_subjects'), format: sql, rows: "select * from range(23) as a (encounter_key), range(1, 4) as s (item_key)
          where item_key < 3 or encounter_key <> 1"}
    expect: {rows: [{subject_key: 0, repeats_a_child: false}, {subject_key: 1, repeats_a_child: true}, {subject_key: 2, repeats_a_child: false}]}
  - name: an_order_given_as_needed_is_an_entry_apart_and_so_is_its_group
    model: ordermine__entries
    given:
      - &item_catalog {input: ref('ordermine__item_catalog'), rows: [{item_key: 1, item: "lab:a", category: lab}, {item_key: 2, item: "team:t", category: team}]}
      - {input: ref('ordermine__detailed_orders'), rows: [{item: "lab:a", is_as_needed: true}]}
      - {input: ref('ordermine__order_groups'), rows: [{group_item: "group:g", order_item: "lab:a", group_level: 2}]}
    expect: {rows: [{order_item: "lab:a", category: lab, is_group: false}, {order_item: "lab:a/prn", category: lab, is_group: false},
      {order_item: "group:g", category: lab, is_group: true}, {order_item: "group:g/prn", category: lab, is_group: true}]}
  - name: a_first_day_includes_both_its_ends_and_a_later_order_has_no_time
    model: ordermine__admission_orders
    given:
      - *item_catalog
      - &subjects {input: ref('ordermine__subjects'), rows: [{subject_key: 0, category: all}, {subject_key: 9, category: team}]}
      - {input: ref('ordermine__entries'), rows: [{entry_key: 1, listed_item: "lab:a", is_group: false, is_as_needed: false}]}
      - {input: ref('ordermine__detailed_orders'), rows: []}
      - {input: ref('ordermine__admissions'), format: sql, rows: "select n as encounter_key, n as patient_key, timestamp '2011-01-01 02:00:00' as first_day_from,
          timestamp '2011-01-02 08:00:00' as first_day_until, timestamp '2011-01-05' as last_time from range(1, 5) as t (n)"}
      - {input: ref('ordermine__instances'), rows: [{patient_key: 1, item_key: 1, item_time: "2011-01-01 01:59:59"},
          {patient_key: 2, item_key: 1, item_time: "2011-01-01 02:00:00"}, {patient_key: 3, item_key: 1, item_time: "2011-01-02 08:00:00"},
          {patient_key: 4, item_key: 1, item_time: "2011-01-02 08:00:01"}]}
    expect: {rows: [{encounter_key: 2, first_time: "2011-01-01 02:00:00"}, {encounter_key: 3, first_time: "2011-01-02 08:00:00"},
      {encounter_key: 4, first_time: null}]}
  - name: an_admission_has_its_sites_feeds_except_one_marked_missing
    model: ordermine__admission_feeds
    given:
      - {input: ref('ordermine__admissions'), rows: [{encounter_key: 1, site: A}, {encounter_key: 2, site: A}, {encounter_key: 3, site: B},
          {encounter_key: 4, site: A, patient_id: p, encounter_id: e},
          {encounter_key: 5, site: A, first_day_from: "2011-01-30", first_day_until: "2011-01-31"}]}
      - {input: ref('ordermine__feed_gaps'), rows: [{category: lab, first_day: "2011-02-01", last_day: "2011-02-09"}]}
      - {input: ref('ordermine__admission_orders'), rows: [{encounter_key: 1, entry_key: 1}]}
      - {input: ref('ordermine__entries'), rows: [{entry_key: 1, category: lab}]}
      - {input: ref('ordermine__input_encounter_attributes'), rows: [{patient_id: p, encounter_id: e, attribute: missing_feed, value: Lab}]}
    expect: {rows: [{encounter_key: 1, category: lab}, {encounter_key: 2, category: lab}]}
  - name: an_admission_counts_once_for_a_group_with_any_member
    model: ordermine__first_day_orders
    given:
      - {input: ref('ordermine__entries'), format: sql, rows: "select *, 'lab' as category, false as is_as_needed
          from (values (1, 'a'), (2, 'b'), (3, 'c'), (4, 'a'), (4, 'b'), (4, 'c')) as t (entry_key, member_item)"}
      - {input: ref('ordermine__admission_orders'), rows: [{encounter_key: 1, entry_key: 1, first_time: "2011-01-02"},
          {encounter_key: 1, entry_key: 2, first_time: "2011-01-01"}, {encounter_key: 1, entry_key: 3, first_time: null}]}
      - {input: ref('ordermine__admission_feeds'), rows: [{encounter_key: 1, patient_key: 1, category: lab}]}
    expect: {rows: [{entry_key: 1, first_time: "2011-01-02"}, {entry_key: 2, first_time: "2011-01-01"}, {entry_key: 4, first_time: "2011-01-01"}]}
  - name: an_admission_is_weighted_by_the_decay_at_its_arrival
    model: ordermine__weighted_admissions
    overrides: {macros: {given_setting: null, fixed_point_one: 8}}
    given:
      - *subjects
      - {input: ref('ordermine__admissions'), rows: [{encounter_key: 1, patient_key: 1, arrival_time: "1970-01-28", last_time: "1970-01-30"},
          {encounter_key: 2, patient_key: 1, arrival_time: "1970-01-29"}]}
      - {input: ref('ordermine__admission_subjects'), rows: [{encounter_key: 1, item_key: 9}]}
      - {input: ref('ordermine__model_settings'), rows: [{model_key: 1, predicts_outcomes: false, is_training_only: false, decay_window_days: 56,
          interval_days: 28, origin_us: 0, interval_us: 2419200000000, last_instant_us: 2505600000000}]}
      - {input: ref('ordermine__patient_split'), rows: [{patient_key: 1}]}
      - {input: ref('ordermine__source_span'), rows: [{is_date_shifted: true}]}
      - {input: ref('ordermine__guideline_votes'), rows: []}
    expect: {rows: [{subject_key: 0, encounter_key: 1, fixed_weight: 4}, {subject_key: 0, encounter_key: 2, fixed_weight: 8},
      {subject_key: 9, encounter_key: 1, fixed_weight: 4}]}
  - name: a_light_subjects_recent_admissions_also_count_without_decay
    model: ordermine__weighted_admissions
    overrides: {macros: {given_setting: null, fixed_point_one: 8}}
    given:
      - *subjects
      - {input: ref('ordermine__admissions'), rows: [{encounter_key: 1, patient_key: 1, arrival_time: "1970-01-28"},
          {encounter_key: 2, patient_key: 1, arrival_time: "1970-01-29"}]}
      - {input: ref('ordermine__admission_subjects'), rows: [{encounter_key: 1, item_key: 9}, {encounter_key: 2, item_key: 9}]}
      - {input: ref('ordermine__model_settings'), rows: [{model_key: 1, predicts_outcomes: false, is_training_only: false, decay_window_days: 56,
          interval_days: 28, origin_us: 0, interval_us: 2419200000000, last_instant_us: 2505600000000}]}
      - {input: ref('ordermine__patient_split'), rows: [{patient_key: 1}]}
      - {input: ref('ordermine__source_span'), rows: [{is_date_shifted: true, last_time: "1974-01-28"}]}
      - {input: ref('ordermine__guideline_votes'), rows: []}
    expect: {rows: [{scope_key: 1, fixed_weight: 4}, {scope_key: 1, fixed_weight: 4}, {scope_key: 1, fixed_weight: 8},
      {scope_key: 1, fixed_weight: 8}, {scope_key: -1, fixed_weight: 8}, {scope_key: -1, fixed_weight: 8}]}
  - name: an_admission_without_a_feed_is_left_out_of_that_denominator
    model: ordermine__first_day_totals
    given:
      - &one_patients_admissions {input: ref('ordermine__weighted_admissions'), rows: [
          {encounter_key: 1, admission_bit: 1, group_mask: 3, fixed_weight: 4, weight_scale: 0.125, without_order_sets: false},
          {encounter_key: 2, admission_bit: 2, group_mask: 3, fixed_weight: 8, weight_scale: 0.125, without_order_sets: false}]}
      - {input: ref('ordermine__admission_feeds'), rows: [{encounter_key: 1, category: lab, feed_mask: 3}, {encounter_key: 2, category: lab, feed_mask: 3},
          {encounter_key: 2, category: imaging, feed_mask: 2}]}
    expect: {rows: [{category: lab, admissions: 2, patients: 1, weight: 1.5}, {category: imaging, admissions: 1, patients: 1, weight: 1}]}
  - name: a_readmission_adds_its_weight_but_no_second_patient
    model: ordermine__first_day_counts
    overrides: &one_batch {macros: {entry_batches: ["true"]}}
    given:
      - *one_patients_admissions
      - {input: ref('ordermine__admissions'), rows: [{encounter_key: 1}, {encounter_key: 2}]}
      - {input: ref('ordermine__first_day_orders'), rows: [{entry_key: 1, encounter_key: 1, patient_key: 1, admission_bit: 1},
          {entry_key: 1, encounter_key: 2, patient_key: 1, admission_bit: 2}, {entry_key: 2, encounter_key: 2, patient_key: 1, admission_bit: 2}]}
    expect: {rows: [{entry_key: 1, fixed_weight: 12, patients_ordered: 1},
      {entry_key: 2, fixed_weight: 8, patients_ordered: 1}]}
  - name: the_median_hour_is_of_admissions_and_not_of_distinct_hours
    model: ordermine__first_day_counts
    overrides: *one_batch
    given:
      - {input: ref('ordermine__weighted_admissions'), format: sql, rows: "select *, 1 as group_key, 'model' as scope, 1 as admission_bit,
          1 as group_mask, 1 as fixed_weight, false as without_order_sets from range(5) as t (encounter_key)"}
      - {input: ref('ordermine__admissions'), format: sql, rows: "select *, timestamp '2011-01-01' as arrival_time from range(5) as t (encounter_key)"}
      - {input: ref('ordermine__first_day_orders'), format: sql, rows: "select *, encounter_key as patient_key, 1 as entry_key, 1 as admission_bit,
          true as is_outside_sets, timestamp '2011-01-01' + to_hours([1, 2, 9, 9, 9][encounter_key + 1]) as first_time from range(5) as t (encounter_key)"}
    expect: {rows: [{admissions_ordered: 5, patients_ordered: 5, median_hours: 9}]}
  - name: named_clinicians_are_sampled_clusters_and_a_few_sites_are_not
    model: ordermine__admission_clusters
    given:
      - &real_dates {input: ref('ordermine__source_span'), rows: [{is_date_shifted: false}]}
      - {input: ref('ordermine__admissions'), rows: [{site: A, clinician: x}, {site: B, clinician: z}, {site: B}]}
    expect: {rows: [{kind: clinician, cluster_name: x, is_sampled: true}, {kind: clinician, cluster_name: z, is_sampled: true},
      {kind: site, cluster_name: A, is_sampled: false}, {kind: site, cluster_name: B, is_sampled: false},
      {kind: site, cluster_name: B, is_sampled: false}]}
  - name: history_stands_in_for_one_clinician_at_one_site
    model: ordermine__admission_clusters
    given:
      - *real_dates
      - {input: ref('ordermine__admissions'), rows: [{site: A, clinician: x}]}
    expect: {rows: [{kind: history}]}
  - name: a_cluster_weighs_what_its_admissions_with_the_feed_do
    model: ordermine__cluster_weights
    overrides: {macros: {fixed_point_one: 8}}
    given:
      - *one_patients_admissions
      - {input: ref('ordermine__admission_feeds'), rows: [{encounter_key: 1, category: lab}, {encounter_key: 2, category: lab},
          {encounter_key: 1, category: imaging}]}
      - {input: ref('ordermine__admission_clusters'), rows: [{encounter_key: 1, is_sampled: true}, {encounter_key: 2, is_sampled: true}]}
    expect: {rows: [{category: lab, weight: 1.5}, {category: imaging, weight: 0.5}]}
  - name: clinicians_are_compared_only_within_a_quarter
    model: ordermine__cluster_variation
    given:
      - *real_dates
      - *subjects
      - {input: ref('ordermine__admission_subjects'), rows: []}
      - &one_entry {input: ref('ordermine__entries'), rows: [{entry_key: 1, category: lab, is_first_member: true}]}
      - {input: ref('ordermine__admissions'), format: sql, rows: "select n as encounter_key, '' as site,
          timestamp '2011-01-01' + to_years(n // 9) as arrival_time from range(12) as t (n)"}
      - {input: ref('ordermine__admission_clusters'), format: sql, rows: "select n as encounter_key, 'clinician' as kind, n // 3 as cluster_name
          from range(12) as t (n)"}
      - {input: ref('ordermine__admission_feeds'), format: sql, rows: "select *, 'lab' as category from range(12) as t (encounter_key)"}
      - {input: ref('ordermine__first_day_orders'), rows: [{encounter_key: 0, entry_key: 1}, {encounter_key: 1, entry_key: 1},
          {encounter_key: 2, entry_key: 1}, {encounter_key: 9, entry_key: 1}]}
    expect: {rows: [{is_one_diagnosis: true, excess: 4.5, exposure: 3.375}, {is_one_diagnosis: false, excess: 4.5, exposure: 3.375}]}
  - name: a_change_of_practice_is_no_part_of_the_usual_variation
    model: ordermine__period_variation
    given:
      - *subjects
      - *one_entry
      - {input: ref('ordermine__admission_clusters'), rows: [{kind: history}]}
      - {input: ref('ordermine__first_day_totals'), format: sql, rows: "select n as group_key, n as scope_key, 'period' as scope, 0 as subject_key,
          'lab' as category, 101 as admissions from range(3) as t (n)"}
      - {input: ref('ordermine__first_day_counts'), rows: [{group_key: 0, entry_key: 1, admissions_ordered: 50},
          {group_key: 1, entry_key: 1, admissions_ordered: 50}]}
    expect: {rows: [{excess: -100, exposure: 10000}]}
  - name: an_exact_correlation_stands_and_an_order_without_one_takes_the_typical_one
    model: ordermine__correlations
    given:
      - {input: ref('ordermine__entries'), format: sql, rows: "select *, true as is_first_member from range(3) as t (entry_key)"}
      - {input: ref('ordermine__period_variation'), rows: []}
      - {input: ref('ordermine__cluster_variation'), format: sql, rows: "select n as entry_key, 'site' as kind, true as is_one_diagnosis,
          n / 2 as excess, 1 as exposure, 1e-24 as excess_variance, 1e24 as degrees from range(2) as t (n)"}
    expect: {rows: [{entry_key: 0, correlation: 0}, {entry_key: 1, correlation: 0.5}, {entry_key: 2, correlation: 0.25}]}
