models:
  - {name: ordermine__orders, description: Medication and other orders in one shape.}
  - {name: ordermine__order_wordings, description: "Each distinct way in which an order is written, with its dose."}
  - {name: ordermine__order_rows, description: "Each order's patient, time and wording."}
  - {name: ordermine__distinct_orders, description: "Each distinct order, with the rule that sets it aside, if any."}
  - {name: ordermine__rxnorm_ingredients, description: Each RxNorm concept beside each of its ingredients.}
  - {name: ordermine__coded_ingredients, description: The ingredients that a distinct order's codes give.}
  - name: ordermine__distinct_order_ingredients
    description: "Each distinct medication order's ingredients, and how they were found."
    config: {contract: {enforced: true}, tags: [aggregate]}
    columns:
      - {name: distinct_order_key, data_type: bigint}
      - {name: method, data_type: string}
      - {name: ingredient, data_type: string}
      - {name: ingredient_name, data_type: string}
      - {name: ingredient_rxcui, data_type: string}
  - {name: ordermine__distinct_order_items, description: The items that each distinct order becomes.}
  - {name: ordermine__wording_items, description: The items that each wording becomes.}
  - {name: ordermine__order_instances, description: Orders as instances.}
  - {name: ordermine__lab_bins, description: "How to bin each test, unit and flag."}
  - {name: ordermine__lab_instances, description: Lab results as binned instances.}
  - {name: ordermine__diagnosis_names, description: One name for each ICD code that any vocabulary has.}
  - {name: ordermine__diagnosis_ancestors, description: Each diagnosis code beside itself and its ancestors.}
  - {name: ordermine__diagnosis_instances, description: "Diagnoses as instances, at the time when each was known."}
  - {name: ordermine__declared_encounters, description: One row for each encounter that the source declares.}
  - {name: ordermine__arrival_demographics, description: "Each encounter's patient, as known on arrival."}
  - {name: ordermine__context_instances, description: "Demographics, teams and deaths as instances."}
  - {name: ordermine__stored_instances, description: "Orders, diagnoses, contexts and lab results in one shape."}
  - {name: ordermine__prepared_instances, description: "Every instance under its own ids and code, and every row set aside."}
  - {name: ordermine__accounted_rows, description: "Prepared instances, and the input rows that describe and are none."}
  - name: ordermine__row_tallies
    description: "How many rows each input, source table, code and reason has."
    config: {contract: {enforced: true}, tags: [aggregate]}
    columns:
      - {name: input_name, data_type: string}
      - {name: source_table, data_type: string}
      - {name: is_instance, data_type: boolean}
      - {name: category, data_type: string}
      - {name: code, data_type: string}
      - {name: description, data_type: string}
      - {name: set_aside_reason, data_type: string}
      - {name: row_count, data_type: bigint}
  - {name: ordermine__merges, description: The checked rules for merging renamed items.}
  - name: ordermine__item_codes
    data_tests:
      - ordermine.grain: {arguments: {columns: [category, code]}}
    description: "Each code of the source, and the item that it counts as."
    config: {contract: {enforced: true}, tags: [aggregate]}
    columns:
      - {name: category, data_type: string}
      - {name: code, data_type: string}
      - {name: item, data_type: string}
      - {name: item_key, data_type: int}
      - {name: description, data_type: string}
      - {name: is_prepared, data_type: boolean}
  - {name: ordermine__encounter_fingerprints, description: "Each encounter id in the instances, with their span and a hash of them."}
  - name: ordermine__patients
    description: "Each patient's key, which changes when their instances do."
    data_tests:
      - ordermine.grain: {arguments: {columns: [patient_key]}}
  - {name: ordermine__instances, description: "The instances as whole numbers, stored in order of patient."}
  - {name: ordermine__patient_split, description: Whether each patient is for training or for validation.}
  - name: ordermine__encounters
    data_tests:
      - ordermine.sample_grain: {arguments: {columns: [patient_key, encounter_id, arrival_time]}}
    description: "Each encounter's span of time, declared or inferred."
    config: {contract: {enforced: true}}
    columns:
      - {name: encounter_key, data_type: int}
      - {name: patient_key, data_type: int}
      - {name: patient_id, data_type: string}
      - {name: encounter_id, data_type: string}
      - {name: arrival_time, data_type: timestamp}
      - {name: first_time, data_type: timestamp}
      - {name: last_time, data_type: timestamp}
  - {name: ordermine__source_span, description: "The first and last believable instance, and whether dates are shifted."}
  - name: ordermine__patient_items
    description: "Each patient's distinct instances of each item."
    data_tests:
      - ordermine.sample_grain: {arguments: {columns: [patient_key, item_key]}}
  - {name: ordermine__order_set_uses, description: Each time that orders were placed through an order set.}
  - name: ordermine__item_catalog
    data_tests:
      - ordermine.sample_grain: {arguments: {columns: [item_key]}}
    description: "Every item, and whether it is kept and a candidate."
    config: {contract: {enforced: true}, tags: [aggregate]}
    columns:
      - {name: item_key, data_type: int}
      - {name: item, data_type: string}
      - {name: category, data_type: string}
      - {name: code, data_type: string}
      - {name: description, data_type: string}
      - {name: instance_count, data_type: bigint}
      - {name: min_item_instances, data_type: bigint}
      - {name: is_kept, data_type: boolean}
      - {name: is_candidate, data_type: boolean}
  - {name: ordermine__order_set_items, description: The items of each version of each order set.}

  - name: ordermine__row_counts
    description: One row for each source table that is not a dictionary, with what became of its rows.
    config: {alias: row_counts, schema: null, access: public, contract: {enforced: true}, tags: [aggregate]}
    data_tests:
      - ordermine.always_true:
          name: every_row_read_is_used_or_set_aside
          arguments: {condition: rows_read = rows_used + rows_set_aside}
      - ordermine.has_few_faulty_rows: {name: faulty_rows_are_within_the_limit}
    columns:
      - {name: source_table, data_type: string, description: The table.}
      - {name: rows_read, data_type: bigint, description: "Its rows, by the loader's count."}
      - {name: rows_used, data_type: bigint, description: "Rows that became instances, or that describe a patient, encounter or order set."}
      - {name: rows_set_aside, data_type: bigint, description: "Rows in set_aside_rows, by rule or as faulty."}
      - {name: faulty_rows, data_type: bigint, description: The part of those that max_set_aside_share limits.}
      - {name: commonest_fault, data_type: string, description: The reason of most faulty rows.}
  - name: ordermine__build_settings
    description: "The settings of the build, so that a study can repeat them."
    config: {contract: {enforced: true}, tags: [aggregate]}
    columns:
      - {name: yaml, data_type: string}
  - name: ordermine__guideline_votes
    description: "Each reviewer's direction for each diagnosis and order, and the panel's."
    config: {contract: {enforced: true}}
    columns:
      - {name: diagnosis_item, data_type: string}
      - {name: order_item, data_type: string}
      - {name: reviewer, data_type: string}
      - {name: direction, data_type: string}
      - {name: guideline_source, data_type: string}
      - {name: adjudicated, data_type: string}
  - name: ordermine__unknown_statuses
    description: One row for each order status that no rule knows. Its orders are set aside.
    config: {alias: unknown_statuses, schema: null, access: public, contract: {enforced: true}, tags: [aggregate]}
    data_tests: [ordermine.has_mostly_known_statuses]
    columns:
      - {name: input_name, data_type: string, description: medication_orders or other_orders.}
      - {name: status, data_type: string, description: As the source wrote it.}
      - {name: order_count, data_type: bigint, description: Orders that have it.}
      - {name: is_mostly_unknown, data_type: boolean, description: "Whether most of the input's orders have such a status, which fails a build."}
      - {name: advice, data_type: string, description: How to map it.}
  - {name: ordermine__classed_orders, description: Each order's class of alternatives.}
  - name: ordermine__order_groups
    description: One row for each member of each group of alternatives, at every level.
    config: {alias: order_groups, schema: null, access: public, contract: {enforced: true}, tags: [aggregate]}
    data_tests:
      - ordermine.grain: {arguments: {columns: [group_item, order_item]}}
    columns:
      - {name: group_item, data_type: string, description: "The group's key, such as group:loop-diuretic."}
      - {name: order_item, data_type: string, description: "The member's key. It may be rare, or only ever ordered as needed."}
      - {name: group_description, data_type: string, description: The group's name.}
      - {name: group_level, data_type: int, description: "1 for a broad group, and 2 for a narrow one."}
      - {name: section, data_type: string, description: The part of an order set in which the group stands.}
  - name: ordermine__admissions
    description: "Each encounter that is no outpatient visit, with its site and first day."
    data_tests:
      - ordermine.sample_grain: {arguments: {columns: [encounter_key]}}
  - name: ordermine__admission_subjects
    description: "Each admission's diagnoses and teams."
    data_tests:
      - ordermine.sample_grain: {arguments: {columns: [encounter_key, item_key]}}
  - {name: ordermine__detailed_orders, description: "Each order that is given as needed, or that has a dose or a frequency."}
  - {name: ordermine__combinations, description: "Each ingredient that nearly always comes in one combination, and that product's name."}
