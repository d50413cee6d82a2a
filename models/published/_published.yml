# Each column that leaves the workspace declares its rule. docs/publishing.md says what each rule means.
models:
  - name: ordermine__recommendations
    description: The top orders for each model and query item, by PPV or by P value, from rounded counts.
    config: {alias: recommendations, schema: null, meta: {row_order: "model_name, query_item, ppv_rank"}, <<: &public {access: public, contract: {enforced: true}}}
    data_tests:
      - ordermine.grain:
          name: ordermine__recommendations_have_one_row_a_rank
          arguments: {columns: [model_name, query_item, ppv_rank]}
    columns:
      - {name: model_name, data_type: string, description: The association model's name., config: &given {meta: {rule: given}}}
      - {name: query_item, data_type: string, description: 'A, the item that came first.', config: &key {meta: {rule: key}}}
      - {name: query_description, data_type: string, description: The query item's name., config: &name {meta: {rule: name}}}
      - {name: order_item, data_type: string, description: 'B, the order that followed.', config: *key}
      - {name: order_description, data_type: string, description: The order's name., config: *name}
      - {name: order_category, data_type: string, description: The order's category., config: *key}
      - {name: ppv_rank, data_type: bigint, description: 'Rank by PPV, 1 the highest. Ties break by order_item.', config: &derived {meta: {rule: derived}}}
      - {name: p_value_rank, data_type: bigint, description: Rank by chi-square. NULL unless the odds ratio is above 1., config: *derived}
      - {name: n_a, data_type: double, description: 'Patients with A, weighted by decay.', config: &rounded {meta: {rule: rounded}}}
      - {name: n_b, data_type: double, description: 'Patients with B at any time, weighted by decay.', config: *rounded}
      - {name: n, data_type: double, description: 'Patients with any instance, weighted by decay.', config: *rounded}
      - {name: prevalence, data_type: double, description: n_b / n., config: *derived}
      - {name: n_ab, data_type: double, description: 'Patients for whom B followed A within the window, weighted by decay.', config: *rounded}
      - {name: ppv, data_type: double, description: 'Positive predictive value, n_ab / n_a.', config: *derived}
      - {name: ppv_lower, data_type: double, description: 'Lower end of the PPV''s 95% interval, widened for rounding.', config: *derived}
      - {name: ppv_upper, data_type: double, description: Upper end of that interval., config: *derived}
      - {name: relative_risk, data_type: double, description: 'Risk of B after A over its risk in the model''s comparator. NULL if that is empty, or cell d is negative.', config: *derived}
      - {name: relative_risk_lower, data_type: double, description: Lower end of the relative risk's 95% Katz interval., config: *derived}
      - {name: relative_risk_upper, data_type: double, description: Upper end of the relative risk's 95% Katz interval., config: *derived}
      - {name: odds_ratio, data_type: double, description: ad / bc. NULL where the relative risk is., config: *derived}
      - {name: odds_ratio_lower, data_type: double, description: Lower end of the odds ratio's 95% Woolf interval., config: *derived}
      - {name: odds_ratio_upper, data_type: double, description: Upper end of the odds ratio's 95% Woolf interval., config: *derived}
      - {name: chi_square, data_type: double, description: With Yates' correction. NULL if a margin is zero or d is negative., config: *derived}
      - {name: neg_log10_p, data_type: double, description: '-log10 of chi_square''s P value, so 2 means P = 0.01.', config: *derived}
      - {name: has_small_cell, data_type: boolean, description: Always false., config: &constant {meta: {rule: constant}}}
      - {name: has_small_remainder, data_type: boolean, description: Always false., config: *constant}
      - {name: n_ab_at_least, data_type: double, description: Always NULL., config: *constant}
      - {name: ppv_at_least, data_type: double, description: Always NULL., config: *constant}

  - name: ordermine__query_items
    description: One row for each association model and kept item that enough patients had.
    config: {alias: query_items, schema: null, materialized: view, meta: {row_order: item_id}, <<: *public}
    data_tests:
      - ordermine.sample_grain: {arguments: {columns: [item_id]}}
    columns:
      - {name: model_name, data_type: string, description: The association model's name., config: *given}
      - {name: model_position, data_type: int, description: The model's place in the settings. Number 1 is the default., config: *given}
      - {name: item_id, data_type: bigint, description: The row's number in pair_rates. It changes from build to build., config: *derived}
      - {name: item, data_type: string, description: The item's key., config: *key}
      - {name: category, data_type: string, description: The item's category., config: *key}
      - {name: description, data_type: string, description: The item's name., config: *name}
      - {name: is_candidate, data_type: boolean, description: Whether the model can recommend it., config: *key}
      - {name: weighted_patients, data_type: double, description: 'Patients with the item, weighted by decay: the denominator of its PPVs.', config: *rounded}

  - name: ordermine__pair_rates
    description: One row for each model's pair that enough patients had, for queries of several items.
    config: {alias: pair_rates, schema: null, materialized: view, meta: {row_order: "query_id, order_id"}, <<: *public}
    columns:
      - {name: query_id, data_type: bigint, description: 'The item that came first, as item_id in query_items.', config: *derived}
      - {name: order_id, data_type: bigint, description: 'The order that followed, likewise.', config: *derived}
      - {name: ppv, data_type: double, description: The share of the query item's patients for whom the order followed., config: *derived}
      - {name: ppv_at_least, data_type: double, description: Always NULL., config: *constant}

  - name: ordermine__publication
    description: One row for each association model, with the build and settings that these tables come from.
    config: {materialized: view, meta: {published_as: publication, row_order: model_position}, <<: *public}
    columns:
      - {name: build, data_type: string, description: The build's name., config: *given}
      - {name: built_on, data_type: date, description: The day on which it ran., config: *given}
      - {name: as_of_date, data_type: date, description: 'The source''s last day, or the build''s if dates are shifted.', config: *given}
      - {name: source_name, data_type: string, description: The kind of source., config: *given}
      - {name: is_date_shifted, data_type: boolean, description: Whether the source's calendar is not the real one., config: *given}
      - {name: first_month, data_type: date, description: The month of the source's first row. NULL if dates are shifted., config: *given}
      - {name: last_month, data_type: date, description: That of its last., config: *given}
      - {name: min_cell_size, data_type: int, description: The setting., config: *given}
      - {name: rounding_step, data_type: int, description: The distance between the values that a count can take., config: *given}
      - {name: has_guidelines, data_type: boolean, description: Whether the build had a guideline reference., config: *given}
      - {name: review_span, data_type: string, description: The time that the review and the gaps cover., config: *given}
      - {name: hours_before_arrival, data_type: double, description: The setting committee.hours_before_arrival., config: *given}
      - {name: hours_after_arrival, data_type: double, description: The setting committee.hours_after_arrival., config: *given}
      - {name: review_days, data_type: double, description: The setting committee.review_days., config: *given}
      - {name: period_months, data_type: double, description: The setting committee.period_months., config: *given}
      - {name: rare_below, data_type: double, description: The setting committee.rare_below., config: *given}
      - {name: common_above, data_type: double, description: The setting committee.common_above., config: *given}
      - {name: precheck_above, data_type: double, description: The setting committee.precheck_above., config: *given}
      - {name: uncheck_below, data_type: double, description: The setting committee.uncheck_below., config: *given}
      - {name: false_discovery_rate, data_type: double, description: The setting committee.false_discovery_rate., config: *given}
      - {name: model_name, data_type: string, description: The association model's name., config: *given}
      - {name: model_position, data_type: int, description: Its place in the settings., config: *given}
      - {name: decay_window_days, data_type: double, description: Its decay window. NULL means no decay., config: *given}
      - {name: patients, data_type: bigint, description: Its distinct patients. NULL if they are few., config: *rounded}
      - {name: admissions, data_type: bigint, description: "The source's admissions. NULL if they are few.", config: *rounded}
      - {name: has_diagnoses, data_type: boolean, description: "Whether the source has any diagnosis.", config: *given}
      - {name: has_order_set_uses, data_type: boolean, description: "Whether any order names the set that it came from.", config: *given}
      - {name: is_synthetic, data_type: boolean, description: "Whether the source is the simulator's or the sample.", config: *given}

  - name: ordermine__data_quality
    description: One row for each table read, reason for setting rows aside, way of finding ingredients, feed, and gap in a feed.
    config: {meta: {published_as: data_quality, row_order: "kind, row_count desc, source_table, finding, first_day"}, <<: *public}
    columns:
      - {name: kind, data_type: string, description: 'read, set aside, ingredients, feed or gap.', config: *key}
      - {name: source_table, data_type: string, description: The source's table., config: *key}
      - {name: finding, data_type: string, description: 'The reason, the way, or the feed.', config: *key}
      - {name: row_count, data_type: bigint, description: 'Its rows, or the admissions whose site supplies a feed of orders. NULL if they are few, or if those set aside are of few patients.', config: *rounded}
      - {name: first_day, data_type: date, description: A gap's first day., config: &decision {meta: {rule: decision}}}
      - {name: last_day, data_type: date, description: 'A gap''s last day, or that on which a feed''s last min_cell_size patient-days begin.', config: *decision}
      - {name: is_fault, data_type: boolean, description: "Whether something is wrong with the data, and was not left out by design.", config: *key}
