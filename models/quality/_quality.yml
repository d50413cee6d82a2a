models:
  - name: ordermine__set_aside_rows
    description: One row for each input row or instance that was not used. Patient-level.
    columns:
      - {name: input_name, description: "The input that it came from, or instances if it was set aside after preparation."}
      - {name: reason, description: Why it was not used.}
      - {name: patient_id, description: The row's patient.}
      - {name: encounter_id, description: The row's encounter.}
      - {name: item_time, description: The row's time.}
      - {name: category, description: The category that it would have had.}
      - {name: code, description: The code that it would have had.}

  - name: ordermine__medication_coverage
    description: One row for each medication name and way in which its ingredients were found.
    columns:
      - {name: method, description: "ingredient file, RxNorm code, same name as a coded order, RxNorm name, or cleaned name only."}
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
