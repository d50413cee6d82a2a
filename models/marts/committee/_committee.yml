models:
  - name: ordermine__learned_order_sets
    description: >
      One row for each association model, common diagnosis or team, and order or group of its admissions' first day.
    config: {alias: learned_order_sets, <<: &public {schema: null, access: public, contract: {enforced: true}}}
    columns:
      - &association_model {name: model_name, data_type: string, description: The association model's name.}
      - &as_of {name: as_of_date, data_type: date, description: "The source's last day, or the build's if dates are shifted."}
      - {name: subject_item, data_type: string, description: The diagnosis or team.}
      - &subject_name {name: subject_description, data_type: string, description: Its name.}
      - {name: subject_category, data_type: string, description: "admission_diagnosis, problem or team."}
      - {name: is_coded_afterwards, data_type: boolean, description: "Whether it is a discharge diagnosis, unknown when the orders were placed."}
      - {name: repeats_a_child, data_type: boolean, description: Whether a more specific diagnosis code has the very same admissions.}
      - {name: admissions, data_type: bigint, description: "The subject's admissions whose site supplies orders of this category, unweighted."}
      - {name: order_rank, data_type: bigint, description: "Rank by rate, 1 the highest."}
      - &order {name: order_item, data_type: string, description: The order's key.}
      - &order_name {name: order_description, data_type: string, description: The order's name.}
      - &category {name: order_category, data_type: string, description: The order's category.}
      - {name: section, data_type: string, description: "Where it stands in the set, such as Anti-infectives or As needed."}
      - {name: is_group, data_type: boolean, description: "Whether it is a group of alternatives, whose members order_groups lists."}
      - {name: group_item, data_type: string, description: The narrowest group of this set that holds it.}
      - {name: part_of_item, data_type: string, description: "For an ingredient that comes in a combination, the row that stands for both."}
      - &as_needed {name: is_as_needed, data_type: boolean, description: "Whether it is ordered as needed (PRN)."}
      - {name: weighted_patients, data_type: double, description: "The denominator: those admissions, weighted by decay."}
      - {name: weighted_patients_ordered, data_type: double, description: "The numerator: those with the order in their first day."}
      - {name: all_weighted_patients, data_type: double, description: "The denominator for all admissions, the subject's included."}
      - {name: all_weighted_patients_ordered, data_type: double, description: Its numerator.}
      - &rate {name: rate, data_type: double, description: Numerator over denominator.}
      - &lower {name: rate_lower, data_type: double, description: "Lower end of the 95% interval."}
      - &upper {name: rate_upper, data_type: double, description: "Upper end of the 95% interval."}
      - &design
        name: design_effect
        data_type: double
        description: >
          The interval is Wilson's for the denominator divided by this. Clinicians, sites and history raise it, and decay lowers it.
      - &small {name: has_small_cell, data_type: boolean, description: Whether fewer than min_cell_size distinct patients had the order.}
      - {name: relative_risk, data_type: double, description: The rate over that of all other admissions.}
      - {name: is_routine, data_type: boolean, description: "Whether it is common in other admissions too, and under 1.5 times as common here."}
      - {name: is_prechecked, data_type: boolean, description: "Whether rate_lower is over precheck_above, unless it is as needed. For a group, one member is to be chosen."}
      - {name: usual_dose, data_type: string, description: The commonest dose of an admission's first such order.}
      - {name: dose_share, data_type: double, description: Its share of those that state a dose.}
      - {name: usual_route, data_type: string, description: A medication's route.}
      - {name: route_share, data_type: double, description: This route's share among the drug's routes.}
      - {name: usual_frequency, data_type: string, description: The commonest frequency of an admission's first such order.}
      - {name: frequency_share, data_type: double, description: Its share of those that state one.}
      - {name: median_hours, data_type: int, description: "When it is first ordered: the median, in hours from the arrival."}

  - name: ordermine__order_set_usage
    description: One row for each item of each order set now in force. A set with too few patients has no figures.
    config: {alias: order_set_usage, <<: *public}
    columns:
      - &span {name: model_name, data_type: string, description: "The time that was counted, without decay, such as last 730 days or since 2024-03-01."}
      - *as_of
      - &set {name: order_set_id, data_type: string, description: The order set's id.}
      - &set_name {name: order_set_name, data_type: string, description: The order set's name.}
      - *order
      - *order_name
      - *category
      - *as_needed
      - {name: is_prechecked, data_type: boolean, description: Whether the set pre-checks the order.}
      - {name: patients, data_type: bigint, description: "The denominator: distinct patients who had this version of the set."}
      - &ordered
        name: patients_ordered
        data_type: bigint
        description: "The numerator: those who had the order within 24 hours, by any route of ordering."
      - *rate
      - *lower
      - *upper
      - *design
      - *small
      - {name: version_from, data_type: date, description: The day of the set's last change. NULL if it is unknown.}

  - name: ordermine__order_set_review
    description: One row for each order set, decision and order that the evidence supports, unless it stands rejected.
    config: {alias: order_set_review, <<: *public}
    data_tests:
      - ordermine.grain:
          name: ordermine__review_has_one_row_a_decision
          arguments: {columns: [order_set_id, decision, order_item]}
    columns:
      - *span
      - *as_of
      - *set
      - *set_name
      - {name: decision, data_type: string, description: "add, remove, pre-check, un-check, or retire for a set that nobody uses."}
      - {name: order_item, data_type: string, description: The order's key. NULL for retire.}
      - *order_name
      - *category
      - *as_needed
      - {name: evidence, data_type: string, description: "What was found, in words."}
      - {name: patients, data_type: bigint, description: "The denominator: distinct patients who had the set, or for retire any set."}
      - *ordered
      - *rate
      - *lower
      - *upper
      - *design
      - *small
      - &q {name: q_value, data_type: double, description: The least false discovery rate at which the row would appear.}
      - {name: status, data_type: string, description: "open, or the latest decision: accepted or deferred."}

  - name: ordermine__order_set_decisions
    description: One row for each recorded decision, with the order's rate before and after an accepted change.
    config: {alias: order_set_decisions, <<: *public}
    columns:
      - {name: as_of_date, data_type: date, description: "The source's last day, or the build's if dates are shifted."}
      - {name: position, data_type: int, description: "Its place in the record, 1 the earliest."}
      - {name: order_set_id, data_type: string, description: "The order set's id, or what was written if none fits."}
      - {name: order_set_name, data_type: string, description: "The order set's name."}
      - {name: decision, data_type: string, description: "What was suggested: add, remove, pre-check, un-check or retire."}
      - {name: order_item, data_type: string, description: "The order's key, or what was written if none fits. NULL for retire."}
      - {name: order_description, data_type: string, description: "The order's name."}
      - {name: order_category, data_type: string, description: "The order's category."}
      - {name: outcome, data_type: string, description: "accepted, rejected, deferred or reopened."}
      - {name: decided_on, data_type: date, description: "The day of the decision."}
      - {name: reason, data_type: string, description: "The committee's reason."}
      - {name: problem, data_type: string, description: "Why the row has no effect. NULL if it names one set and order."}
      - {name: is_latest, data_type: boolean, description: "Whether it stands: no later decision replaces it."}
      - {name: is_in_set, data_type: boolean, description: "Whether the set in force has the change."}
      - {name: applied_on, data_type: date, description: "For an accepted change that stands, the day from which the set has had it."}
      - {name: patients_before, data_type: bigint, description: "Distinct patients who had the set in the review_days before that day."}
      - {name: patients_ordered_before, data_type: bigint, description: "Those who had the order."}
      - {name: rate_before, data_type: double, description: "Their share."}
      - {name: rate_lower_before, data_type: double, description: "Lower end of its 95% interval."}
      - {name: rate_upper_before, data_type: double, description: "Upper end of that interval."}
      - {<<: *design, name: design_effect_before}
      - {<<: *small, name: has_small_cell_before}
      - {name: patients, data_type: bigint, description: "Distinct patients who had the set in the review_days from that day."}
      - {name: patients_ordered, data_type: bigint, description: "Those who had the order."}
      - {name: rate, data_type: double, description: "Their share."}
      - {name: rate_lower, data_type: double, description: "Lower end of its 95% interval."}
      - {name: rate_upper, data_type: double, description: "Upper end of that interval."}
      - *design
      - *small

  - name: ordermine__guideline_gaps
    description: One row for each diagnosis and order where practice departs from the guideline, or that the source lacks.
    config: {alias: guideline_gaps, materialized: view, <<: *public}
    columns:
      - *span
      - *as_of
      - {name: diagnosis_item, data_type: string, description: "The admission diagnosis, or the guideline's text if there is none."}
      - &diagnosis_name {name: diagnosis_description, data_type: string, description: Its name.}
      - *order
      - *order_name
      - name: finding
        data_type: string
        description: recommended but rare, common but advised against, diagnosis not in the source, or order not in the source.
      - {name: guideline_source, data_type: string, description: The source that the guideline file names.}
      - {name: patients, data_type: bigint, description: "The denominator: admissions with the diagnosis."}
      - &admitted {<<: *ordered, description: "The numerator: those with the order in their first day."}
      - *rate
      - *lower
      - *upper
      - *design
      - *small
      - *q

  - name: ordermine__guideline_checks
    description: One row for each diagnosis and order of the guideline, checked or not.
    config: {alias: guideline_checks, <<: *public}
    columns:
      - *span
      - *as_of
      - {name: diagnosis_item, data_type: string, description: "The admission diagnosis, or the guideline's text if there is none."}
      - *diagnosis_name
      - *order
      - *order_name
      - name: finding
        data_type: string
        description: >
          recommended but rare, common but advised against or no gap found.
          Or why it was not checked: too few admissions, reviewers differ, diagnosis not in the source, or order not in the source.
      - {name: guideline_source, data_type: string, description: The source that the guideline file names.}
      - {name: patients, data_type: bigint, description: "The denominator: admissions with the diagnosis."}
      - *admitted
      - *rate
      - *lower
      - *upper
      - *design
      - *small
      - *q
      - {name: direction, data_type: string, description: "for, against, or unresolved if its reviewers differ."}
      - {name: patients_met, data_type: bigint, description: "Admissions with the order, or for a recommended one with any recommended alternative."}
      - {<<: *small, name: has_small_cell_met}

  - name: ordermine__order_trends
    description: One row for each admission diagnosis or team, order and calendar period. Empty if the source is date-shifted.
    config: {alias: order_trends, <<: *public}
    columns:
      - &periods {name: model_name, data_type: string, description: "The periods that were counted, without decay."}
      - *as_of
      - {name: subject_item, data_type: string, description: "The admission diagnosis or team, or all admissions."}
      - *subject_name
      - *order
      - *order_name
      - *category
      - &period {name: period_start, data_type: date, description: The period's first day. The last period may be incomplete.}
      - &period_patients {name: patients, data_type: bigint, description: "The denominator: the period's admissions."}
      - *admitted
      - *rate
      - *lower
      - *upper
      - *design
      - *small

  - name: ordermine__drift_alerts
    description: >
      One row for each admission diagnosis, period and order whose rate differs from that of the period before by more
      than noise, the season and the mix of clinicians and sites explain. Empty if the source is date-shifted.
    config: {alias: drift_alerts, <<: *public}
    columns:
      - *periods
      - *as_of
      - {name: diagnosis_item, data_type: string, description: "The admission diagnosis, or all admissions."}
      - *diagnosis_name
      - *period
      - *order
      - *order_name
      - *category
      - {name: change, data_type: string, description: "rose or fell; appeared or vanished if by a factor of 20 or more."}
      - {name: patients_before, data_type: bigint, description: The denominator of the period before.}
      - {name: patients_ordered_before, data_type: bigint, description: Its numerator.}
      - {name: rate_before, data_type: double, description: Its rate.}
      - {<<: *lower, name: rate_lower_before}
      - {<<: *upper, name: rate_upper_before}
      - {<<: *design, name: design_effect_before}
      - {<<: *small, name: has_small_cell_before}
      - *period_patients
      - *admitted
      - *rate
      - *lower
      - *upper
      - *design
      - *small
      - *q
      - {name: is_likely_replacement, data_type: boolean, description: "Whether an alternative moved as far the other way, or an order ended for good as it began."}
      - {name: counterpart_item, data_type: string, description: "The order that it likely replaced, or that likely replaced it."}
      - {name: counterpart_description, data_type: string, description: That order's name.}
