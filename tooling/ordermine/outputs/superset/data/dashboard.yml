# The dashboard, from top to bottom. A row holds charts and notes, whose widths add up to 12. Heights are in 8 px.
title: Order sets

filters:
  - {name: Diagnosis or team, tab: Diagnoses, dataset: learned_orders, column: subject, first_by: "-max(prominence)"}
  - {name: Model, tab: Diagnoses, dataset: models, column: model_name, first_by: min(model_position)}
  - {name: Order set, tab: Order sets, dataset: listed_orders, column: order_set}

tabs:
  Diagnoses:
    - - &caution
        note: >-
          **Common is not correct.** These figures show what was ordered, and not what should be. Counts are rounded
          to protect patients. N/A is a hidden rate, and does not mean 0.
        width: 4
        height: 19
      - chart: About these figures
        kind: table
        dataset: publication
        columns: [source, data_up_to, built_on, order_sets_reviewed_over, counts_rounded_to]
        width: 8
        height: 19
    - - chart: Commonest first-day orders
        description: Without routine ones, which other admissions get about as often.
        kind: bars
        dataset: learned_orders
        where: not is_group and routine = ''
        width: 5
        height: 58
      - chart: Orders that moved most for this diagnosis
        description: &moved A gap is a hidden rate. Shifted dates and discharge diagnoses have no trends.
        kind: lines
        dataset: order_trends
        width: 7
        height: 58
    - - chart: Learned order set
        description: The share of admissions with each order on their first day. The usual dose and frequency are found apart.
        kind: table
        dataset: learned_orders
        columns: [section, order_description, rate, interval, admissions, pre_checked, routine, usual_order, order_item]
        order: [order_rank]
        height: 70
    - - chart: Drift for this diagnosis
        kind: table
        dataset: drift_alerts
        columns: [period_start, order_description, change, rate_before, rate, interval]
        order: [-period_start, -least_change]
        width: 6
      - chart: Guideline for this diagnosis
        description: Empty if the build's guideline file has no entry for it.
        kind: table
        dataset: guideline_checks
        columns: [order_description, advice, finding, rate, interval, guideline_source]
        order: [finding, order_description]
        width: 6

  Order sets:
    - - <<: *caution
        width: 6
        height: 14
      - note: >-
          A rate here is the share of a set's patients who had the order within 24 hours, through the set or not. A rarely
          used order may be listed for safety. This tab is empty if the source has no order sets.
        width: 6
        height: 14
    - - chart: Suggestions
        description: Rejected ones are left out. For retire, the patients are those of any set.
        kind: table
        dataset: suggestions
        columns: [order_set, suggestion, order_description, status, rate, interval, patients, order_item]
        order: [-patients, order_set, suggestion, -standing]
        height: 60
    - - chart: Orders now in the set
        kind: table
        dataset: listed_orders
        columns: [order_set, order_description, pre_checked, rate, interval, patients, order_item]
        order: [order_set, -standing]
        height: 60
    - - chart: Latest decisions
        kind: table
        dataset: decisions
        columns: [decided_on, order_set, decision, order_description, outcome, reason, note]
        order: [-position]

  Drift:
    - - <<: *caution
        width: 6
        height: 14
      - note: >-
          Drift is a change from one period to the next that noise and the season do not explain. A change in who is
          admitted also looks like drift. This tab is empty if the source's dates are shifted.
        width: 6
        height: 14
    - - chart: Orders that moved most in all admissions
        description: *moved
        kind: lines
        dataset: order_trends
        where: subject_item = 'all admissions'
    - - chart: Drift alerts, latest and largest first
        kind: table
        dataset: drift_alerts
        columns: [period_start, subject, order_description, change, rate_before, rate, interval, admissions]
        order: [-period_start, -least_change]
        height: 70
