sources:
  - name: reference
    schema: "{{ target.schema }}_ordermine_files"
    tables:
      - name: guidelines
        description: One row for each diagnosis, order and reviewer of a guideline reference.
        columns:
          - {name: diagnosis, config: &required {meta: {required: true}}}
          - {name: item, config: *required}
          - {name: direction, config: {meta: {required: true, choices: {for: [], against: []}}}}
          - {name: source}
          - {name: reviewer}
      - name: review_decisions
        description: One row for each time that a committee decided on a suggestion.
        columns:
          - {name: order_set_id, config: {meta: {required: true, aliases: [order_set, order_set_name]}}}
          - name: decision
            config: {meta: {required: true, choices: {add: [], remove: [], pre-check: [precheck], un-check: [uncheck], retire: []}}}
          - {name: item, config: {meta: {required: true, aliases: [order_item, order, order_description]}}}
          - name: outcome
            config: {meta: {required: true, choices: {accepted: [accept], rejected: [reject], deferred: [defer], reopened: [reopen, open]}}}
          - {name: decided_on, data_type: date, config: {meta: {aliases: [date, decision_date]}}}
          - {name: reason}

models:
  - name: ordermine__review_span
    description: "One row with the committee's settings, the time under review and the as-of date."
    config: {contract: {enforced: true}}
    columns:
      - {name: hours_before_arrival, data_type: double}
      - {name: hours_after_arrival, data_type: double}
      - {name: review_days, data_type: double}
      - {name: period_months, data_type: double}
      - {name: rare_below, data_type: double}
      - {name: common_above, data_type: double}
      - {name: precheck_above, data_type: double}
      - {name: uncheck_below, data_type: double}
      - {name: false_discovery_rate, data_type: double}
      - {name: last_time, data_type: timestamp}
      - {name: is_date_shifted, data_type: boolean}
      - {name: review_from, data_type: timestamp}
      - {name: model_name, data_type: string}
      - {name: as_of_date, data_type: date}
  - {name: ordermine__current_set_items, description: Each item of each order set's version in force at the end of the source.}
  - {name: ordermine__guideline_advice, description: "Each diagnosis and order of the guideline, with its reviewers' direction."}
  - {name: ordermine__first_day_rates, description: "Each group's rate of each entry that matters to it. It holds small cells."}
  - {name: ordermine__period_changes, description: "Each order's move from one period to the next, with its P value."}
  - {name: ordermine__learned_entries, description: The rows of first_day_rates that make the learned sets.}
  - {name: ordermine__learned_sets, description: "The learned sets, with the undecayed ones of subjects that decay leaves too light."}
  - {name: ordermine__usual_orders, description: "The usual dose, route, frequency and time of those entries, and of the sets' drugs."}
  - {name: ordermine__matched_decisions, description: "Each recorded decision, with the set and order that it means."}
  - {name: ordermine__decision_states, description: "Those, with whether each stands, and when the set followed it."}
  - {name: ordermine__order_set_spans, description: "Each stretch of a set's use that is counted, and each order of interest in it."}
  - {name: ordermine__order_set_occasions, description: Each patient's first use of the set in each span.}
  - {name: ordermine__order_set_orders, description: Each order around each occasion.}
  - {name: ordermine__order_set_rates, description: "For each span and order, the share of the set's users who had it."}
