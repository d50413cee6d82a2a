models:
  - name: ordermine__set_aside_rows
    description: One row for each input row or instance that was not used. Patient-level.
    data_tests:
      - ordermine.reconciles_with_instances:
          name: prepared_rows_are_stored_or_listed
          arguments: {instances: "ref('ordermine__instances')", tallies: "ref('ordermine__row_tallies')"}
    columns:
      - {name: input_name, description: "The input that it came from, or instances if it was set aside after preparation."}
      - {name: source_table, description: The table that it was read from. NULL if it was only implied by other rows.}
      - {name: reason, description: Why it was not used.}
      - {name: patient_id, description: The row's patient.}
      - {name: encounter_id, description: The row's encounter.}
      - {name: item_time, description: The row's time.}
      - {name: category, description: The category that it would have had.}
      - {name: code, description: The code that it would have had.}

  - name: ordermine__row_counts
    description: One row for each source table that is not a dictionary, with what became of its rows.
    data_tests:
      - ordermine.always_true:
          name: every_row_read_is_used_or_set_aside
          arguments: {condition: rows_read = rows_used + rows_set_aside}
      - ordermine.has_few_faulty_rows: {name: faulty_rows_are_within_the_limit}
    columns:
      - {name: source_table, description: The table.}
      - {name: rows_read, description: "Its rows, by the loader's count."}
      - {name: rows_used, description: "Rows that became instances, or that describe a patient, encounter or order set."}
      - {name: rows_set_aside, description: "Rows in set_aside_rows, by rule or as faulty."}
      - {name: faulty_rows, description: The part of those that max_set_aside_share limits.}
      - {name: commonest_fault, description: The reason of most faulty rows.}

  - name: ordermine__medication_coverage
    description: One row for each medication name and way in which its ingredients were found.
    columns:
      - {name: method, description: "How the ingredients were found, such as ingredient file or cleaned name only."}
      - {name: medication_name, description: The name in the source.}
      - {name: order_count, description: Orders that were not set aside.}

  - name: ordermine__build_info
    description: One row about the source and the build.
    columns:
      - {name: format_version, description: The version of the warehouse's layout.}
      - {name: source_name, description: The kind of source.}
      - {name: input_folder, description: Where it was read from. NULL for the embedded sample.}
      - {name: built_at, description: "When the build began, in UTC."}
      - {name: first_time, description: The earliest instance.}
      - {name: last_time, description: The latest instance that is not misdated.}
      - {name: is_date_shifted, description: Whether the source's calendar is not the real one.}
      - {name: instance_count, description: "Distinct instances, of kept and rare items."}
      - {name: item_count, description: "Items, kept and rare."}
      - {name: min_item_instances, description: The rare-item cut-off that was applied.}
      - {name: min_cell_size, description: The small-cell limit that was applied.}
