unit_tests:
  - name: a_combination_counts_once_and_an_excluded_order_not_at_all
    model: ordermine__medication_coverage
    given:
      - {input: ref('ordermine__distinct_order_ingredients'), rows: [{distinct_order_key: 1, ingredient: a}, {distinct_order_key: 1, ingredient: b},
          {distinct_order_key: 2, ingredient: a}]}
      - {input: ref('ordermine__distinct_orders'), rows: [{distinct_order_key: 1, order_count: 3}, {distinct_order_key: 2, order_count: 5, exclusion: PRN}]}
    expect: {rows: [{order_count: 3}]}
  - name: rows_with_a_reason_and_instances_past_the_sources_end_are_listed
    model: ordermine__other_set_aside_rows
    given:
      - {input: ref('ordermine__accounted_rows'), format: sql, rows: "select *, 'items' as input_name, true as is_instance, null as source_table, null as patient_id,
          null as encounter_id, null as item_time, null as category, null as code from (values ('no time'), (null)) as t (set_aside_reason)"}
      - {input: ref('ordermine__row_tallies'), rows: [{input_name: items, set_aside_reason: no time}]}
      - {input: ref('ordermine__source_span'), rows: [{last_time: "2011-01-01"}]}
      - {input: ref('ordermine__patients'), rows: [{patient_key: 1}]}
      - {input: ref('ordermine__item_codes'), rows: [{item_key: 1}]}
      - {input: ref('ordermine__instances'), rows: [{patient_key: 1, item_key: 1, item_time: "2011-01-01"},
          {patient_key: 1, item_key: 1, item_time: "2011-01-02"}]}
    expect: {rows: [{reason: no time}, {reason: "misdated: past the end of ordinary activity"}]}
  - name: a_reason_counts_its_rows_and_its_distinct_patients
    model: ordermine__set_aside_reasons
    given: [{input: ref('ordermine__set_aside_rows'), rows: [{input_name: instances, patient_id: p}, {input_name: instances, patient_id: p}]}]
    expect: {rows: [{source_table: instances, row_count: 2, patients: 1}]}
