unit_tests:
  - name: only_used_concepts_are_kept_and_0_is_none
    model: stg_ordermine__omop_concepts
    given:
      - {input: "source('omop', 'concept')", rows: [{concept_id: 0}, {concept_id: 1}, {concept_id: 2}]}
      - {input: "source('omop', 'person')", rows: [{race_concept_id: 0}, {race_concept_id: 1}]}
      - {input: "source('omop', 'drug_exposure')", rows: []}
      - {input: "source('omop', 'procedure_occurrence')", rows: []}
      - {input: "source('omop', 'measurement')", rows: []}
      - {input: "source('omop', 'condition_occurrence')", rows: []}
    expect: {rows: [{concept_id: 1}]}
  - name: a_visit_with_dates_alone_spans_its_whole_days
    model: stg_ordermine__omop_encounters
    given:
      - {input: "source('omop', 'care_site')", rows: []}
      - {input: "source('omop', 'visit_occurrence')", rows: [{visit_start_date: "2011-01-01", visit_end_date: "2011-01-02"}]}
    expect: {rows: [{arrival_time: "2011-01-01", discharge_time: "2011-01-02 23:59:59"}]}
  - name: a_condition_is_coded_at_discharge_unless_it_has_its_own_time_and_its_visit_settles_its_version
    model: stg_ordermine__omop_conditions
    given:
      - &omop_concepts {input: ref('stg_ordermine__omop_concepts'), rows: [{concept_id: "1", concept_name: Aspirin, vocabulary_id: RxNorm, concept_code: "1191"}]}
      - {input: ref('stg_ordermine__omop_encounters'), rows: [{patient_id: p, encounter_id: e, arrival_time: "2011-01-01", discharge_time: "2011-01-04"}]}
      - {input: "source('omop', 'condition_occurrence')", rows: [
          {person_id: p, visit_occurrence_id: e, condition_start_datetime: "2011-01-01", condition_source_value: E8490},
          {person_id: p, visit_occurrence_id: e, condition_start_datetime: "2011-01-02 10:00:00", condition_source_value: 486}]}
    expect: {rows: [{diagnosis_type: discharge, diagnosis_time: "2011-01-04", icd_version: 9},
      {diagnosis_type: problem, diagnosis_time: "2011-01-02 10:00:00", icd_version: 9}]}
  - name: a_drug_takes_its_standard_concept_and_a_claim_is_marked
    model: stg_ordermine__omop_medication_orders
    given:
      - *omop_concepts
      - &drug_exposure {input: "source('omop', 'drug_exposure')", rows: [{drug_concept_id: 1, drug_source_value: ASA},
          {drug_concept_id: 0, drug_source_value: Local, drug_type_concept_id: 32810}]}
    expect: {rows: [{medication_code: omop/1, rxcui: 1191, status: null}, {medication_code: Local, rxcui: null, status: billing record}]}
  - name: only_an_ancestor_that_is_an_ingredient_is_one
    model: stg_ordermine__omop_medication_ingredients
    given:
      - *drug_exposure
      - {input: "source('omop', 'drug_strength')", rows: []}
      - {input: "source('omop', 'concept_relationship')", rows: []}
      - {input: "source('omop', 'concept_ancestor')", rows: [{ancestor_concept_id: 2, descendant_concept_id: 1},
          {ancestor_concept_id: 3, descendant_concept_id: 1}]}
      - {input: "source('omop', 'concept')", rows: [{concept_id: 2, concept_name: aspirin, concept_class_id: Ingredient},
          {concept_id: 3, concept_name: NSAID, concept_class_id: ATC}]}
    expect: {rows: [{medication_code: omop/1, ingredient_name: aspirin}]}
  - name: an_unmapped_procedure_keeps_its_own_code_and_is_sorted_by_name
    model: stg_ordermine__omop_other_orders
    given:
      - *omop_concepts
      - {input: "source('omop', 'procedure_occurrence')", rows: [{procedure_concept_id: 0, procedure_source_value: Blood culture}]}
      - {input: "source('omop', 'measurement')", rows: [{measurement_type_concept_id: 32833, measurement_source_value: K}, {measurement_source_value: Na}]}
    expect: {rows: [{category: lab, order_code: K}, {category: lab, order_code: Blood culture}]}
  - name: a_range_includes_its_ends_and_a_date_alone_is_the_end_of_the_day
    model: stg_ordermine__omop_lab_results
    given:
      - *omop_concepts
      - {input: "source('omop', 'measurement')", rows: [{measurement_date: "2011-01-01", value_as_number: 5, range_high: 5},
          {value_as_number: 6, range_high: 5}]}
    expect: {rows: [{result_time: "2011-01-01 23:59:59", flag: normal}, {result_time: null, flag: null}]}
  - name: a_year_of_birth_is_enough
    model: stg_ordermine__omop_patients
    given:
      - *omop_concepts
      - &person {input: "source('omop', 'person')", rows: [{person_id: p, year_of_birth: 1950, month_of_birth: 0, gender_concept_id: 8532}]}
      - &death {input: "source('omop', 'death')", rows: [{person_id: p, death_date: "2011-01-01"}, {person_id: q, death_date: "2011-01-01"}]}
      - {input: "source('omop', 'location')", rows: []}
    expect: {rows: [{birth_date: "1950-01-01", sex: female, death_time: "2011-01-01"}]}
  - name: the_death_of_an_unknown_person_is_set_aside
    model: stg_ordermine__omop_other_rows
    given:
      - *person
      - *death
    expect: {rows: [{patient_id: p, set_aside_reason: null}, {patient_id: q, set_aside_reason: unknown patient}]}
  - name: beside_a_standard_concept_a_source_value_is_icd_only_with_its_dot_or_on_a_claim
    model: stg_ordermine__omop_conditions
    given:
      - *omop_concepts
      - {input: ref('stg_ordermine__omop_encounters'), rows: []}
      - {input: "source('omop', 'condition_occurrence')", rows: [{condition_concept_id: 1, condition_source_value: 41234},
          {condition_concept_id: 1, condition_source_value: J18.9}, {condition_concept_id: 1, condition_source_value: 4280, condition_type_concept_id: 32860}]}
    expect: {rows: [{icd_code: "41234", icd_version: null}, {icd_code: J18.9, icd_version: 10}, {icd_code: "4280", icd_version: 9}]}
  - name: a_claim_without_a_visit_waits_for_the_end_of_its_day_and_of_any_stay
    model: stg_ordermine__omop_conditions
    given:
      - *omop_concepts
      - {input: ref('stg_ordermine__omop_encounters'), rows: [{patient_id: p, encounter_id: e, arrival_time: "2011-01-01 20:00:00", discharge_time: "2011-01-04 10:00:00"}]}
      - {input: "source('omop', 'condition_occurrence')", rows: [
          {person_id: p, condition_start_datetime: "2011-01-01 09:00:00", condition_type_concept_id: 32810},
          {person_id: p, condition_start_datetime: "2011-02-01 09:00:00", condition_type_concept_id: 32810},
          {person_id: p, condition_start_datetime: "2011-01-01 09:00:00", condition_type_concept_id: 32817}]}
    expect: {rows: [{diagnosis_time: "2011-01-04 10:00:00"}, {diagnosis_time: "2011-02-01 23:59:59"}, {diagnosis_time: "2011-01-01 09:00:00"}]}
  - name: a_combination_gives_its_class_to_no_ingredient
    model: stg_ordermine__omop_drug_classes
    given:
      - {input: ref('stg_ordermine__omop_medication_ingredients'), rows: [{medication_code: omop/1, ingredient_name: a},
          {medication_code: omop/2, ingredient_name: a}, {medication_code: omop/2, ingredient_name: b}]}
      - {input: "source('omop', 'concept_ancestor')", rows: [{ancestor_concept_id: 8, descendant_concept_id: 1},
          {ancestor_concept_id: 9, descendant_concept_id: 2}]}
      - {input: "source('omop', 'concept')", rows: [{concept_id: 8, vocabulary_id: ATC, concept_code: J01CA},
          {concept_id: 9, vocabulary_id: ATC, concept_code: J01CR}]}
    expect: {rows: [{ingredient_name: a, atc_code: J01CA}]}
