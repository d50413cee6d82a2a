models:
  - {name: ordermine__orders, description: Medication and other orders in one shape.}
  - {name: ordermine__order_kinds, description: "Each distinct kind of order, with the rule that sets it aside, if any."}
  - {name: ordermine__rxnorm_ingredients, description: Each RxNorm concept beside each of its ingredients.}
  - {name: ordermine__kind_ingredients, description: "Each kind of medication order's ingredients, and how they were found."}
  - {name: ordermine__kind_items, description: The items that each kind of order becomes.}
  - {name: ordermine__order_instances, description: Orders as instances.}
  - {name: ordermine__lab_kinds, description: "How to bin each test, unit and flag."}
  - {name: ordermine__lab_instances, description: Lab results as binned instances.}
  - {name: ordermine__diagnosis_names, description: One name for each ICD code that any vocabulary has.}
  - {name: ordermine__diagnosis_ancestors, description: Each diagnosis code beside itself and its ancestors.}
  - {name: ordermine__diagnosis_instances, description: "Diagnoses as instances, at the time when each was known."}
  - {name: ordermine__stays, description: One row for each encounter that the source declares.}
  - {name: ordermine__arrival_demographics, description: "Each encounter's patient, as known on arrival."}
  - {name: ordermine__context_instances, description: "Demographics, teams and deaths as instances."}
  - {name: ordermine__prepared_instances, description: "Every instance under its own ids and code, and every row set aside."}
  - {name: ordermine__accounted_rows, description: "Prepared instances, and the input rows that describe and are none."}
  - {name: ordermine__row_tallies, description: "How many rows each input, source table, code and reason has."}
  - {name: ordermine__merges, description: The checked rules for merging renamed items.}
  - {name: ordermine__item_codes, description: "Each code of the source, and the item that it counts as."}
  - {name: ordermine__encounters, description: "Each encounter id in the instances, with their span and a hash of them."}
  - {name: ordermine__patients, description: "Each patient's key, which changes when their instances do."}
  - {name: ordermine__instances, description: "The instances as whole numbers, stored in order of patient."}
  - {name: ordermine__source_span, description: "The first and last believable instance, and whether dates are shifted."}
  - {name: ordermine__patient_items, description: Each patient's distinct instances of each item.}
  - {name: ordermine__order_set_uses, description: Each time that orders were placed through an order set.}
  - {name: ordermine__item_catalog, description: "Every item, and whether it is kept and a candidate."}
  - {name: ordermine__order_set_items, description: The items of each version of each order set.}

unit_tests:
  - name: diagnoses_roll_up_within_their_own_version
    model: ordermine__diagnosis_ancestors
    given:
      - input: ref('ordermine__input_diagnoses')
        rows:
          - {icd_version: 9, icd_code: E849.0}
          - {icd_version: 9, icd_code: v5811}
          - {icd_version: 9, icd_code: "38.9"}
          - {icd_version: 10, icd_code: E119}
          - {icd_version: 10, icd_code: W19.XXXA}
          - {icd_version: 9, icd_code: J18.9}
      - input: ref('ordermine__diagnosis_names')
        format: sql
        rows: select 9 as icd_version, 'V58' as bare_code, 'Aftercare' as description
    expect:
      rows:
        - {code: icd9/E849.0, description: ICD-9 E849.0}
        - {code: icd9/E849, description: ICD-9 E849}
        - {code: icd9/V58.11, description: ICD-9 V58.11}
        - {code: icd9/V58.1, description: ICD-9 V58.1}
        - {code: icd9/V58, description: Aftercare}
        - {code: icd9/038.9, description: ICD-9 038.9}
        - {code: icd9/038, description: ICD-9 038}
        - {code: icd10/E11.9, description: ICD-10 E11.9}
        - {code: icd10/E11, description: ICD-10 E11}
        - {code: icd10/W19.XXXA, description: ICD-10 W19.XXXA}
        - {code: icd10/W19, description: ICD-10 W19}

  - name: an_unflagged_test_is_binned_at_two_standard_deviations
    model: ordermine__lab_kinds
    given:
      - input: ref('ordermine__input_lab_results')
        rows:
          - {test_code: CRP, value: 1}
          - {test_code: CRP, value: 3}
          - {test_code: CRP, value: 5}
          - {test_code: K, value: 7, flag: HH}
    expect:
      rows:
        - {test_code: CRP, flag_bin: null, low_limit: -1, high_limit: 7}
        - {test_code: K, flag_bin: high, low_limit: null, high_limit: null}
