models:
  - name: ordermine__set_aside_rows
    description: One row for each input row or instance that was not used. Patient-level.
    config: {alias: set_aside_rows, schema: null, access: public, contract: {enforced: true}}
    data_tests:
      - ordermine.reconciles_with_instances:
          name: prepared_rows_are_stored_or_listed
          arguments: {instances: "ref('ordermine__instances')", tallies: "ref('ordermine__row_tallies')"}
    columns:
      - {name: input_name, data_type: string, description: "The input that it came from, or instances if it was set aside after preparation."}
      - {name: source_table, data_type: string, description: The table that it was read from. NULL if it was only implied by other rows.}
      - {name: reason, data_type: string, description: Why it was not used.}
      - {name: patient_id, data_type: string, description: The row's patient.}
      - {name: encounter_id, data_type: string, description: The row's encounter.}
      - {name: item_time, data_type: timestamp, description: The row's time.}
      - {name: category, data_type: string, description: The category that it would have had.}
      - {name: code, data_type: string, description: The code that it would have had.}

  - {name: ordermine__other_set_aside_rows, description: "Misdated instances, and set-aside rows that no model of instances stores."}

  - name: ordermine__medication_coverage
    data_tests:
      - ordermine.sample_grain: {arguments: {columns: [method, medication_name]}}
    description: One row for each medication name and way in which its ingredients were found.
    config: {alias: medication_coverage, schema: null, access: public, contract: {enforced: true}, tags: [aggregate]}
    columns:
      - {name: method, data_type: string, description: "How the ingredients were found, such as ingredient file or cleaned name only."}
      - {name: medication_name, data_type: string, description: The name in the source.}
      - {name: order_count, data_type: bigint, description: Orders that were not set aside.}

  - name: ordermine__set_aside_reasons
    description: How many rows each table had set aside for each reason.
    config: {contract: {enforced: true}, tags: [aggregate]}
    columns:
      - {name: source_table, data_type: string}
      - {name: reason, data_type: string}
      - {name: row_count, data_type: bigint}
      - {name: patients, data_type: bigint}
