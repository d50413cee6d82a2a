matching_pairs:
  description: One row for each matched pair. Patient-level.
  columns:
    study: &study [varchar, match or compare.]
    treated_id: [varchar, The treated patient.]
    control_id: [varchar, The control.]
    treated_score: [double, "The treated patient's propensity score, as a logit."]
    control_score: [double, The control's.]

matching_flow:
  description: What became of each cohort's patients. A count can be a small cell.
  columns:
    study: *study
    cohort: &cohort [varchar, The cohort's name.]
    is_treated: &is_treated [boolean, Whether it is the treated cohort.]
    status: [varchar, "Matched, or why not."]
    patients: [bigint, Distinct patients.]

matching_balance:
  description: Each covariate or level before and after matching (the 2018 paper's Figure 1). A row can be a small cell.
  columns:
    study: *study
    diagnosis: [varchar, NULL for all patients.]
    covariate: [varchar, The covariate.]
    level: [varchar, "A category, or (missing). NULL for the covariate's own values."]
    treated_patients_before: [bigint, "Treated patients with the level, a 1 in a flag, or any value of a number."]
    control_patients_before: [bigint, The same for controls.]
    treated_mean_before: [double, "The treated patients' mean, or share."]
    control_mean_before: [double, The same for controls.]
    smd_before: [double, "Treated less control, over the pooled standard deviation."]
    p_value_before: [double, Of Welch's t-test.]
    treated_patients_after: [bigint, &after "As before, among the matched."]
    control_patients_after: [bigint, *after]
    treated_mean_after: [double, *after]
    control_mean_after: [double, *after]
    smd_after: [double, *after]
    p_value_after: [double, *after]
    is_balanced: [boolean, Whether smd_after is known and under 0.1 in size.]

comparison_summary:
  description: For each diagnosis, how alike the two cohorts' orders are (Table 2), and the verdict against the guideline.
  columns:
    diagnosis: &diagnosis [varchar, The query item.]
    description: [varchar, Its name.]
    without_order_sets: &variant [boolean, "True in the sensitivity analysis, which leaves out orders placed through sets."]
    treated: [varchar, The treated cohort's name.]
    control: [varchar, The control cohort's name.]
    treated_patients: [bigint, Distinct compared patients of the treated cohort with the diagnosis. It can be a small cell.]
    control_patients: [bigint, The same for the control cohort.]
    rbo: [double, Rank-biased overlap of the cohorts' lists by PPV.]
    halves_rbo: [double, The mean RBO when the same patients are dealt at random into groups of the same sizes.]
    halves_rbo_lower: [double, Its 2.5th percentile.]
    halves_rbo_upper: [double, Its 97.5th percentile.]
    rbo_p_value: [double, The share of those deals that overlap no more than the cohorts do.]
    lists_differ: [boolean, Whether rbo_p_value is under 0.05 divided by the number of diagnoses. NULL with too few patients.]
    guideline_orders: [integer, Candidates that the guideline is for.]
    treated_auc: [double, The treated cohort's ROC AUC against the guideline.]
    control_auc: [double, The control cohort's.]
    auc_difference: [double, Treated less control.]
    auc_difference_lower: &lower [double, The lower end of its 95% bootstrap interval.]
    auc_difference_upper: &upper [double, The upper end.]
    auc_difference_p_value: &p_value [double, "Two-sided, from the paired bootstrap."]
    verdict: [varchar, "bioequivalent, not bioequivalent, no guideline, or too few patients (under min_cell_size)."]
    largest_smd: [double, The largest absolute SMD that remains among all compared patients.]
    largest_smd_in_diagnosis: [double, The same among those with the diagnosis.]

comparison_top_orders:
  description: Each cohort's top orders for each diagnosis (Table 1). A row can be a small cell, as its counts show.
  columns:
    diagnosis: *diagnosis
    without_order_sets: *variant
    cohort: *cohort
    is_treated: *is_treated
    ranker: [varchar, "p-value, as in the paper's table, or ppv."]
    rank: [integer, From 1.]
    order_item: [varchar, The order.]
    description: [varchar, Its name.]
    prevalence: [double, The share of the cohort's compared patients with the order at any time in the encounter.]
    ppv: [double, "The share of those with the diagnosis who had it within 24 hours."]
    relative_risk: [double, As in associations.]
    odds_ratio: [double, As in associations.]
    p_value: [double, Of Yates's chi-square. It underflows to 0 where neg_log10_p does not.]
    neg_log10_p: [double, As in associations.]
    in_order_set: [boolean, Whether the diagnosis's order set holds it. NULL without a set.]
    guideline: [varchar, "for, against, unresolved or not listed. NULL without a guideline."]
    patients_ab: [bigint, Distinct patients for whom the order followed the diagnosis.]
    patients_a: [bigint, Distinct patients with the diagnosis.]
    patients_b: [bigint, Distinct patients with the order.]
    patients: [bigint, Distinct compared patients of the cohort.]

comparison_auc:
  description: ROC AUC against the guideline, of each cohort and of the order set (Figure 2).
  columns:
    diagnosis: *diagnosis
    without_order_sets: *variant
    method: &method [varchar, "treated, control or order set."]
    name: &name [varchar, The cohort's or the set's name.]
    auc: [double, "Ties count half, so an order set's is the mean of its sensitivity and specificity."]
    auc_lower: *lower
    auc_upper: *upper
    gain: [double, The cohort's AUC less the order set's.]
    gain_lower: *lower
    gain_upper: *upper
    gain_p_value: *p_value

comparison_roc:
  description: The points of each ROC curve. An order set has one.
  columns:
    diagnosis: *diagnosis
    without_order_sets: *variant
    method: *method
    name: *name
    false_positive_rate: [double, The share of the other candidates that are chosen.]
    true_positive_rate: [double, The share of the guideline's orders that are chosen.]

comparison_precision:
  description: Precision and recall of the top K orders by PPV (Figure 3).
  columns:
    diagnosis: *diagnosis
    without_order_sets: *variant
    method: *method
    name: *name
    k: [integer, "Up to 250, or the number of candidates, or the order set's size."]
    precision: [double, The share of the K that the guideline is for.]
    recall: [double, The share of the guideline's orders among the K.]

comparison_guidelines:
  description: Each entry of the guideline reference, and what became of it.
  columns:
    diagnosis: [varchar, "Its key, or as written if it is not an item."]
    item: [varchar, The same for the order.]
    direction: [varchar, for or against.]
    source: [varchar, As written.]
    reviewer: [varchar, As written.]
    status: [varchar, "used, or why not."]
    adjudicated: [varchar, "for, against or unresolved, by the majority of the diagnosis's reviewers."]

comparison_agreement:
  description: The agreement of each two reviewers of a diagnosis's guideline.
  columns:
    diagnosis: *diagnosis
    reviewer: [varchar, One reviewer.]
    other_reviewer: [varchar, The other.]
    items_listed: [integer, Candidates that either lists.]
    items_agreed: [integer, Those that both list in the same direction.]
    kappa: [double, Cohen's kappa over all candidates.]
