unit_tests:
  - name: the_review_looks_back_730_days_unless_dates_are_shifted
    model: ordermine__review_span
    overrides: &default_settings {macros: {given_setting: null}}
    given:
      - {input: ref('ordermine__build_info'), rows: [{first_time: "2011-01-01", last_time: "2014-01-01", is_date_shifted: false},
          {first_time: "2011-01-01", last_time: "2014-01-01", is_date_shifted: true}]}
    expect: {rows: [{review_from: "2012-01-02", model_name: last 730 days}, {review_from: "2011-01-01", model_name: all time}]}
  - name: a_version_ends_just_before_its_valid_to
    model: ordermine__current_set_items
    given:
      - {input: ref('ordermine__source_span'), rows: [{last_time: "2011-01-05"}]}
      - {input: ref('ordermine__order_set_items'), rows: [{order_set_id: S, item: old, valid_to: "2011-01-05"},
          {order_set_id: S, item: new, valid_from: "2011-01-05"}]}
    expect: {rows: [{item: new, revised_time: "2011-01-05"}]}
  - name: ending_an_item_starts_a_version
    model: ordermine__current_set_items
    given:
      - &source_span {input: ref('ordermine__source_span'), rows: [{last_time: "2014-01-01"}]}
      - {input: ref('ordermine__order_set_items'), rows: [{order_set_id: S, item: a, valid_from: "2011-01-01"},
          {order_set_id: S, item: b, valid_to: "2012-01-01"}, {order_set_id: S, item: c, valid_from: "2015-01-01"}]}
    expect: {rows: [{item: a, revised_time: "2012-01-01"}]}
  - name: the_majoritys_votes_are_advice_and_a_split_is_unresolved
    model: ordermine__guideline_advice
    given:
      - {input: ref('ordermine__guideline_votes'), rows: [{direction: for, adjudicated: for}, {direction: against, adjudicated: for},
          {direction: against, adjudicated: unresolved}]}
    expect: {rows: [{direction: for}, {direction: unresolved}]}
  - name: a_decision_names_one_set_and_order_or_has_a_problem
    model: ordermine__matched_decisions
    given:
      - {input: ref('ordermine__merges'), format: sql, rows: "select 'lab:was' as old_item, 'lab:a' as new_item"}
      - {input: ref('ordermine__order_set_items'), rows: [{order_set_id: S, order_set_name: Sepsis, item: "lab:a"}]}
      - {input: ref('ordermine__entries'), rows: [{listed_item: "lab:a", description: Lactate, is_group: false},
          {listed_item: "medication:v/iv", description: V (IV), is_group: false},
          {listed_item: "medication:v/oral", description: V (oral), is_group: false}]}
      - {input: "source('reference', 'review_decisions')", rows: [
          {order_set_id: sepsis, decision: remove, item: LACTATE, outcome: rejected, decided_on: "2012-02-01"},
          {order_set_id: s, decision: remove, item: "lab:was", outcome: accepted},
          {order_set_id: S, decision: add, item: v, outcome: accepted, decided_on: "2012-01-01"},
          {order_set_id: S, decision: add, item: "lab:a"}]}
    expect: {rows: [{position: 2, order_set_id: S, order_item: "lab:a", problem: null},
      {position: 3, order_set_id: S, order_item: "lab:a", problem: null},
      {position: 1, order_set_id: S, order_item: v, problem: several orders have that name}]}
  - name: the_latest_decision_stands_and_is_applied_with_the_version_that_has_it
    model: ordermine__decision_states
    given:
      - *source_span
      - {input: ref('ordermine__order_set_items'), rows: [{order_set_id: S, item: a, valid_to: "2012-01-01"},
          {order_set_id: S, item: b, valid_from: "2012-01-01", valid_to: "2012-12-31"}, {order_set_id: S, item: b, valid_from: "2013-01-01"}]}
      - {input: ref('ordermine__matched_decisions'), format: sql, rows: "select *, 'S' as order_set_id, null as problem, null::date as decided_on
          from (values (1, 'add', 'a', 'accepted'), (2, 'remove', 'a', 'accepted'), (3, 'add', 'b', 'rejected'), (4, 'add', 'b', 'accepted'),
          (5, 'pre-check', 'b', 'accepted')) as t (position, decision, order_item, outcome)"}
    expect: {rows: [{position: 1, is_latest: false, applied_time: null}, {position: 2, is_latest: true, applied_time: "2012-01-01"},
      {position: 3, is_latest: false, applied_time: null}, {position: 4, is_latest: true, applied_time: "2012-01-01"},
      {position: 5, is_latest: true, applied_time: null}]}
  - name: an_applied_change_has_a_span_on_each_side
    model: ordermine__order_set_spans
    overrides: *default_settings
    given:
      - &review_span {input: ref('ordermine__review_span'), rows: [{review_from: "2011-01-01", last_time: "2011-01-31", is_date_shifted: false}]}
      - &current_set_items {input: ref('ordermine__current_set_items'), rows: [{order_set_id: S, item: "lab:a", is_prechecked: true}]}
      - {input: ref('ordermine__decision_states'), rows: [{order_set_id: S, order_item: "lab:a", applied_time: "2011-01-10"}]}
    expect: {rows: [{side: current, from_time: "2011-01-01", until_time: "2011-01-31"},
      {side: before, from_time: "2009-01-10", until_time: "2011-01-10"}, {side: after, from_time: "2011-01-10", until_time: "2011-01-31"}]}
  - name: an_occasion_is_a_first_use_that_has_had_its_day
    model: ordermine__order_set_occasions
    given:
      - &spans {input: ref('ordermine__order_set_spans'), rows: [
          {span_key: 1, order_set_id: S, side: current, item: "lab:a", from_time: "2011-01-01", until_time: "2011-01-31"}]}
      - {input: ref('ordermine__admissions'), rows: []}
      - {input: ref('ordermine__order_set_uses'), rows: [{order_set_id: S, patient_key: 1, item_time: "2011-01-02"},
          {order_set_id: S, patient_key: 1, item_time: "2011-01-09"}, {order_set_id: S, patient_key: 2, item_time: "2011-01-30 01:00:00"}]}
      - {input: ref('ordermine__detailed_orders'), rows: [{order_set_id: S, patient_key: 3, item_time: "2011-01-03", is_as_needed: true}]}
    expect: {rows: [{patient_key: 1, use_time: "2011-01-02"}, {patient_key: 3, use_time: "2011-01-03"}]}
  - name: an_order_counts_within_a_day_of_the_use
    model: ordermine__order_set_orders
    given:
      - &item_catalog {input: ref('ordermine__item_catalog'), rows: [{item_key: 1, item: "lab:a", category: lab}]}
      - &occasions {input: ref('ordermine__order_set_occasions'), format: sql, rows: "select *, 1 as span_key, null::int as encounter_key,
          timestamp '2011-01-01' as use_time from range(30) as t (patient_key)"}
      - {input: ref('ordermine__detailed_orders'), rows: []}
      - {input: ref('ordermine__instances'), rows: [{patient_key: 1, item_key: 1, item_time: "2011-01-02"},
          {patient_key: 2, item_key: 1, item_time: "2011-01-02 00:00:01"}, {patient_key: 3, item_key: 1, item_time: "2010-12-31"}]}
    expect: {rows: [{patient_key: 1}, {patient_key: 3}]}
  - name: a_rate_is_of_the_spans_patients
    model: ordermine__order_set_rates
    overrides: *default_settings
    given:
      - *spans
      - *occasions
      - {input: ref('ordermine__order_set_orders'), format: sql, rows: "select *, 1 as span_key, 'lab:a' as item, false as is_as_needed
          from range(15) as t (patient_key)"}
      - {input: ref('ordermine__entries'), rows: []}
      - {input: ref('ordermine__admission_feeds'), rows: []}
      - {input: ref('ordermine__admission_clusters'), rows: []}
      - &no_correlations {input: ref('ordermine__correlations'), rows: []}
      - {input: ref('ordermine__order_groups'), rows: []}
    expect: {rows: [{total: 30, patients_ordered: 15, rate: 0.5}]}
  - name: an_entry_that_the_source_lacks_says_so
    model: ordermine__guideline_checks
    given:
      - *review_span
      - *item_catalog
      - {input: ref('ordermine__guideline_advice'), format: sql, rows: "select 'd' as diagnosis_item, 'lab:a' as order_item, 'for' as direction,
          null as guideline_source"}
      - {input: ref('ordermine__entries'), rows: []}
      - {input: ref('ordermine__first_day_rates'), rows: []}
      - {input: ref('ordermine__first_day_orders'), rows: []}
      - {input: ref('ordermine__weighted_admissions'), rows: []}
    expect: {rows: [{finding: diagnosis not in the source}]}
  - name: a_suggestion_needs_evidence_and_a_removal_replaces_an_uncheck
    model: ordermine__order_set_review
    overrides: *default_settings
    given:
      - *review_span
      - *current_set_items
      - {input: ref('ordermine__order_set_uses'), rows: []}
      - {input: ref('ordermine__detailed_orders'), rows: []}
      - {input: ref('ordermine__decision_states'), rows: [{order_set_id: S, decision: add, order_item: rejected, outcome: rejected, is_latest: true},
          {order_set_id: S, decision: add, order_item: common, outcome: deferred, is_latest: true}]}
      - {input: ref('ordermine__order_set_rates'), format: sql, rows: "select *, 'S' as order_set_id, 'current' as side, 100 as total, patients_ordered as ordered,
          false as is_as_needed, false as is_in_common_group, false as has_small_cell,
          null as rate, null as rate_lower, null as rate_upper, null as design_effect, null as order_description, null as order_category
          from (values ('lab:a', 0, 1, null), ('common', 50, 1, null), ('borderline', 22, 1, null), ('rejected', 50, 1, null),
          ('a habit', 50, 30, null), ('of few clinicians', 50, 2, 1)) as t (order_item, patients_ordered, inflation, degrees)"}
    expect: {rows: [{order_item: "lab:a", decision: remove, status: open}, {order_item: common, decision: add, status: deferred}]}
  - name: an_item_without_a_rate_is_still_listed
    model: ordermine__order_set_usage
    given:
      - *review_span
      - *item_catalog
      - *current_set_items
      - {input: ref('ordermine__order_set_rates'), rows: []}
    expect: {rows: [{order_item: "lab:a", rate: null, has_small_cell: true}]}
  - name: a_large_rise_between_neighbouring_periods_is_an_alert
    model: ordermine__drift_alerts
    overrides: *default_settings
    given:
      - *review_span
      - &period_rates {input: ref('ordermine__first_day_rates'), rows: [
          {scope: period, scope_key: 1, subject: d, subject_category: problem, order_item: a, total: 100, ordered: 10, patients_ordered: 10, rate: 0.1,
            has_small_cell: true},
          {scope: period, scope_key: 2, subject: d, subject_category: problem, order_item: a, total: 100, ordered: 80, patients_ordered: 80, rate: 0.8,
            has_small_cell: false}]}
      - {input: ref('ordermine__order_groups'), rows: []}
      - {input: ref('ordermine__period_changes'), rows: [{subject: d, period: 2, order_item: a, shift: 0.7, most_patients_ordered: 80, p_value: 0.001}]}
    expect: {rows: [{change: rose}]}
  - name: only_neighbouring_periods_are_compared_and_no_move_is_no_evidence
    model: ordermine__period_changes
    overrides: *default_settings
    given:
      - *no_correlations
      - &no_clusters {input: ref('ordermine__cluster_weights'), rows: []}
      - {input: ref('ordermine__first_day_rates'), format: sql, rows: "select *, scope_key as group_key, 'period' as scope, 'd' as subject,
          'problem' as subject_category, 1 as entry_key, 'a' as order_item, 'a' as order_description, 'lab' as order_category, 100e0 as total,
          50 as ordered, 50 as patients_ordered, 0.5 as rate from (values (1), (2), (4)) as t (scope_key)"}
    expect: {rows: [{period: 2, shift: 0, p_value: 1}]}
  - name: a_trend_keeps_its_small_periods
    model: ordermine__order_trends
    overrides: *default_settings
    given:
      - *review_span
      - *period_rates
    expect: {rows: [{rate: 0.1, has_small_cell: true}, {rate: 0.8, has_small_cell: false}]}
  - name: a_rate_is_a_weighted_share_of_the_admissions_with_its_categorys_feed
    model: ordermine__first_day_rates
    overrides: *default_settings
    given:
      - *no_correlations
      - *no_clusters
      - {input: ref('ordermine__subjects'), rows: [{subject_key: 9}]}
      - {input: ref('ordermine__guideline_votes'), rows: []}
      - {input: ref('ordermine__entries'), rows: [{entry_key: 1, category: lab, is_candidate: true, is_first_member: true},
          {entry_key: 2, category: imaging, is_candidate: true, is_first_member: true}]}
      - {input: ref('ordermine__first_day_totals'), rows: [
          {group_key: 1, scope: model, subject_key: 9, category: lab, admissions: 40, patients: 40, weight: 32, weight_scale: 0.125},
          {group_key: 1, scope: model, subject_key: 9, category: imaging, admissions: 22, patients: 22, weight: 16, weight_scale: 0.125}]}
      - {input: ref('ordermine__first_day_counts'), rows: [{group_key: 1, entry_key: 1, fixed_weight: 64, patients_ordered: 11},
          {group_key: 1, entry_key: 2, fixed_weight: 64, patients_ordered: 10}]}
    expect: {rows: [{entry_key: 1, rate: 0.25, has_small_cell: false}, {entry_key: 2, rate: 0.5, has_small_cell: true}]}
  - name: a_subject_whose_sites_lack_the_drugs_has_no_rates
    model: ordermine__first_day_rates
    overrides: *default_settings
    given:
      - *no_correlations
      - *no_clusters
      - {input: ref('ordermine__subjects'), rows: [{subject_key: 1}, {subject_key: 2}]}
      - {input: ref('ordermine__guideline_votes'), rows: []}
      - {input: ref('ordermine__entries'), rows: [{entry_key: 1, category: lab, is_candidate: true, is_first_member: true}]}
      - {input: ref('ordermine__first_day_totals'), format: sql, rows: "select *, group_key as subject_key, 'model' as scope, 1 as scope_key,
          patients as admissions, patients as weight, patients as squares, 1 as weight_scale from (values
          (1, 'lab', 40), (1, 'medication', 22), (2, 'lab', 40), (2, 'medication', 21)) as t (group_key, category, patients)"}
      - {input: ref('ordermine__first_day_counts'), rows: [{group_key: 1, entry_key: 1, patients_ordered: 20},
          {group_key: 2, entry_key: 1, patients_ordered: 20}]}
    expect: {rows: [{subject_key: 1}]}
  - name: a_group_can_be_common_when_none_of_its_members_is
    model: ordermine__learned_entries
    overrides: *default_settings
    given:
      - {input: ref('ordermine__entries'), format: sql, rows: "select *, false as is_as_needed from (values (1, 'a', 'a', 3), (2, 'rare', 'rare', 3),
          (3, 'alone', 'alone', 3), (4, 'group:g', 'a', 2), (4, 'group:g', 'rare', 2)) as t (entry_key, order_item, member_item, level)"}
      - {input: ref('ordermine__first_day_rates'), format: sql, rows: "select *, 'model' as scope, 1 as group_key, 9 as subject_key, 11 as patients_ordered
          from (values (1, 'a', 0.16), (2, 'rare', 0.04), (3, 'alone', 0.19), (4, 'group:g', 0.2)) as t (entry_key, order_item, rate)"}
    expect: {rows: [{order_item: "group:g", group_item: null}, {order_item: a, group_item: "group:g"}]}
  - name: the_usual_dose_is_the_commonest_first_one_however_it_is_spelled
    model: ordermine__usual_orders
    overrides: &one_batch {macros: {given_setting: null, entry_batches: ["true"]}}
    given:
      - {input: ref('ordermine__order_set_orders'), rows: []}
      - {input: ref('ordermine__learned_entries'), rows: [{group_key: 1, entry_key: 1}]}
      - {input: ref('ordermine__drug_phrases'), rows: []}
      - {input: ref('ordermine__entries'), rows: [{entry_key: 1, listed_item: "medication:a/iv", category: medication, is_group: false, is_as_needed: false}]}
      - {input: ref('ordermine__first_day_counts'), rows: [{group_key: 1, entry_key: 1, fixed_weight: 44, median_hours: 2, patients_ordered: 44}]}
      - {input: ref('ordermine__weighted_admissions'), format: sql, rows: "select *, encounter_key as patient_key, 1 as group_key, 1 as admission_bit,
          1 as group_mask, 1 as fixed_weight, false as without_order_sets, 'model' as scope from range(44) as t (encounter_key)"}
      - {input: ref('ordermine__first_day_orders'), format: sql, rows: "select *, 1 as entry_key, timestamp '2011-01-01 02:00:00' as first_time,
          true as is_outside_sets, encounter_key as patient_key, 1 as admission_bit from range(44) as t (encounter_key)"}
      - {input: ref('ordermine__detailed_orders'), format: sql, rows: "select patient_key, timestamp '2011-01-01' + to_hours(hour) as item_time,
          case when hour = 2 then ['1,000 mg', '1 GM', '1g', '2 g'][patient_key % 4 + 1] else '0.5 g' end as dose, 'Q8H' as frequency,
          'medication:a/iv' as item, false as is_as_needed from range(44) as p (patient_key), range(2, 4) as h (hour)"}
    expect: {rows: [{usual_dose: 1 g, dose_share: 0.75, usual_route: iv, usual_frequency: every 8 h, median_hours: 2}]}
  - name: what_a_bag_holds_is_no_dose
    model: ordermine__usual_orders
    overrides: *one_batch
    given:
      - {input: ref('ordermine__order_set_orders'), rows: []}
      - {input: ref('ordermine__learned_entries'), format: sql, rows: "select *, 1 as group_key from range(4) as t (entry_key)"}
      - {input: ref('ordermine__drug_phrases'), rows: [{kind: diluent, ingredients: "3"}]}
      - {input: ref('ordermine__entries'), format: sql, rows: "select *, concat('medication:', entry_key, '/iv') as listed_item,
          'medication' as category, false as is_group, false as is_as_needed from range(4) as t (entry_key)"}
      - {input: ref('ordermine__first_day_counts'), format: sql, rows: "select *, 1 as group_key, 11 as fixed_weight, 0 as median_hours,
          11 as patients_ordered from range(4) as t (entry_key)"}
      - {input: ref('ordermine__weighted_admissions'), format: sql, rows: "select *, encounter_key as patient_key, 1 as group_key, 1 as admission_bit,
          1 as group_mask, 1 as fixed_weight, false as without_order_sets, 'model' as scope from range(11) as t (encounter_key)"}
      - {input: ref('ordermine__first_day_orders'), format: sql, rows: "select *, timestamp '2011-01-01' as first_time, true as is_outside_sets,
          encounter_key as patient_key, 1 as admission_bit from range(11) as t (encounter_key), range(4) as e (entry_key)"}
      - {input: ref('ordermine__detailed_orders'), format: sql, rows: "select *, timestamp '2011-01-01' as item_time, false as is_as_needed,
          concat('medication:', drug, '/iv') as item from range(11) as p (patient_key), (values (0, '1000 mg', 'continuous'),
          (1, '5 mg/hr', 'continuous'), (2, '250 mL', 'once'), (3, '250 mL', 'once')) as d (drug, dose, frequency)"}
    expect: {rows: [{entry_key: 0, usual_dose: null}, {entry_key: 1, usual_dose: 5 mg/h}, {entry_key: 2, usual_dose: null},
      {entry_key: 3, usual_dose: 250 mL}]}
  - name: an_order_is_compared_with_all_other_admissions_and_prechecked_if_surely_above_60_percent
    model: ordermine__learned_sets
    overrides: *default_settings
    given:
      - *review_span
      - {input: ref('ordermine__model_settings'), rows: [{model_key: 1}]}
      - {input: ref('ordermine__subjects'), rows: [{subject_key: 9}]}
      - {input: ref('ordermine__entries'), rows: [{entry_key: 1, is_as_needed: false}, {entry_key: 2, is_as_needed: false}]}
      - {input: ref('ordermine__learned_entries'), format: sql, rows: "select *, 1 as scope_key, 1 as group_key, 9 as subject_key, 100 as total, 75 as ordered,
          75 as patients_ordered, 0.75 as rate, false as has_small_cell, null as subject, null as subject_description,
          null as subject_category, null as admissions, null as order_description, null as order_category, null as group_item, null as rate_upper,
          null as design_effect from (values (1, 'a', 0.61), (2, 'b', 0.6)) as t (entry_key, order_item, rate_lower)"}
      - {input: ref('ordermine__first_day_rates'), rows: [
          {scope: model, scope_key: 1, subject_key: 0, entry_key: 1, total: 400, ordered: 150, patients_ordered: 150},
          {scope: model, scope_key: 1, subject_key: 0, entry_key: 2, total: 400, ordered: 300, patients_ordered: 300}]}
      - {input: ref('ordermine__order_groups'), rows: []}
      - {input: ref('ordermine__combinations'), rows: []}
      - {input: ref('ordermine__usual_orders'), rows: []}
    expect: {rows: [{order_item: a, relative_risk: 3, is_routine: false, is_prechecked: true},
      {order_item: b, relative_risk: 1, is_routine: true, is_prechecked: false}]}
