models:
  - {name: ordermine__model_settings, description: "Each association model's settings, and the plan that counts it."}
  - {name: ordermine__patient_split, description: Whether each patient is for training or for validation.}
  - {name: ordermine__visits, description: "Each encounter's span of time, declared or inferred."}
  - {name: ordermine__build_settings, description: "The settings of the build, so that a study can repeat them."}
  - {name: ordermine__counting_plans, description: Each distinct way of counting. Models that differ only in decay share one.}
  - {name: ordermine__units, description: "What each plan sees of each patient, under a key that changes when that does."}
  - {name: ordermine__followers, description: "For each unit, interval and item, the orders that followed, as bits."}
  - {name: ordermine__interval_weights, description: Each model's weight for each interval.}
  - {name: ordermine__model_totals, description: Each model's n.}
  - {name: ordermine__model_items, description: "Each model's count of each kept item: its n_a, and its n_b."}
  - {name: ordermine__pending_units, description: "The units to add to each plan's stored sums, or take out of them."}
  - {name: ordermine__summing_plans, description: "Each plan, and whether its stored sums can be used again."}
  - {name: ordermine__pair_sums, description: "Exact weighted sums for each pair, and the ledger of the units in them."}
  - {name: ordermine__pair_counts, description: Each model's n_ab for each pair.}
  - {name: ordermine__pair_statistics, description: Each pair's 2x2 table and statistics.}

unit_tests:
  - name: an_order_follows_for_exactly_24_hours
    model: ordermine__followers
    given:
      - {input: ref('ordermine__counting_plans'), rows: []}
      - {input: ref('ordermine__units'), rows: [{plan_key: 1, patient_key: 1, unit_key: 9}]}
      - {input: ref('ordermine__patient_items'), rows: [{patient_key: 1, item_key: 2}, {patient_key: 1, item_key: 3}]}
      - input: ref('ordermine__item_catalog')
        rows:
          - {item_key: 1, is_kept: true, is_candidate: false}
          - {item_key: 2, is_kept: true, is_candidate: true}
          - {item_key: 3, is_kept: true, is_candidate: true}
      - input: ref('ordermine__instances')
        rows:
          - {patient_key: 1, item_key: 1, item_time: "2011-01-01 08:00:00"}
          - {patient_key: 1, item_key: 2, item_time: "2011-01-02 08:00:00"}
          - {patient_key: 1, item_key: 3, item_time: "2011-01-02 08:00:01"}
    expect:
      rows:
        - {item_key: 0, mask: 0}
        - {item_key: 1, mask: 1}
        - {item_key: 2, mask: 3}
        - {item_key: 3, mask: 2}

  - name: a_negative_cell_d_leaves_the_ratios_null
    model: ordermine__pair_statistics
    given:
      - input: ref('ordermine__pair_counts')
        rows:
          - {model_key: 1, query_key: 1, order_key: 2, n_ab: 2}
          - {model_key: 1, query_key: 3, order_key: 4, n_ab: 4}
      - input: ref('ordermine__model_items')
        rows:
          - {model_key: 1, item_key: 1, n_item: 8, n: 10}
          - {model_key: 1, item_key: 2, n_item: 8, n: 10}
          - {model_key: 1, item_key: 3, n_item: 5, n: 10}
          - {model_key: 1, item_key: 4, n_item: 5, n: 10}
    expect:
      rows:
        - {query_key: 1, ppv: 0.25, odds_ratio: null, relative_risk: null}
        - {query_key: 3, ppv: 0.8, odds_ratio: 16, relative_risk: 4}
