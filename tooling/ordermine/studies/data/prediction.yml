accuracy:
  description: One row for each study and method, with means over cases and 95% intervals clustered by patient.
  columns:
    study: &study [varchar, The study that made the row.]
    method: &method [varchar, "A model with a ranker, popularity, or the order sets."]
    model_name: &model_name [varchar, The association model.]
    ranker: [varchar, Its ranker.]
    start_time: &start_time [timestamp, The first instant of its training data.]
    end_time: &end_time [timestamp, The first instant after its training data.]
    decay_window_days: &decay [double, The decay window. NULL means no decay.]
    interval_days: [double, The intervals that decay weighs.]
    patients: &patients [bigint, Training patients in the period.]
    instances: [bigint, Their rows of instances.]
    cases: &cases [bigint, Cases scored.]
    precision: &precision [double, The share of the top K that was ordered.]
    precision_lower: &lower [double, Lower end of the 95% interval.]
    precision_upper: &upper [double, Upper end of the 95% interval.]
    recall: &recall [double, The share of what was ordered that is in the top K.]
    recall_lower: *lower
    recall_upper: *upper
    auc: &auc [double, Area under the ROC curve. Ties count half.]
    auc_lower: *lower
    auc_upper: *upper
    weighted_recall: &weighted [double, "Recall with each order weighted by one over its instances, so that rare ones count more."]
    weighted_recall_lower: *lower
    weighted_recall_upper: *upper

accuracy_tests:
  description: A paired two-tailed t-test, clustered by patient, for each study, pair of methods and metric.
  columns:
    study: *study
    method: *method
    other_method: [varchar, The method that it is compared with.]
    metric: &metric [varchar, "precision, recall, auc or weighted_recall."]
    difference: [double, The mean of method less other_method.]
    difference_lower: *lower
    difference_upper: *upper
    p_value: [double, Not corrected for the number of tests.]

accuracy_by_k:
  description: One row for each study, ranked method and number of suggestions from 1 to 50.
  columns: {study: *study, method: *method, k: &k [integer, Orders suggested.], precision: *precision, recall: *recall}

accuracy_cases:
  description: One row for each method and case of the latest evaluate. Patient-level.
  columns:
    method: *method
    case_key: [integer, The case's number.]
    patient_id: [varchar, The patient.]
    encounter_id: [varchar, The encounter.]
    moment: [timestamp, When the prediction was made.]
    order_set_id: [varchar, The order set that was opened then.]
    k: *k
    precision: *precision
    recall: *recall
    auc: *auc
    weighted_recall: *weighted

calibration:
  description: For the ranker learned in the latest evaluate, one row for each band of predicted probability.
  columns:
    method: *method
    band_from: [double, The band's lowest probability.]
    band_until: [double, The lowest of the next band.]
    predictions: [bigint, Pairs of a case and an order on offer that fall in the band.]
    predicted: [double, Their mean probability.]
    observed: [double, The share of them that was ordered.]
    observed_lower: [double, "Lower end of the 95% interval, clustered by patient."]
    observed_upper: *upper

case_counts:
  description: For each study, the cases that were scored, and those dropped for each reason.
  columns:
    study: *study
    fate: [varchar, "scored, or why the cases were dropped."]
    cases: [bigint, How many cases.]
    patients: [bigint, Of how many patients.]

tuning:
  description: One row for each candidate decay window, scored over all the rolling origins.
  columns:
    candidate: [varchar, The window in words.]
    decay_window_days: *decay
    half_life_days: &half_life [double, The decay window times ln 2.]
    metric: *metric
    score: [double, The metric's mean over cases.]
    score_lower: *lower
    score_upper: *upper
    gain: [double, The score less that of no decay.]
    gain_lower: *lower
    gain_upper: *upper
    gain_p_value: [double, Of the paired test against no decay.]
    is_best: [boolean, Whether it has the highest score.]
    is_plausible: [boolean, "Whether a paired test cannot tell it from the best, after Bonferroni's correction."]

tuning_choice:
  description: One row with what tune advises.
  columns:
    is_decayed: [boolean, "Whether the best window beats no decay, after Bonferroni's correction."]
    decay_window_days: *decay
    half_life_days: *half_life
    half_life_lower: [double, The shortest plausible half-life among the candidates.]
    half_life_upper: [double, The longest.]
    verdict: [varchar, The finding in words.]
    config: [varchar, The settings to use.]

stability:
  description: One row for each common admission diagnosis and team.
  columns:
    category: [varchar, The item's category.]
    item: &item [varchar, The query item.]
    description: [varchar, Its name.]
    first_patients: [bigint, Patients with it in the first period.]
    second_patients: [bigint, And in the second.]
    first_length: [integer, Orders with an odds ratio above 1 in the first period.]
    second_length: [integer, And in the second.]
    rbo: [double, Rank-biased overlap of those orders ranked by P value. NULL if a list is empty.]
    noise_rbo: [double, "The mean RBO when patients are shuffled between the periods, at the same sample sizes."]
    noise_lower: [double, The 2.5th percentile of the shuffles.]
    noise_upper: [double, The 97.5th.]
    excess_change: [double, noise_rbo less rbo.]
    p_value: [double, "The share of shuffles with an RBO this low, counting the observed one. At least 0.01."]

stability_lists:
  description: The two periods' top 20 orders side by side, for each item in stability.
  columns:
    item: *item
    rank: [integer, Rank by P value.]
    first_order: [varchar, The order at this rank in the first period.]
    first_description: [varchar, Its name.]
    first_patients: [bigint, Patients for whom it followed the item.]
    overlap: [integer, Orders that the lists share down to this rank.]
    fractional_overlap: [double, overlap / rank.]
    second_order: [varchar, The order at this rank in the second period.]
    second_description: [varchar, Its name.]
    second_patients: [bigint, Patients for whom it followed the item.]

outcome_accuracy:
  description: One row for each training period. Intervals are from 1,000 seeded resamples of patients.
  columns:
    model_name: *model_name
    start_time: *start_time
    end_time: *end_time
    patients: *patients
    outcome: [varchar, The outcome's key.]
    days: [double, Within how many days of arrival.]
    cases: *cases
    events: [bigint, Cases with the outcome.]
    auc: *auc
    auc_lower: *lower
    auc_upper: *upper
    difference: [double, The AUC less that of the first row.]
    difference_lower: *lower
    difference_upper: *upper
