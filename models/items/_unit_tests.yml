unit_tests:
  - name: diagnoses_roll_up_within_their_own_version
    model: ordermine__diagnosis_ancestors
    given:
      - input: ref('ordermine__input_diagnoses')
        rows:
          - {icd_version: 9, icd_code: E849.0}
          - {icd_version: 9, icd_code: v5811}
          - {icd_version: 9, icd_code: "38.9"}
          - {icd_version: 10, icd_code: E119}
          - {icd_version: 10, icd_code: W19.XXXA}
          - {icd_version: 9, icd_code: J18.9}
      - input: ref('ordermine__diagnosis_names')
        format: sql
        rows: select 9 as icd_version, 'V58' as bare_code, 'Aftercare' as description
    expect:
      rows:
        - {code: icd9/E849.0, description: ICD-9 E849.0}
        - {code: icd9/E849, description: ICD-9 E849}
        - {code: icd9/V58.11, description: ICD-9 V58.11}
        - {code: icd9/V58.1, description: ICD-9 V58.1}
        - {code: icd9/V58, description: Aftercare}
        - {code: icd9/038.9, description: ICD-9 038.9}
        - {code: icd9/038, description: ICD-9 038}
        - {code: icd10/E11.9, description: ICD-10 E11.9}
        - {code: icd10/E11, description: ICD-10 E11}
        - {code: icd10/W19.XXXA, description: ICD-10 W19.XXXA}
        - {code: icd10/W19, description: ICD-10 W19}
  - name: an_unflagged_test_is_binned_at_two_standard_deviations
    model: ordermine__lab_bins
    given:
      - input: ref('ordermine__input_lab_results')
        rows:
          - {test_code: CRP, value: 1}
          - {test_code: CRP, value: 3}
          - {test_code: CRP, value: 5}
          - {test_code: K, value: 7, flag: HH}
    expect:
      rows:
        - {test_code: CRP, flag_bin: null, low_limit: -1, high_limit: 7}
        - {test_code: K, flag_bin: high, low_limit: null, high_limit: null}
  - name: only_a_flag_beside_a_number_makes_silence_mean_normal
    model: ordermine__lab_bins
    given:
      - {input: ref('ordermine__input_lab_results'), rows: [{test_code: GLU, flag: HI}, {test_code: GLU, value: 600},
          {test_code: K, value: 7, flag: HI}, {test_code: K, value: 4}]}
    expect: {rows: [{test_code: GLU, flag: HI, is_normal_by_silence: false}, {test_code: GLU, flag: null, is_normal_by_silence: false},
      {test_code: K, flag: HI, is_normal_by_silence: false}, {test_code: K, flag: null, is_normal_by_silence: true}]}
  - name: the_users_name_beats_the_sources_and_the_cms_list
    model: ordermine__diagnosis_names
    given:
      - {input: "source('reference', 'diagnosis_names')", rows: [{icd_version: 9, icd_code: "38.9", description: Mine}]}
      - {input: ref('ordermine__input_diagnosis_names'), rows: [{icd_version: 9, icd_code: "0389", description: Its}]}
      - {input: "source('reference', 'icd9_descriptions')", rows: [{line: "0389 CMS"}, {line: "486 Pneumonia"}]}
      - {input: "source('reference', 'icd9_tabular')", rows: []}
      - {input: "source('reference', 'icd10_order')", rows: []}
      - {input: ref('ordermine__diagnosis_categories'), rows: [{icd_version: 9, icd_code: "486", description: Ours},
          {icd_version: 9, icd_code: "038", description: Septicemia}]}
    expect: {rows: [{bare_code: "0389", description: Mine}, {bare_code: "486", description: Pneumonia},
      {bare_code: "038", description: Septicemia}]}
  - name: an_encounter_listed_twice_is_one_with_the_widest_span
    model: ordermine__declared_encounters
    given:
      - {input: ref('ordermine__input_encounters'), rows: [{arrival_time: "2011-01-01", discharge_time: "2011-01-03"},
          {arrival_time: "2011-01-02", discharge_time: "2011-01-04"}]}
    expect: {rows: [{arrival_time: "2011-01-01", discharge_time: "2011-01-04"}]}
  - name: no_diagnosis_is_known_earlier_than_it_could_have_been
    model: ordermine__diagnosis_instances
    given:
      - &declared_encounters {input: ref('ordermine__declared_encounters'), format: sql, rows: "select 'p' as patient_id, 'e' as encounter_id,
          timestamp '2011-01-02 08:00:00' as arrival_time, timestamp '2011-01-04' as discharge_time"}
      - {input: ref('ordermine__diagnosis_ancestors'), rows: []}
      - {input: ref('ordermine__input_diagnoses'), rows: [{patient_id: p, encounter_id: e, diagnosis_type: admission, diagnosis_time: "2011-01-02"},
          {patient_id: p, encounter_id: e, diagnosis_type: problem, diagnosis_time: "2011-01-03"},
          {patient_id: p, encounter_id: e, diagnosis_type: discharge, diagnosis_time: "2011-01-02"}]}
    expect: {rows: [{category: admission_diagnosis, item_time: "2011-01-02 08:00:00"}, {category: problem, item_time: "2011-01-03 23:59:59"},
      {category: problem, item_time: "2011-01-04 23:59:59"}]}
  - name: age_rises_on_the_birthday
    model: ordermine__arrival_demographics
    given:
      - *declared_encounters
      - {input: ref('ordermine__input_patients'), rows: [{patient_id: p, birth_date: "1941-01-03", sex: F}]}
    expect: {rows: [{age: 69, sex: female}]}
  - name: ages_are_banded_and_a_death_with_a_date_alone_ends_its_day
    model: ordermine__context_instances
    given:
      - {input: ref('ordermine__arrival_demographics'), format: sql, rows: "select *, null as encounter_id, null as sex, null as ethnicity
          from (values ('p', timestamp '2011-01-01', 89), ('p', timestamp '2011-01-02', 90)) as t (patient_id, arrival_time, age)"}
      - {input: ref('ordermine__input_team_assignments'), rows: [{team: Medical ICU, role: Primary}]}
      - {input: ref('ordermine__input_patients'), rows: [{patient_id: p, death_time: "2011-01-03"}]}
    expect: {rows: [{code: age/80-89, item_time: "2011-01-01"}, {code: age/90-plus, item_time: "2011-01-02"}, {code: medical-icu/primary, item_time: null},
      {code: death, item_time: "2011-01-03 23:59:59"}]}
  - name: a_flag_decides_and_otherwise_only_a_value_beyond_a_limit_is_abnormal
    model: ordermine__lab_instances
    given:
      - {input: ref('ordermine__input_lab_results'), rows: [{test_code: K, value: 5}, {test_code: K, value: 6}, {test_code: K, value: 6, flag: L}]}
      - {input: ref('ordermine__lab_bins'), rows: [{test_code: K, high_limit: 5}, {test_code: K, flag: L, flag_bin: low, high_limit: 5}]}
    expect: {rows: [{code: K/normal}, {code: K/high}, {code: K/low}]}
  - name: a_test_with_one_value_is_normal_however_its_mean_was_rounded
    model: ordermine__lab_instances
    given:
      - {input: ref('ordermine__input_lab_results'), rows: [{test_code: A, value: 0.3}, {test_code: B, value: 0.3}]}
      - {input: ref('ordermine__lab_bins'), rows: [{test_code: A, low_limit: 0.3000000000000001}, {test_code: B, high_limit: 0.2999999999999999}]}
    expect: {rows: [{code: A/normal}, {code: B/normal}]}
  - name: the_users_rule_makes_an_exception_to_an_exclusion
    model: ordermine__distinct_orders
    given:
      - {input: ref('ordermine__order_wordings'), rows: [{wording_key: 1, code: a, status: Cancelled, is_prn: false}, {wording_key: 2, code: b, is_prn: true}]}
      - {input: ref('ordermine__order_rows'), rows: [{wording_key: 1}, {wording_key: 2}, {wording_key: 2, set_aside_reason: repeat}]}
      - {input: ref('ordermine__input_order_sets'), rows: []}
      - {input: "source('reference', 'order_exclusions')", rows: [{field: prn, words: "true", reason: keep}]}
      - {input: ref('ordermine__order_exclusions'), rows: [{field: prn, words: "true", reason: PRN}, {field: status, words: cancelled, reason: cancelled}]}
    expect: {rows: [{code: a, exclusion: cancelled, order_count: 1}, {code: b, exclusion: null, order_count: 1}]}
  - name: a_product_reaches_its_ingredient_but_never_through_a_brand
    model: ordermine__rxnorm_ingredients
    given:
      - {input: "source('reference', 'rxnconso')", rows: [{rxcui: i, tty: IN, sab: RXNORM}, {rxcui: brand, tty: BN, sab: RXNORM}]}
      - {input: "source('reference', 'rxnrel')", rows: [{rxcui2: brand, rela: tradename_of, rxcui1: i, sab: RXNORM},
          {rxcui2: pill, rela: has_ingredient, rxcui1: brand, sab: RXNORM}]}
    expect: {rows: [{rxcui: i, ingredient_rxcui: i}, {rxcui: brand, ingredient_rxcui: i}]}
  - name: the_users_file_comes_before_the_sources_vocabulary
    model: ordermine__coded_ingredients
    given:
      - &four_drugs {input: ref('ordermine__distinct_orders'), rows: [{distinct_order_key: 1, category: medication, code: A, cleaned_name: w},
          {distinct_order_key: 2, category: medication, code: B, cleaned_name: x}, {distinct_order_key: 3, category: medication, cleaned_name: x},
          {distinct_order_key: 4, category: medication, cleaned_name: z}]}
      - &their_meanings {input: ref('ordermine__drug_meanings'), format: sql, rows: "select *, 'cleaned name only' as method
          from (values (1, 'w'), (2, 'x'), (3, 'x'), (4, 'z')) as t (distinct_order_key, meaning)"}
      - {input: "source('reference', 'medication_ingredients')", rows: [{medication_code: A, ingredient_name: mine}]}
      - {input: ref('ordermine__input_medication_ingredients'), format: sql, rows: "select *, null as ingredient_rxcui from (values ('A', 'theirs'), ('B', 'b'))
          as t (medication_code, ingredient_name)"}
      - &other_concept {input: ref('ordermine__rxnorm_ingredients'), format: sql, rows: "select '1' as rxcui, 'other' as ingredient_name, '1' as ingredient_rxcui"}
      - {input: "source('reference', 'rxnsat')", rows: []}
    expect: {rows: [{method: ingredient file, ingredient_name: mine}, {method: source vocabulary, ingredient_name: b}]}
  - name: the_first_method_that_knows_an_order_gives_its_ingredients
    model: ordermine__distinct_order_ingredients
    given:
      - *four_drugs
      - *their_meanings
      - *other_concept
      - {input: ref('ordermine__coded_ingredients'), rows: [{distinct_order_key: 2, cleaned_name: x, meaning: x, preference: 3,
          method: source vocabulary, ingredient_name: b}]}
      - {input: "source('reference', 'rxnconso')", rows: []}
    expect: {rows: [{method: cleaned name only, ingredient: w}, {method: source vocabulary, ingredient: b},
      {method: same name as a coded order, ingredient: b}, {method: cleaned name only, ingredient: z}]}
  - name: a_medication_is_one_item_for_each_ingredient_with_its_route_group
    model: ordermine__distinct_order_items
    given:
      - {input: ref('ordermine__distinct_orders'), rows: [{distinct_order_key: 1, category: medication, route: IV Push}]}
      - {input: ref('ordermine__distinct_order_ingredients'), rows: [{distinct_order_key: 1, ingredient: a}, {distinct_order_key: 1, ingredient: b}]}
      - {input: "source('reference', 'route_groups')", rows: []}
      - {input: ref('ordermine__route_groups'), rows: [{route: iv push, route_group: iv}]}
    expect: {rows: [{item_code: a/iv, is_first: true}, {item_code: b/iv, is_first: false}]}
  - name: half_of_the_orders_is_not_yet_most_of_them
    model: ordermine__unknown_statuses
    given:
      - {input: ref('ordermine__distinct_orders'), rows: [{category: lab, status: odd, exclusion: unknown status, order_count: 2},
          {category: lab, status: done, order_count: 2}, {category: medication, status: odd, exclusion: unknown status, order_count: 1}]}
    expect: {rows: [{input_name: other_orders, order_count: 2, is_mostly_unknown: false},
      {input_name: medication_orders, order_count: 1, is_mostly_unknown: true}]}
  - name: a_systemic_drug_takes_the_users_class_or_else_the_built_in_or_else_atcs
    model: ordermine__classed_orders
    given:
      - {input: ref('ordermine__item_codes'), rows: [{category: medication, code: a/iv}, {category: medication, code: a/topical},
          {category: medication, code: b/oral}, {category: medication, code: c/oral}]}
      - {input: "source('reference', 'order_classes')", rows: [{members: b, class: Mine}]}
      - {input: ref('ordermine__order_classes'), rows: [{members: a|b, class: Loop diuretic, broad_class: Diuretic}]}
      - {input: ref('ordermine__atc_classes'), format: sql, rows: "select unnest(['a', 'c']) as ingredient, 'C03AA' as atc_code, 'systemic' as route,
          'Thiazide' as class, null::text as broad_class, null::text as section"}
      - &merges {input: ref('ordermine__merges'), format: sql, rows: "select 'lab:A' as old_item, 'lab:B' as new_item"}
      - {input: ref('ordermine__distinct_order_items'), rows: []}
      - {input: ref('ordermine__drug_phrases'), rows: []}
      - {input: "source('reference', 'route_groups')", rows: []}
      - {input: ref('ordermine__route_groups'), rows: []}
    expect: {rows: [{order_item: "medication:a/iv", class: Loop diuretic}, {order_item: "medication:b/oral", class: Mine},
      {order_item: "medication:c/oral", class: Thiazide}]}
  - name: an_order_is_in_its_broad_class_and_its_class
    model: ordermine__order_groups
    given:
      - {input: ref('ordermine__classed_orders'), rows: [{order_item: "medication:a/iv", class: Loop diuretic, broad_class: Diuretic},
          {order_item: "medication:b/oral", class: Mine}, {order_item: "medication:c/oral", class: Thiazide}]}
    expect: {rows: [{group_item: "group:diuretic", order_item: "medication:a/iv", group_level: 1},
      {group_item: "group:loop-diuretic", order_item: "medication:a/iv", group_level: 2},
      {group_item: "group:mine", order_item: "medication:b/oral", group_level: 2},
      {group_item: "group:thiazide", order_item: "medication:c/oral", group_level: 2}]}
  - name: an_order_with_a_date_alone_waits_for_the_arrival
    model: ordermine__order_rows
    given:
      - {input: ref('ordermine__orders'), format: sql, rows: "select *, 'p' as patient_id, 'e' as encounter_id, 'a' as code, null as input_name,
          null as source_table, null as order_set_id, null as set_aside_reason, null as category, null as name, null as ndc, null as rxcui, null as route,
          null as status, null as is_prn, null as frequency, null as dose, null as dose_unit
          from (values (timestamp '2011-01-01'), (timestamp '2011-01-02')) as t (order_time)"}
      - {input: ref('ordermine__order_wordings'), rows: [{wording_key: 1, code: a}, {wording_key: 2, code: a, dose: "1"}]}
      - {input: ref('ordermine__declared_encounters'), format: sql, rows: "select 'p' as patient_id, 'e' as encounter_id,
          timestamp '2011-01-01 22:00:00' as arrival_time, cast(null as timestamp) as discharge_time"}
    expect: {rows: [{wording_key: 1, order_time: "2011-01-01 22:00:00"}, {wording_key: 1, order_time: "2011-01-02"}]}
  - name: a_combination_is_one_source_row
    model: ordermine__wording_items
    given:
      - {input: ref('ordermine__order_wordings'), rows: [{source_table: t}]}
      - {input: ref('ordermine__distinct_order_items'), rows: [{item_code: a, is_first: true}, {item_code: b, is_first: false}]}
    expect: {rows: [{code: a, source_table: t, dose: null}, {code: b, source_table: null, dose: null}]}
  - name: the_sources_reason_comes_before_an_exclusion_and_that_before_a_fault
    model: ordermine__order_instances
    given:
      - {input: ref('ordermine__order_rows'), rows: [{wording_key: 1, set_aside_reason: repeat}, {wording_key: 1}, {wording_key: 2}]}
      - {input: ref('ordermine__wording_items'), rows: [{wording_key: 1, exclusion: PRN}, {wording_key: 2}]}
    expect: {rows: [{set_aside_reason: repeat}, {set_aside_reason: PRN}, {set_aside_reason: no patient id}]}
  - name: a_combination_that_is_set_aside_is_listed_once
    model: ordermine__stored_instances
    given:
      - {input: ref('ordermine__order_instances'), format: sql, rows: "select *, null as input_name, null as source_table, null as patient_id,
          null as encounter_id, null as item_time, null as category, null as description, null as order_set_id from (values ('a', true, 'PRN'),
          ('b', false, 'PRN'), ('c', false, null)) as t (code, is_first, set_aside_reason)"}
      - {input: ref('ordermine__lab_instances'), format: sql, rows: "select 'lab' as code, null as input_name, null as source_table, null as patient_id,
          null as encounter_id, null as item_time, null as category, null as description, null as order_set_id, null as set_aside_reason"}
      - {input: ref('ordermine__diagnosis_instances'), format: sql, rows: "select 'diagnosis' as code, null as input_name, null as source_table,
          null as patient_id, null as encounter_id, null as item_time, null as category, null as description, null as order_set_id, null as set_aside_reason"}
      - {input: ref('ordermine__context_instances'), format: sql, rows: "select 'context' as code, null as input_name, null as source_table, null as patient_id,
          null as encounter_id, null as item_time, null as category, null as description, null as order_set_id, null as set_aside_reason"}
    expect: {rows: [{code: a}, {code: c}, {code: lab}, {code: diagnosis}, {code: context}]}
  - name: a_prepared_item_needs_a_category
    model: ordermine__prepared_instances
    given:
      - {input: ref('ordermine__stored_instances'), rows: []}
      - {input: ref('ordermine__input_items'), rows: [{patient_id: p, item_time: "2011-01-01", code: a}]}
    expect: {rows: [{code: a, set_aside_reason: no category}]}
  - name: a_rule_that_renames_an_item_to_itself_is_no_merge
    model: ordermine__merges
    given:
      - {input: "source('reference', 'item_merges')", rows: [{old_item: "lab:A", new_item: "lab:B"}, {old_item: "lab:B", new_item: "lab:B"}]}
      - {input: ref('ordermine__item_merges'), rows: []}
    expect: {rows: [{old_item: "lab:A", new_item: "lab:B"}]}
  - name: merged_items_are_listed_once_and_prechecked_if_either_was
    model: ordermine__order_set_items
    given:
      - *merges
      - {input: ref('ordermine__input_order_sets'), rows: [{order_set_id: S, category: lab, code: A, is_prechecked: true},
          {order_set_id: S, category: lab, code: B, is_prechecked: false}]}
      - {input: ref('ordermine__distinct_order_items'), rows: [{category: lab, code: A, item_code: A}, {category: lab, code: B, item_code: B}]}
    expect: {rows: [{item: "lab:B", is_prechecked: true}]}
  - name: an_item_keeps_its_key_and_a_merged_code_shares_it
    model: ordermine__item_codes
    overrides: {macros: {last_built: "(select 'lab:B' as item, 7 as item_key)"}}
    given:
      - *merges
      - {input: ref('ordermine__row_counts'), rows: []}
      - {input: ref('ordermine__unknown_statuses'), rows: []}
      - {input: ref('ordermine__row_tallies'), rows: [{category: lab, code: A, is_instance: true}, {category: lab, code: C, is_instance: true}]}
    expect: {rows: [{item: "lab:B", item_key: 7}, {item: "lab:C", item_key: 8}]}
  - name: a_row_that_is_no_instance_gets_its_reason_too
    model: ordermine__accounted_rows
    given:
      - {input: ref('ordermine__prepared_instances'), rows: []}
      - {input: ref('ordermine__input_patients'), rows: []}
      - {input: ref('ordermine__input_encounters'), rows: [{patient_id: p}, {arrival_time: "2011-01-01"}, {patient_id: p, arrival_time: "2011-01-01"}]}
      - {input: ref('ordermine__input_encounter_attributes'), rows: []}
      - {input: ref('ordermine__input_vital_signs'), rows: []}
      - {input: ref('ordermine__input_order_sets'), rows: []}
      - {input: ref('ordermine__input_other_rows'), format: sql, rows: "select null as source_table, null as patient_id, null as row_time, null as code,
          null as set_aside_reason where false"}
    expect: {rows: [{set_aside_reason: no time}, {set_aside_reason: no patient id}, {set_aside_reason: null}]}
  - name: a_row_is_used_or_set_aside_and_a_rule_is_no_fault
    model: ordermine__row_counts
    given:
      - {input: ref('ordermine__source_files'), rows: [{table_name: t, is_lookup: false, row_count: 7}, {table_name: names, is_lookup: true, row_count: 9}]}
      - {input: ref('ordermine__row_tallies'), rows: [{source_table: t, row_count: 4}, {source_table: t, set_aside_reason: PRN order, row_count: 2},
          {source_table: t, set_aside_reason: no time, row_count: 1}]}
    expect: {rows: [{rows_read: 7, rows_used: 4, rows_set_aside: 3, faulty_rows: 1, commonest_fault: no time}]}
  - name: a_patient_gets_a_new_key_only_when_their_rows_change
    model: ordermine__patients
    overrides: {macros: {fingerprint: sum(content), last_built: "(select * from (values ('p', 1, 1), ('q', 1, 2)) as t (patient_id, content, patient_key))"}}
    given: [{input: ref('ordermine__encounter_fingerprints'), rows: [{patient_id: p, content: 1}, {patient_id: q, content: 2}]}]
    expect: {rows: [{patient_id: p, patient_key: 1}, {patient_id: q, patient_key: 3}]}
  - name: a_patient_validates_if_their_hash_starts_with_0_to_3
    model: ordermine__patient_split
    overrides: &default_settings {macros: {given_setting: null}}
    given: [{input: ref('ordermine__patients'), rows: [{patient_id: p12, patient_key: 3}, {patient_id: p1, patient_key: 4}]}]
    expect: {rows: [{patient_key: 3, is_validation: true}, {patient_key: 4, is_validation: false}]}
  - name: an_order_that_is_set_aside_is_no_use_of_its_set
    model: ordermine__order_set_uses
    given:
      - &patients {input: ref('ordermine__patients'), rows: [{patient_id: p, patient_key: 1}]}
      - &prepared_instances {input: ref('ordermine__prepared_instances'), rows: [{patient_id: p, category: lab, code: A, order_set_id: S},
          {patient_id: p, category: lab, code: A, order_set_id: R, set_aside_reason: PRN order}]}
    expect: {rows: [{order_set_id: S}]}
  - name: only_rows_that_are_not_set_aside_are_stored
    model: ordermine__instances
    given:
      - *patients
      - *prepared_instances
      - &item_codes {input: ref('ordermine__item_codes'), rows: [{category: lab, code: A, item_key: 5}]}
    expect: {rows: [{patient_key: 1, item_key: 5, is_from_order_set: true}]}
  - name: a_fingerprint_covers_only_the_rows_that_are_used
    model: ordermine__encounter_fingerprints
    given:
      - *prepared_instances
      - *item_codes
    expect: {rows: [{patient_id: p, row_count: 1}]}
  - name: a_repeated_row_is_one_instance
    model: ordermine__patient_items
    overrides: {macros: {batch_rows: [{first_patient: 1, last_patient: 1}]}}
    given:
      - *patients
      - &instances {input: ref('ordermine__instances'), rows: [{patient_key: 1, item_time: "2011-01-01"}, {patient_key: 1, item_time: "2011-01-01"},
          {patient_key: 1, item_time: "2011-01-08"}, {patient_key: 1, item_time: "2011-01-15 00:00:01"}]}
    expect: {rows: [{instance_count: 3}]}
  - name: without_ids_a_gap_of_over_seven_days_starts_an_encounter
    model: ordermine__encounters
    given:
      - *patients
      - *instances
      - {input: ref('ordermine__encounter_fingerprints'), rows: []}
      - {input: ref('ordermine__declared_encounters'), format: sql, rows: "select 'q' as patient_id, 'e' as encounter_id,
          timestamp '2011-01-01' as arrival_time, timestamp '2011-01-02' as discharge_time"}
      - &source_span {input: ref('ordermine__source_span'), rows: [{last_time: "2011-01-31"}]}
    expect: {rows: [{arrival_time: "2011-01-01", last_time: "2011-01-08"}, {arrival_time: "2011-01-15 00:00:01", last_time: "2011-01-15 00:00:01"}]}
  - name: five_instances_keep_an_item_and_a_process_order_is_no_candidate
    model: ordermine__item_catalog
    overrides: *default_settings
    given:
      - *source_span
      - {input: ref('ordermine__instances'), rows: []}
      - {input: ref('ordermine__patient_items'), rows: [{item_key: 1, instance_count: 5}, {item_key: 2, instance_count: 4}, {item_key: 3, instance_count: 5}]}
      - {input: ref('ordermine__item_codes'), rows: [{item_key: 1, item: "lab:A", is_prepared: false}, {item_key: 2, item: "lab:B", is_prepared: false},
          {item_key: 3, item: "nursing:C", is_prepared: false}]}
      - {input: "source('reference', 'process_orders')", rows: []}
      - {input: ref('ordermine__process_orders'), rows: [{category: nursing, words: "*", is_process: true}]}
    expect: {rows: [{item_key: 1, is_kept: true, is_candidate: true}, {item_key: 2, is_kept: false, is_candidate: false},
      {item_key: 3, is_kept: true, is_candidate: false}]}
  - name: the_source_ends_at_most_90_days_after_nearly_all_its_rows
    model: ordermine__source_span
    overrides: *default_settings
    given:
      - {input: ref('ordermine__encounter_fingerprints'), rows: [{first_time: "2011-01-01", row_count: 2000}]}
      - {input: ref('ordermine__instances'), format: sql, rows: "
          select timestamp '2011-01-01' + to_days(case when n in (90, 91) then n::int else 0 end) as item_time from range(2000) as t (n)"}
    expect: {rows: [{last_time: "2011-04-01", is_date_shifted: false}]}
  - name: a_direction_needs_more_than_half_of_the_reviewers
    model: ordermine__guideline_votes
    given:
      - {input: ref('ordermine__item_codes'), rows: []}
      - {input: "source('reference', 'guidelines')", rows: [{diagnosis: d, item: a, direction: for, reviewer: r},
          {diagnosis: d, item: a, direction: for, reviewer: s}, {diagnosis: d, item: b, direction: for, reviewer: r}]}
    expect: {rows: [{order_item: a, adjudicated: for}, {order_item: a, adjudicated: for}, {order_item: b, adjudicated: unresolved}]}
  - name: a_first_day_runs_from_6_hours_before_arrival_to_24_after_and_a_visit_has_none
    model: ordermine__admissions
    overrides: *default_settings
    given:
      - {input: ref('ordermine__encounters'), rows: [{encounter_key: 1, patient_id: p, encounter_id: visit},
          {encounter_key: 2, patient_id: p, encounter_id: stay, arrival_time: "2011-01-02 08:00:00"}]}
      - {input: ref('ordermine__declared_encounters'), format: sql, rows: "select 'p' as patient_id, 'visit' as encounter_id,
          'outpatient' as encounter_class, null::text as site, null::text as clinician, null::timestamp as discharge_time"}
    expect: {rows: [{encounter_key: 2, first_day_from: "2011-01-02 02:00:00", first_day_until: "2011-01-03 08:00:00", admission_bit: 1}]}
  - name: a_diagnosis_typed_in_late_is_a_subject_but_a_later_team_is_not
    model: ordermine__admission_subjects
    given:
      - {input: ref('ordermine__admissions'), rows: [{patient_id: p, encounter_id: e, arrival_time: "2011-01-01", first_day_until: "2011-01-02",
          discharge_time: "2011-01-05"}]}
      - {input: ref('ordermine__prepared_instances'), rows: [
          {patient_id: p, encounter_id: e, category: admission_diagnosis, code: late, item_time: "2011-01-04"},
          {patient_id: p, encounter_id: e, category: problem, code: discharge, item_time: "2011-01-05"},
          {patient_id: p, encounter_id: e, category: team, code: first, item_time: "2011-01-02"},
          {patient_id: p, encounter_id: e, category: team, code: later, item_time: "2011-01-02 00:00:01"}]}
      - {input: ref('ordermine__item_codes'), rows: [{item_key: 1, category: admission_diagnosis, code: late}, {item_key: 2, category: problem, code: discharge},
          {item_key: 3, category: team, code: first}, {item_key: 4, category: team, code: later}]}
      - {input: ref('ordermine__item_catalog'), rows: [{item_key: 1, category: admission_diagnosis, is_kept: true}, {item_key: 2, category: problem, is_kept: true},
          {item_key: 3, category: team, is_kept: true}, {item_key: 4, category: team, is_kept: true}]}
    expect: {rows: [{item_key: 1}, {item_key: 2}, {item_key: 3}]}
  - name: an_order_has_details_if_it_is_as_needed_or_dosed_and_was_not_cancelled
    model: ordermine__detailed_orders
    given:
      - *patients
      - *merges
      - {input: ref('ordermine__order_instances'), format: sql, rows: "select *, 'p' as patient_id, 'lab' as category, null as item_time, null as description,
          null as order_set_id, null as frequency from (values ('A', 'PRN order', null), ('dosed', null, '1 g'), ('plain', null, null),
          ('cancelled', 'cancelled', '1 g')) as t (code, set_aside_reason, dose)"}
    expect: {rows: [{item: "lab:B", is_as_needed: true}, {item: "lab:dosed", is_as_needed: false}]}
  - name: an_ingredient_is_shown_as_the_product_that_has_nine_in_ten_of_its_orders
    model: ordermine__combinations
    given:
      - {input: ref('ordermine__distinct_orders'), rows: [{distinct_order_key: 1, order_count: 9}, {distinct_order_key: 2, order_count: 2},
          {distinct_order_key: 3, order_count: 1}]}
      - {input: ref('ordermine__distinct_order_ingredients'), rows: [{distinct_order_key: 1, ingredient: a}, {distinct_order_key: 1, ingredient: b},
          {distinct_order_key: 2, ingredient: a}, {distinct_order_key: 3, ingredient: b}]}
    expect: {rows: [{ingredient: b, product: A-b}]}
