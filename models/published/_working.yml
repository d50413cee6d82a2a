models:
  - name: ordermine__replaced_names
    description: The items whose name could be private, and what stands for it.
    config: {contract: {enforced: true}}
    columns:
      - {name: item, data_type: string}
      - {name: description, data_type: string}
  - {name: ordermine__rounded_items, description: "Each model's items that may be published, with rounded counts."}
  - {name: ordermine__rounded_pairs, description: Likewise for pairs.}
  - {name: ordermine__rounded_learned_sets, description: "The learned sets that may be published, decayed or not."}
  - {name: ordermine__repeating_subjects, description: The diagnoses whose published figures would only repeat a child's.}
  - name: ordermine__weight_carriers
    description: Under which published items each item's learned weights go.
    config: {materialized: view, contract: {enforced: true}}
    columns:
      - {name: item_id, data_type: bigint}
      - {name: carrier_id, data_type: bigint}
      - {name: decimals, data_type: int}
  - name: ordermine__release_basis
    description: Checksums of the patients and settings behind the figures. They stay in the workspace.
    config: {contract: {enforced: true}}
    columns:
      - {name: bucket, data_type: bigint}
      - {name: checksum, data_type: bigint}
      - {name: content_checksum, data_type: bigint}
      - {name: settings, data_type: string}
      - {name: fewest_changes, data_type: int}
