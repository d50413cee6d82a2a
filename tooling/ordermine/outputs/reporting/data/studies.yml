# A study that is not named here still shows its answer and notes.
studies:
  evaluate:
    title: How well do the models predict orders?
    about: Each method suggests orders for patients whom it has not seen.
  window-study:
    title: Is recent data better than more data?
    needs_dates: true
    about: Models learn from periods of different ages and lengths, and predict the orders of later patients.
  decay-study:
    title: Does it help to let old data fade?
    needs_dates: true
    about: Models weigh recent orders more, over windows of different lengths, and predict the orders of later patients.
  tune:
    title: How fast should old data fade?
    needs_dates: true
    about: Each decay window is tried at several past dates, on the patients who came next.
  stability:
    title: How much did practice change between two periods?
    needs_dates: true
    about: Each diagnosis's orders are ranked in both periods. Chance alone lowers their overlap, the more so with few patients.
  outcome-study:
    title: How well does the first day predict an outcome?
    about: A risk model learns from some patients' first days, and is tested on others.
  follow-up-study:
    title: How soon do suggested orders follow?
    about: The same suggestions are scored against what was ordered within a minute, and within up to a day.
  diagnosis-counts:
    title: How detailed are the diagnosis codes?
    about: A code also counts for its ancestors, so that rare codes add up to a usable one.
  variation:
    title: How much does practice vary?
    about: Each point is a site, team or clinician, unnamed. Chance alone keeps most within the funnel.
  mortality-cohorts:
    title: Do deaths differ from those expected?
    about: A risk model says how many deaths to expect from each first day. What is left over is an association, and no measure of skill.
  match:
    title: Are the two cohorts comparable?
    about: Each patient of one cohort is paired with a like patient of the other, by propensity score.
  compare:
    title: Do two groups of clinicians order differently?
    about: >
      Like patients of the two cohorts are compared on what they got, and then on how they fared. "No difference found"
      means that a large one is ruled out, and "too few to tell" that it is not.

# A study shows those that it uses.
terms:
  95% interval: The values that fit the data. A difference whose interval holds 0 may be none.
  Case: One test of a prediction, made at one moment of one stay.
  K: How many orders are suggested.
  Recall: The share of the orders then placed that had been suggested, from 0 to 1.
  Precision: The share of the suggested orders that were then placed, from 0 to 1.
  AUC: How well a ranking puts the right ones first. Chance gives 0.5, and perfection 1.
  Decay: Counting older records less.
  Half-life: The age at which a record counts half.
  Overlap: How alike two ranked lists are, from 0 to 1, with most weight on their tops.
  P: The chance of so large a difference if there were truly none.
  Cohort: One of the groups of patients that are compared. The first is called treated, and the second control.
  Covariate: A fact known before care began, such as age.
  SMD: Standardised mean difference, or how far two cohorts differ in one such fact. Under 0.1 counts as balanced.
  Propensity score: How likely a patient was to be in the first cohort, given such facts.
  Point: A percentage point. From 10% to 15% is 5 points.
  Model-labelled: Written by a language model, and checked by no clinician.
  APACHE: A standard score of how ill an intensive-care patient is.
  Funnel: The band that chance alone allows, which is wider for fewer patients.

# The report shows these. The paper's curves of ranked lists stay in the workspace, since they can hide a large difference.
figures:
  evaluate: Accuracy of each method, by the number of orders suggested
  calibration: Predicted chances against what happened
  window_study: Accuracy by the age and amount of the data learned from
  decay_study: Accuracy by how fast old data fades
  tune: The gain from each speed of fading
  stability: Overlap of the two periods' lists, beside that by chance
  outcome_study: How well the outcome is predicted
  follow_up_study: Accuracy by the time allowed for an order to follow
  variation: Each site, team or clinician against the funnel
  mortality: Deaths over those expected, against the funnel
  match_balance: How far the cohorts differ before and after matching
  comparison_orders: The share of each cohort that got each order
  comparison_balance: How far the cohorts differ before and after matching

