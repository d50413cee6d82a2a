exposures:
  - name: ordermine_published_tables
    label: Published tables
    type: dashboard
    description: The DuckDB, Parquet and CSV files that ordermine publish writes for BI tools.
    owner: &owner {name: ordermine}
    depends_on:
      - ref('ordermine__publication')
      - ref('ordermine__recommendations')
      - ref('ordermine__query_items')
      - ref('ordermine__pair_rates')
      - ref('ordermine__data_quality')
      - ref('ordermine__published_learned_order_sets')
      - ref('ordermine__published_undecayed_order_sets')
      - ref('ordermine__published_order_set_usage')
      - ref('ordermine__published_order_set_review')
      - ref('ordermine__published_order_set_decisions')
      - ref('ordermine__published_order_set_details')
      - ref('ordermine__published_guideline_gaps')
      - ref('ordermine__published_guideline_checks')
      - ref('ordermine__published_subjects')
      - ref('ordermine__published_order_trends')
      - ref('ordermine__published_drift_alerts')
  - name: ordermine_committee_report
    label: Committee report
    type: analysis
    description: The HTML file that ordermine report writes.
    owner: *owner
    depends_on:
      - ref('ordermine__publication')
      - ref('ordermine__published_learned_order_sets')
      - ref('ordermine__published_undecayed_order_sets')
      - ref('ordermine__published_order_set_usage')
      - ref('ordermine__published_order_set_review')
      - ref('ordermine__published_order_set_decisions')
      - ref('ordermine__published_order_set_details')
      - ref('ordermine__published_guideline_gaps')
      - ref('ordermine__published_guideline_checks')
      - ref('ordermine__published_subjects')
      - ref('ordermine__published_order_trends')
      - ref('ordermine__published_drift_alerts')
      - ref('ordermine__data_quality')
  - name: ordermine_fhir_order_sets
    label: FHIR order sets
    type: application
    description: The FHIR bundles and spreadsheets that ordermine export writes.
    owner: *owner
    depends_on:
      - ref('ordermine__publication')
      - ref('ordermine__published_learned_order_sets')
      - ref('ordermine__published_undecayed_order_sets')
      - ref('ordermine__published_order_set_usage')
      - ref('ordermine__published_order_set_review')
      - ref('ordermine__published_order_set_decisions')
      - ref('ordermine__published_order_set_details')
