# What the ranker `learned` is fitted on. All of it is patient-level.
models:
  - name: ordermine__learning_plans
    description: The models that predict orders and that association_models names, each with its follow-up.

  - name: ordermine__learning_instances
    description: >
      For each model, its instances from the start of a visit to a follow-up past the first day, with the visit's decay
      weight. A large source keeps the visits that weigh most.

  - name: ordermine__learning_cases
    description: One row for each model and order time that it learns from, in a visit's first day.
    columns:
      - &model_key {name: model_key, description: The model's key in ordermine__model_settings.}
      - &case_key {name: case_key, description: The case's number within the model.}
      - {name: visit_key, description: The visit's key in ordermine__visits.}
      - &patient_key {name: patient_key, description: The patient's key in ordermine__patients.}
      - {name: patient_draw, description: A seeded hash of the patient.}
      - {name: offset_us, description: Microseconds from arrival to the moment of the case.}
      - {name: draw, description: Its place in a seeded shuffle of the visit's order times.}
      - {name: visit_weight, description: The decay weight of the interval of arrival. The latest interval has 1.}
      - {name: weight, description: Its equal share of visit_weight.}

  - name: ordermine__learning_case_items
    description: One row for each learning case and kept item in its query or its truth.
    columns:
      - *model_key
      - *case_key
      - {name: item_key, description: The item's key in ordermine__item_catalog.}
      - {name: is_query, description: "Whether it was known at the moment. If not, it is an order that followed."}

  - name: ordermine__learning_charts
    description: >
      One row for each model, patient and interval, which is what the model's n counts, with its decay weight. A large
      source keeps those that weigh most.

  - name: ordermine__learning_chart_items
    description: One row for each chart and kept item in it.

  - name: ordermine__learning_folds
    description: The patients whom a fit holds back, one fold at a time, to choose its settings and to test itself.

  - name: ordermine__held_back_counts
    description: Each fold's part of the model's counts. Without it, ppv has not seen the fold either.
    columns:
      - *model_key
      - {name: fold, description: The fold.}
      - {name: query_key, description: The query item.}
      - {name: order_key, description: "The order, or 0 for the query item alone."}
      - {name: n, description: "The decayed n_ab, or n_a."}