# Each query gets the study's name, and gives a count only through shown(). A detail is folded away.
tables:
  - caption: Accuracy on unseen patients, with 95% intervals
    is_detail: true
    from: accuracy
    query: >
      select
          method as "Method",
          shown(patients) as "Training patients",
          format('{:.3f} ({:.3f}–{:.3f})', precision, precision_lower, precision_upper) as "Precision",
          format('{:.3f} ({:.3f}–{:.3f})', recall, recall_lower, recall_upper) as "Recall",
          case when method <> 'order sets' then format('{:.3f} ({:.3f}–{:.3f})', auc, auc_lower, auc_upper) end as "AUC"
      from accuracy where study = $study order by rowid
  - caption: Patients behind the cases
    is_detail: true
    from: case_counts
    query: >
      select fate as "Cases", shown(patients) as "Patients" from case_counts where study = $study order by rowid
  - caption: Decay windows
    from: tuning
    query: >
      select
          candidate as "Window",
          format('{:.3f} ({:.3f}–{:.3f})', score, score_lower, score_upper) as "Score",
          gain as "Gain over no decay",
          case when is_best then 'best' when is_plausible then 'plausible' else 'worse' end as "Verdict"
      from tuning where $study = 'tune' order by rowid
  - caption: Overlap of the two periods' lists
    from: stability
    query: >
      select
          description as "Diagnosis or team",
          shown(first_patients) as "Patients, earlier", shown(second_patients) as "Patients, later",
          rbo as "Overlap", noise_rbo as "Overlap by chance", p_value as "P"
      from stability where $study = 'stability' and not (small(first_patients) or small(second_patients)) order by rowid
  - caption: Prediction of the outcome, with 95% intervals
    from: outcome_accuracy
    query: >
      select
          model_name as "Model", shown(cases) as "Cases", shown(events) as "Events",
          format('{:.3f} ({:.3f}–{:.3f})', auc, auc_lower, auc_upper) as "AUC"
      from outcome_accuracy where $study = 'outcome-study' order by rowid
  - caption: Where the cohorts differ
    from: comparison_orders
    query: >
      select
          diagnosis_description as "Diagnosis",
          case
              when bool_or(verdict = 'differs') then 'differs'
              when bool_and(verdict = 'no difference found') then 'no difference found'
              else 'none found, but a large one is not ruled out'
          end as "Verdict",
          count_if(verdict = 'differs')::int as "Orders that differ",
          count_if(verdict = 'no difference found')::int as "No difference found",
          count_if(verdict = 'too few to tell')::int as "Too few to tell"
      from comparison_orders
      where $study = 'compare' and not (small(treated_patients) or small(control_patients))
      group by diagnosis, diagnosis_description
      order by 3 desc, 1
  - caption: What patients got on the first day, the clearest 15 differences, treated cohort first
    from: comparison_orders
    query: >
      with sized as (
          select
              *, rowid as place,
              small(least(treated_with, treated_patients - treated_with)) as hides_treated,
              small(least(control_with, control_patients - control_with)) as hides_control
          from comparison_orders
      )
      select
          diagnosis_description as "Diagnosis", description as "Order or group", direction as "Guideline",
          format('{:,} / {:,}', shown(treated_patients), shown(control_patients)) as "Admissions",
          concat_ws(
              ' / ',
              case
                  when not hides_treated then format('{:.0f}%', 100 * treated)
                  when not small(treated_with) then 'all but a few'
                  when not small(treated_patients - treated_with) then 'few or none'
                  else '–'
              end,
              case
                  when not hides_control then format('{:.0f}%', 100 * control)
                  when not small(control_with) then 'all but a few'
                  when not small(control_patients - control_with) then 'few or none'
                  else '–'
              end
          ) as "Had it",
          if(hides_treated or hides_control, null, format(
              '{:+.0f} ({:.0f} to {:.0f})', round(100 * difference) + 0, round(100 * difference_lower) + 0,
              round(100 * difference_upper) + 0
          )) as "Difference in points (95% interval)",
          verdict as "Verdict"
      from sized
      where $study = 'compare' and not (small(treated_patients) or small(control_patients))
      order by place limit 15
  - caption: Outcomes, and orders placed through sets, among all compared admissions
    from: comparison_outcomes
    query: >
      with sized as (
          select
              *, rowid as place, if(measure = 'stay_days', 1, 100) as scale,
              if(measure = 'stay_days', '{:.1f} / {:.1f}', '{:.0f}% / {:.0f}%') as pattern,
              coalesce(small(least(
                  treated_with, treated_patients - treated_with, control_with, control_patients - control_with
              )), false) as is_hidden
          from comparison_outcomes
      )
      select
          description as "Measure", format('{:,} / {:,}', shown(treated_patients), shown(control_patients)) as "Admissions",
          if(is_hidden, null, format(pattern, scale * treated, scale * control)) as "Cohorts",
          if(is_hidden, null, format(
              '{:+.1f} ({:.1f} to {:.1f})', round(scale * difference, 1) + 0, round(scale * difference_lower, 1) + 0,
              round(scale * difference_upper, 1) + 0
          )) as "Difference (95% interval)",
          verdict as "Verdict"
      from sized
      where $study = 'compare' and diagnosis is null and not (small(treated_patients) or small(control_patients))
      order by place
  - caption: Patients of each cohort
    is_detail: true
    from: matching_flow
    query: >
      select cohort as "Cohort", status as "Status", shown(patients) as "Patients"
      from matching_flow where study = $study order by rowid
  - caption: The paper's verdict on the two ranked lists, which says nothing of how many patients got each order
    is_detail: true
    from: comparison_summary
    query: >
      select
          description as "Diagnosis", format('{:,} / {:,}', shown(treated_patients), shown(control_patients)) as "Patients",
          rbo as "Overlap", halves_rbo as "Overlap by chance", format('{:.2f} / {:.2f}', treated_auc, control_auc) as "AUC",
          replace(verdict, 'bioequivalent', 'ranked alike') as "Guideline's orders"
      from comparison_summary
      where $study = 'compare' and not without_order_sets and not (small(treated_patients) or small(control_patients))
      order by rowid
