# Each model is enabled only by the settings that need it, so a build without cohorts runs none.

sources:
  - name: reference
    schema: "{{ target.schema }}_ordermine_files"
    tables:
      - name: zip_incomes
        description: The census's median household income for each ZIP code.
        columns:
          - {name: zip_code, config: {meta: {required: true, aliases: [zip, zcta, zcta5]}}}
          - name: median_household_income
            data_type: double
            config: {meta: {required: true, aliases: [income, median_income, b19013_001e]}}
      - name: cohort_lists
        description: Named lists of patients or encounters, which cohorts can be chosen by.
        columns:
          - {name: list, config: {meta: {required: true, aliases: [cohort]}}}
          - {name: patient_id, config: {meta: {required: true}}}
          - {name: encounter_id}

models:
  - {name: ordermine__cohort_conditions, description: Each value that a cohort's settings ask for.}
  - {name: ordermine__listed_visits, description: "The visits of each row of the user's lists, or NULL for an unknown id."}
  - {name: ordermine__cohort_visits, description: Each cohort's encounters.}
  - name: ordermine__cohorts
    description: One row for each cohort, with its size.
    config: {schema: null}
    columns:
      - {name: cohort, description: Its name.}
      - {name: encounters, description: Encounters that meet its conditions.}
      - {name: patients, description: Distinct patients with such an encounter.}
      - {name: unknown_listed_ids, description: Rows of its lists that name no encounter of the source.}
  - {name: ordermine__matching_settings, description: "The setting `matching`, checked, for the Python models."}
  - name: ordermine__index_visits
    description: Each patient's first encounter in each of the two cohorts, and why it is left out, if it is.
  - {name: ordermine__first_vitals, description: Each index visit's first vital signs from before its first order.}
  - {name: ordermine__existing_conditions, description: The Charlson groups that were known on arrival.}
  - {name: ordermine__covariates, description: What was known of each patient before care began. NULL is missing.}
  - {name: ordermine__diagnosis_onsets, description: Each time that an index visit has one of the diagnoses in `matching`.}
  - name: ordermine__matches
    description: Each index visit's propensity score and partner.
    # YAML cannot call is_matching().
    config: {enabled: &is_matching "{{ (var('matching', none) is mapping and var('matching', none) != {}) | as_bool }}"}
  - name: ordermine__cohort_balance
    description: One row for each covariate or level, among all patients and within each diagnosis, before and after matching.
    config: {enabled: *is_matching, alias: cohort_balance, schema: null}
    columns:
      - {name: diagnosis, description: NULL for all patients.}
      - {name: covariate, description: The covariate.}
      - {name: level, description: "A category, or (missing). NULL for the covariate's own values."}
      - {name: treated_patients_before, description: "Treated patients with the level, a 1 in a flag, or any value of a number."}
      - {name: control_patients_before, description: The same for controls.}
      - {name: treated_mean_before, description: "The treated patients' mean, or share."}
      - {name: control_mean_before, description: The same for controls.}
      - {name: smd_before, description: "Treated less control, over the pooled standard deviation."}
      - {name: p_value_before, description: Of Welch's t-test.}
      - {name: treated_patients_after, description: "As before, among the matched."}
      - {name: control_patients_after, description: "As before, among the matched."}
      - {name: treated_mean_after, description: "As before, among the matched."}
      - {name: control_mean_after, description: "As before, among the matched."}
      - {name: smd_after, description: "As before, among the matched."}
      - {name: p_value_after, description: "As before, among the matched."}
      - {name: is_balanced, description: Whether smd_after is known and under 0.1 in size.}
  - {name: ordermine__compared_visits, description: "The index visits that were matched, or all of them if the method is none."}
  - {name: ordermine__cohort_members, description: The spans of time that a model of each cohort learns from.}
  - {name: ordermine__compared_instances, description: "The compared visits' candidate orders, with and without order sets."}
  - {name: ordermine__compared_orders, description: Each order that followed a diagnosis within 24 hours of a compared visit.}
  - {name: ordermine__compared_statistics, description: Each cohort's 2x2 table and statistics for each diagnosis and order.}
  - name: ordermine__compared_order_sets
    description: For each diagnosis, each order set's items as they last stood, and how many of its patients had the set.
