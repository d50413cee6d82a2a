# These models are built only when the setting `study` is given.
models:
  - name: ordermine__case_moments
    description: The moments at which a prediction is tested. Patient-level.

  - name: ordermine__case_items
    description: One row for each case and item that is in its query or truth, or on its order set.
    data_tests:
      - ordermine.always_true:
          name: ordermine__a_query_item_is_never_on_offer
          arguments: {condition: not (is_query and (is_truth or is_on_order_set))}
    columns:
      - &case_key {name: case_key, description: The case's number.}
      - {name: item_key, description: The item's key in ordermine__item_catalog.}
      - {name: last_known_time, description: The query item's latest instance.}
      - {name: is_query, description: "Whether it came before the case's moment, or was known on arrival."}
      - {name: is_truth, description: Whether it is a candidate that was first ordered within the follow-up.}
      - {name: is_on_order_set, description: "Whether the order set listed it, and it was not yet ordered."}

  - name: ordermine__cases
    description: One row for each case, dropped ones too. Patient-level.
    columns:
      - *case_key
      - {name: patient_key, description: The patient's key in ordermine__patients.}
      - {name: patient_id, description: The patient.}
      - {name: encounter_id, description: "The encounter, if the source has ids."}
      - {name: first_time, description: The encounter's earliest instance.}
      - {name: arrival_time, description: The encounter's arrival.}
      - {name: moment, description: When the prediction is made.}
      - {name: order_set_id, description: "The order set that was opened then, if any."}
      - {name: k, description: "How many orders each method may suggest: as many as the order set, or else 10."}
      - {name: drop_reason, description: Why the case is not scored. NULL if it is.}

  - name: ordermine__unit_pairs
    description: The pairs of each patient in each plan, for resampling. Patient-level.
