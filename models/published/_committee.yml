# Each column that leaves the workspace declares its rule. docs/publishing.md says what each rule means.
models:
  - name: ordermine__published_learned_order_sets
    description: 'One row for each association model, common diagnosis or team, and order or group of its admissions'' first day. Counts are rounded.'
    config: {materialized: view, meta: {published_as: learned_order_sets, row_order: "model_name, subject_item, order_rank"}, <<: &public {access: public, contract: {enforced: true}}}
    columns: &learned_columns
      - {name: model_name, data_type: string, description: The association model's name., config: &given {meta: {rule: given}}}
      - {name: as_of_date, data_type: date, description: 'The source''s last day, or the build''s if dates are shifted.', config: *given}
      - {name: subject_item, data_type: string, description: The diagnosis or team., config: &key {meta: {rule: key}}}
      - {name: subject_description, data_type: string, description: Its name., config: &name {meta: {rule: name}}}
      - {name: subject_category, data_type: string, description: 'admission_diagnosis, problem or team.', config: *key}
      - {name: is_coded_afterwards, data_type: boolean, description: 'Whether it is a discharge diagnosis, unknown when the orders were placed.', config: *key}
      - {name: repeats_a_child, data_type: boolean, description: Whether a more specific diagnosis code has the same admissions or nearly., config: &derived {meta: {rule: derived}}}
      - {name: admissions, data_type: bigint, description: 'The subject''s admissions whose site supplies orders of this category, unweighted.', config: &rounded {meta: {rule: rounded}}}
      - {name: order_rank, data_type: bigint, description: 'Rank by rate, 1 the highest.', config: *derived}
      - {name: order_item, data_type: string, description: The order's key., config: *key}
      - {name: order_description, data_type: string, description: The order's name., config: *name}
      - {name: order_category, data_type: string, description: The order's category., config: *key}
      - {name: section, data_type: string, description: 'Where it stands in the set, such as Anti-infectives or As needed.', config: *key}
      - {name: is_group, data_type: boolean, description: 'Whether it is a group of alternatives, whose members order_groups lists.', config: *key}
      - {name: group_item, data_type: string, description: The narrowest group of this set that holds it., config: *derived}
      - {name: part_of_item, data_type: string, description: 'For an ingredient that comes in a combination, the row that stands for both.', config: *key}
      - {name: is_as_needed, data_type: boolean, description: Whether it is ordered as needed (PRN)., config: *key}
      - {name: weighted_patients, data_type: double, description: 'The denominator: those admissions, weighted by decay.', config: *rounded}
      - {name: weighted_patients_ordered, data_type: double, description: 'The numerator: those with the order in their first day.', config: *rounded}
      - {name: rate, data_type: double, description: Numerator over denominator., config: *derived}
      - {name: rate_lower, data_type: double, description: 'Lower end of the 95% interval, widened for rounding. 0 if the rate is hidden.', config: *derived}
      - {name: rate_upper, data_type: double, description: 'Upper end of that interval. If the rate is hidden, the most that it could be.', config: *derived}
      - {name: has_small_cell, data_type: boolean, description: Always false., config: &constant {meta: {rule: constant}}}
      - {name: relative_risk, data_type: double, description: The rate over that of all other admissions., config: *derived}
      - {name: is_routine, data_type: boolean, description: 'Whether it is common in other admissions too, and under 1.5 times as common here.', config: *derived}
      - {name: is_prechecked, data_type: boolean, description: 'Whether rate_lower is over precheck_above, unless it is as needed.', config: *derived}
      - {name: usual_dose, data_type: string, description: The commonest dose of an admission's first such order., config: *name}
      - {name: dose_share, data_type: double, description: Its share of those that state a dose. NULL if hidden., config: *derived}
      - {name: usual_route, data_type: string, description: A medication's route., config: *name}
      - {name: route_share, data_type: double, description: This route's share among the drug's routes. NULL if hidden., config: *derived}
      - {name: usual_frequency, data_type: string, description: The commonest frequency of an admission's first such order., config: *name}
      - {name: frequency_share, data_type: double, description: Its share of those that state one. NULL if hidden., config: *derived}
      - {name: median_hours, data_type: int, description: 'When it is first ordered: the median, in hours from the arrival. Where counts are rounded, it may be one more.', config: *rounded}

  - name: ordermine__published_undecayed_order_sets
    description: 'Likewise for each subject that decay leaves too light for learned_order_sets: its latest 120 admissions within twice review_days, without decay, against all the others of that time. The model''s name ends in ", undecayed".'
    config: {materialized: view, meta: {published_as: undecayed_order_sets, row_order: "model_name, subject_item, order_rank"}, <<: *public}
    columns: *learned_columns

  - name: ordermine__published_order_set_usage
    description: One row for each item of each order set now in force. A set with too few patients has no figures. Counts are rounded.
    config: {materialized: view, meta: {published_as: order_set_usage, row_order: "order_set_id, order_item"}, <<: *public}
    columns:
      - {name: model_name, data_type: string, description: 'The time that was counted, without decay, such as last 730 days.', config: *given}
      - {name: as_of_date, data_type: date, description: 'The source''s last day, or the build''s if dates are shifted.', config: *given}
      - {name: order_set_id, data_type: string, description: The order set's id., config: *given}
      - {name: order_set_name, data_type: string, description: The order set's name., config: *given}
      - {name: order_item, data_type: string, description: The order's key., config: *key}
      - {name: order_description, data_type: string, description: The order's name., config: *name}
      - {name: order_category, data_type: string, description: The order's category., config: *key}
      - {name: is_as_needed, data_type: boolean, description: Whether it is ordered as needed (PRN)., config: *key}
      - {name: is_prechecked, data_type: boolean, description: Whether the set pre-checks the order., config: *given}
      - {name: patients, data_type: bigint, description: 'The denominator: distinct patients who had this version of the set.', config: *rounded}
      - {name: patients_ordered, data_type: bigint, description: 'The numerator: those who had the order within 24 hours, by any route of ordering. NULL if hidden.', config: *rounded}
      - {name: rate, data_type: double, description: Numerator over denominator. NULL if hidden., config: *derived}
      - {name: rate_lower, data_type: double, description: 'Lower end of the 95% interval, widened for rounding. 0 if the rate is hidden.', config: *derived}
      - {name: rate_upper, data_type: double, description: 'Upper end of that interval. If the rate is hidden, the most that it could be.', config: *derived}
      - {name: has_small_cell, data_type: boolean, description: Whether figures are hidden by the small-cell rule., config: *derived}
      - {name: version_from, data_type: date, description: The day of the set's last change. NULL if it is unknown., config: *given}

  - name: ordermine__published_order_set_review
    description: 'One row for each order set, decision and order that the evidence supports, unless it stands rejected. Counts are rounded.'
    config: {materialized: view, meta: {published_as: order_set_review, row_order: "order_set_id, decision, order_item"}, <<: *public}
    columns:
      - {name: model_name, data_type: string, description: 'The time that was counted, without decay, such as last 730 days.', config: *given}
      - {name: as_of_date, data_type: date, description: 'The source''s last day, or the build''s if dates are shifted.', config: *given}
      - {name: order_set_id, data_type: string, description: The order set's id., config: *given}
      - {name: order_set_name, data_type: string, description: The order set's name., config: *given}
      - {name: decision, data_type: string, description: 'add, remove, pre-check, un-check, or retire for a set that nobody uses.', config: &decision {meta: {rule: decision}}}
      - {name: order_item, data_type: string, description: The order's key. NULL for retire., config: *key}
      - {name: order_description, data_type: string, description: The order's name., config: *name}
      - {name: order_category, data_type: string, description: The order's category., config: *key}
      - {name: is_as_needed, data_type: boolean, description: Whether it is ordered as needed (PRN)., config: *key}
      - {name: evidence, data_type: string, description: 'What was found, in words.', config: *decision}
      - {name: patients, data_type: bigint, description: 'The denominator: distinct patients who had the set, or for retire any set.', config: *rounded}
      - {name: patients_ordered, data_type: bigint, description: 'The numerator: those who had the order within 24 hours, by any route of ordering. NULL if hidden.', config: *rounded}
      - {name: rate, data_type: double, description: Numerator over denominator. NULL if hidden., config: *derived}
      - {name: rate_lower, data_type: double, description: 'Lower end of the 95% interval, widened for rounding. 0 if the rate is hidden.', config: *derived}
      - {name: rate_upper, data_type: double, description: 'Upper end of that interval. If the rate is hidden, the most that it could be.', config: *derived}
      - {name: has_small_cell, data_type: boolean, description: Whether figures are hidden by the small-cell rule., config: *derived}
      - {name: q_value, data_type: double, description: 'A false discovery rate at which the row appears. With min_cell_size 1, the least such rate.', config: *given}
      - {name: status, data_type: string, description: "open, or the latest decision: accepted or deferred.", config: *given}

  - name: ordermine__published_guideline_gaps
    description: 'One row for each diagnosis and order where practice departs from the guideline, or that the source lacks. Counts are rounded.'
    config: {materialized: view, meta: {published_as: guideline_gaps, row_order: "diagnosis_item, finding, order_item"}, <<: *public}
    columns:
      - {name: model_name, data_type: string, description: 'The time that was counted, without decay, such as last 730 days.', config: *given}
      - {name: as_of_date, data_type: date, description: 'The source''s last day, or the build''s if dates are shifted.', config: *given}
      - {name: diagnosis_item, data_type: string, description: 'The admission diagnosis, or the guideline''s text if there is none.', config: *key}
      - {name: diagnosis_description, data_type: string, description: Its name., config: *name}
      - {name: order_item, data_type: string, description: The order's key., config: *key}
      - {name: order_description, data_type: string, description: The order's name., config: *name}
      - {name: finding, data_type: string, description: 'recommended but rare, common but advised against, diagnosis not in the source, or order not in the source.', config: *decision}
      - {name: guideline_source, data_type: string, description: The source that the guideline file names., config: *given}
      - {name: patients, data_type: bigint, description: 'The denominator: admissions with the diagnosis.', config: *rounded}
      - {name: patients_ordered, data_type: bigint, description: 'The numerator: those with the order in their first day. NULL if hidden.', config: *rounded}
      - {name: rate, data_type: double, description: Numerator over denominator. NULL if hidden., config: *derived}
      - {name: rate_lower, data_type: double, description: 'Lower end of the 95% interval, widened for rounding. 0 if the rate is hidden.', config: *derived}
      - {name: rate_upper, data_type: double, description: 'Upper end of that interval. If the rate is hidden, the most that it could be.', config: *derived}
      - {name: has_small_cell, data_type: boolean, description: Whether figures are hidden by the small-cell rule., config: *derived}
      - {name: q_value, data_type: double, description: 'A false discovery rate at which the row appears. With min_cell_size 1, the least such rate.', config: *given}

  - name: ordermine__published_guideline_checks
    description: 'One row for each diagnosis and order of the guideline, checked or not. Counts are rounded.'
    config: {materialized: view, meta: {published_as: guideline_checks, row_order: "diagnosis_item, finding, order_item"}, <<: *public}
    columns:
      - {name: model_name, data_type: string, description: 'The time that was counted, without decay, such as last 730 days.', config: *given}
      - {name: as_of_date, data_type: date, description: 'The source''s last day, or the build''s if dates are shifted.', config: *given}
      - {name: diagnosis_item, data_type: string, description: 'The admission diagnosis, or the guideline''s text if there is none.', config: *key}
      - {name: diagnosis_description, data_type: string, description: Its name., config: *name}
      - {name: order_item, data_type: string, description: The order's key., config: *key}
      - {name: order_description, data_type: string, description: The order's name., config: *name}
      - {name: finding, data_type: string, description: 'recommended but rare, common but advised against or no gap found. Or why it was not checked: too few admissions, reviewers differ, diagnosis not in the source, or order not in the source.', config: *decision}
      - {name: guideline_source, data_type: string, description: The source that the guideline file names., config: *given}
      - {name: patients, data_type: bigint, description: 'The denominator: admissions with the diagnosis.', config: *rounded}
      - {name: patients_ordered, data_type: bigint, description: 'The numerator: those with the order in their first day. NULL if hidden.', config: *rounded}
      - {name: rate, data_type: double, description: Numerator over denominator. NULL if hidden., config: *derived}
      - {name: rate_lower, data_type: double, description: 'Lower end of the 95% interval, widened for rounding. 0 if the rate is hidden.', config: *derived}
      - {name: rate_upper, data_type: double, description: 'Upper end of that interval. If the rate is hidden, the most that it could be.', config: *derived}
      - {name: has_small_cell, data_type: boolean, description: Whether figures are hidden by the small-cell rule., config: *derived}
      - {name: q_value, data_type: double, description: 'A false discovery rate at which the row appears. With min_cell_size 1, the least such rate.', config: *given}
      - {name: direction, data_type: string, description: "for, against, or unresolved if its reviewers differ.", config: *given}
      - {name: rate_met, data_type: double, description: "The share with the order, or for a recommended one with any recommended alternative. NULL if hidden.", config: *derived}

  - name: ordermine__published_order_set_decisions
    description: "One row for each recorded decision, with the order's rate before and after an accepted change. Counts are rounded."
    config: {materialized: view, meta: {published_as: order_set_decisions, row_order: "position"}, <<: *public}
    columns:
      - {name: as_of_date, data_type: date, description: "The source's last day, or the build's if dates are shifted.", config: *given}
      - {name: position, data_type: int, description: "Its place in the record, 1 the earliest.", config: *given}
      - {name: order_set_id, data_type: string, description: "The order set's id, or what was written if none fits.", config: *given}
      - {name: order_set_name, data_type: string, description: "The order set's name.", config: *given}
      - {name: decision, data_type: string, description: "What was suggested: add, remove, pre-check, un-check or retire.", config: *given}
      - {name: order_item, data_type: string, description: "The order's key, or what was written if none fits. NULL for retire.", config: *given}
      - {name: order_description, data_type: string, description: "The order's name.", config: *name}
      - {name: order_category, data_type: string, description: "The order's category.", config: *given}
      - {name: outcome, data_type: string, description: "accepted, rejected, deferred or reopened.", config: *given}
      - {name: decided_on, data_type: date, description: "The day of the decision.", config: *given}
      - {name: reason, data_type: string, description: "The committee's reason.", config: *given}
      - {name: problem, data_type: string, description: "Why the row has no effect. NULL if it names one set and order.", config: *given}
      - {name: is_latest, data_type: boolean, description: "Whether it stands: no later decision replaces it.", config: *given}
      - {name: is_in_set, data_type: boolean, description: "Whether the set in force has the change.", config: *given}
      - {name: applied_on, data_type: date, description: "For an accepted change that stands, the day from which the set has had it.", config: *given}
      - {name: patients_before, data_type: bigint, description: "Distinct patients who had the set in the review_days before that day.", config: *rounded}
      - {name: patients_ordered_before, data_type: bigint, description: "Those who had the order.", config: *rounded}
      - {name: rate_before, data_type: double, description: "Their share.", config: *derived}
      - {name: rate_lower_before, data_type: double, description: "Lower end of its 95% interval.", config: *derived}
      - {name: rate_upper_before, data_type: double, description: "Upper end of that interval.", config: *derived}
      - {name: patients, data_type: bigint, description: "Distinct patients who had the set in the review_days from that day.", config: *rounded}
      - {name: patients_ordered, data_type: bigint, description: "Those who had the order.", config: *rounded}
      - {name: rate, data_type: double, description: "Their share.", config: *derived}
      - {name: rate_lower, data_type: double, description: "Lower end of its 95% interval.", config: *derived}
      - {name: rate_upper, data_type: double, description: "Upper end of that interval.", config: *derived}

  - name: ordermine__published_order_set_details
    description: "One row for each order that a set in force lists, or that a suggestion or decision would add to it."
    config: {materialized: view, meta: {published_as: order_set_details, row_order: "order_set_id, order_item"}, <<: *public}
    columns:
      - {name: order_set_id, data_type: string, description: "The order set's id.", config: *given}
      - {name: order_item, data_type: string, description: "The order's key.", config: *key}
      - {name: section, data_type: string, description: "Where it stands in the set, such as Anti-infectives.", config: *key}
      - {name: group_item, data_type: string, description: "The narrowest group in which the set has an alternative to it.", config: *key}
      - {name: group_description, data_type: string, description: "That group's name.", config: *key}
      - {name: is_as_needed, data_type: boolean, description: "Whether the set's patients mostly get it as needed (PRN).", config: *key}
      - {name: usual_dose, data_type: string, description: "The commonest dose of their first such order.", config: *name}
      - {name: usual_route, data_type: string, description: "A medication's route.", config: *key}
      - {name: usual_frequency, data_type: string, description: "The commonest frequency of their first such order.", config: *name}

  - name: ordermine__published_subjects
    description: "One row for each association model and common diagnosis or team, with a learned set or not."
    config: {materialized: view, meta: {published_as: subjects, row_order: "model_name, subject_item"}, <<: *public}
    columns:
      - {name: model_name, data_type: string, description: "The association model's name.", config: *given}
      - {name: subject_item, data_type: string, description: "The diagnosis or team.", config: *key}
      - {name: subject_description, data_type: string, description: "Its name.", config: *name}
      - {name: subject_category, data_type: string, description: "admission_diagnosis, problem or team.", config: *key}
      - {name: admissions, data_type: bigint, description: "Its admissions, unweighted.", config: *rounded}
      - {name: recent_period_start, data_type: date, description: "The period in or after which its latest min_cell_size patients came. NULL if dates are shifted.", config: *decision}

  - name: ordermine__published_order_trends
    description: 'One row for each admission diagnosis or team, order and calendar period. Empty if the source is date-shifted. Counts are rounded.'
    config: {materialized: view, meta: {published_as: order_trends, row_order: "subject_item, order_item, period_start"}, <<: *public}
    columns:
      - {name: model_name, data_type: string, description: 'The periods that were counted, without decay.', config: *given}
      - {name: as_of_date, data_type: date, description: 'The source''s last day, or the build''s if dates are shifted.', config: *given}
      - {name: subject_item, data_type: string, description: 'The admission diagnosis or team, or all admissions.', config: *key}
      - {name: subject_description, data_type: string, description: Its name., config: *name}
      - {name: order_item, data_type: string, description: The order's key., config: *key}
      - {name: order_description, data_type: string, description: The order's name., config: *name}
      - {name: order_category, data_type: string, description: The order's category., config: *key}
      - {name: period_start, data_type: date, description: The period's first day. The last period may be incomplete., config: *key}
      - {name: patients, data_type: bigint, description: 'The denominator: the period''s admissions.', config: *rounded}
      - {name: patients_ordered, data_type: bigint, description: 'The numerator: those with the order in their first day. NULL if hidden.', config: *rounded}
      - {name: rate, data_type: double, description: Numerator over denominator. NULL if hidden., config: *derived}
      - {name: rate_lower, data_type: double, description: 'Lower end of the 95% interval, widened for rounding. 0 if the rate is hidden.', config: *derived}
      - {name: rate_upper, data_type: double, description: 'Upper end of that interval. If the rate is hidden, the most that it could be.', config: *derived}
      - {name: has_small_cell, data_type: boolean, description: Whether figures are hidden by the small-cell rule., config: *derived}

  - name: ordermine__published_drift_alerts
    description: 'One row for each admission diagnosis, period and order whose rate differs from that of the period before by more than noise explains. Empty if the source is date-shifted. Counts are rounded.'
    config: {materialized: view, meta: {published_as: drift_alerts, row_order: "period_start, diagnosis_item, order_item"}, <<: *public}
    columns:
      - {name: model_name, data_type: string, description: 'The periods that were counted, without decay.', config: *given}
      - {name: as_of_date, data_type: date, description: 'The source''s last day, or the build''s if dates are shifted.', config: *given}
      - {name: diagnosis_item, data_type: string, description: 'The admission diagnosis, or all admissions.', config: *key}
      - {name: diagnosis_description, data_type: string, description: Its name., config: *name}
      - {name: period_start, data_type: date, description: The period's first day. The last period may be incomplete., config: *key}
      - {name: order_item, data_type: string, description: The order's key., config: *key}
      - {name: order_description, data_type: string, description: The order's name., config: *name}
      - {name: order_category, data_type: string, description: The order's category., config: *key}
      - {name: change, data_type: string, description: rose or fell; appeared or vanished if by a factor of 20 or more., config: *decision}
      - {name: patients_before, data_type: bigint, description: The denominator of the period before., config: *rounded}
      - {name: patients_ordered_before, data_type: bigint, description: Its numerator. NULL if hidden., config: *rounded}
      - {name: rate_before, data_type: double, description: Its rate. NULL if hidden., config: *derived}
      - {name: rate_lower_before, data_type: double, description: 'Likewise, for the period before.', config: *derived}
      - {name: rate_upper_before, data_type: double, description: 'Likewise, for the period before.', config: *derived}
      - {name: patients, data_type: bigint, description: 'The denominator: the period''s admissions.', config: *rounded}
      - {name: patients_ordered, data_type: bigint, description: 'The numerator: those with the order in their first day. NULL if hidden.', config: *rounded}
      - {name: rate, data_type: double, description: Numerator over denominator. NULL if hidden., config: *derived}
      - {name: rate_lower, data_type: double, description: 'Lower end of the 95% interval, widened for rounding. 0 if the rate is hidden.', config: *derived}
      - {name: rate_upper, data_type: double, description: 'Upper end of that interval. If the rate is hidden, the most that it could be.', config: *derived}
      - {name: has_small_cell, data_type: boolean, description: Whether figures are hidden by the small-cell rule., config: *derived}
      - {name: q_value, data_type: double, description: 'A false discovery rate at which the row appears. With min_cell_size 1, the least such rate.', config: *given}
      - {name: is_likely_replacement, data_type: boolean, description: Whether an order of its category moved as far the other way., config: *decision}
      - {name: counterpart_item, data_type: string, description: 'The order that it likely replaced, or that likely replaced it.', config: *decision}
      - {name: counterpart_description, data_type: string, description: That order's name., config: *name}
