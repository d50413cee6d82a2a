models:
  - {name: ordermine__model_settings, description: "Each association model's settings, and the definition that counts it."}
  - {name: ordermine__count_definitions, description: Each distinct way of counting. Models that differ only in decay share one.}
  - name: ordermine__patient_versions
    description: "What each definition sees of each patient, under a key that changes when that does."
    data_tests:
      - ordermine.grain: {arguments: {columns: [version_key]}}
  - name: ordermine__following_orders
    description: "For each version, interval and item, the orders that followed, as bits."
    data_tests:
      - ordermine.sample_grain: {arguments: {columns: [version_key, interval_index, item_key, block]}}
  - {name: ordermine__interval_weights, description: Each model's weight for each interval.}
  - {name: ordermine__model_totals, description: Each model's n.}
  - name: ordermine__model_items
    data_tests:
      - ordermine.sample_grain: {arguments: {columns: [model_key, item_key]}}
    description: "Each model's count of each kept item: its n_a, and its n_b."
    config: {contract: {enforced: true}, tags: [aggregate]}
    columns:
      - {name: model_key, data_type: int}
      - {name: item_key, data_type: int}
      - {name: model_name, data_type: string}
      - {name: item, data_type: string}
      - {name: category, data_type: string}
      - {name: description, data_type: string}
      - {name: is_candidate, data_type: boolean}
      - {name: comparator, data_type: string}
      - {name: n_item, data_type: double}
      - {name: n_category, data_type: double, description: The sum of n_item over the item's category.}
      - {name: item_squares, data_type: double, description: "As n_item, with each weight squared."}
      - {name: category_squares, data_type: double, description: "As n_category, likewise."}
      - {name: squares, data_type: double, description: "As n, likewise."}
      - {name: patients, data_type: bigint}
      - {name: n, data_type: double}
      - {name: item_order, data_type: int}
  - {name: ordermine__version_changes, description: "The versions to add to each definition's stored sums, or take out of them."}
  - {name: ordermine__pair_sums, description: "Exact weighted sums for each pair, and the ledger of the versions in them."}
  - name: ordermine__pair_counts
    data_tests:
      - ordermine.sample_grain: {arguments: {columns: [model_key, query_key, order_key]}}
    description: Each model's n_ab for each pair.
    config: {contract: {enforced: true}, tags: [aggregate]}
    columns:
      - {name: model_key, data_type: int}
      - {name: query_key, data_type: int}
      - {name: order_key, data_type: int}
      - {name: n_ab, data_type: double}
      - {name: patients, data_type: bigint}
  - {name: ordermine__pair_statistics, description: Each pair's 2x2 table and statistics.}
  - name: ordermine__peer_totals
    description: For each model that compares with peers, the sum of n_ab over each category of query item, for each order.
    config: {contract: {enforced: true}, tags: [aggregate]}
    columns:
      - {name: model_key, data_type: int}
      - {name: category, data_type: string}
      - {name: order_key, data_type: int}
      - {name: n_ab, data_type: double}
