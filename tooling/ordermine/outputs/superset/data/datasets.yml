# What the charts read. A filter applies to each dataset that has its column, so `subject` is spelt alike in all.
# A rate is never computed here, and a hidden one stays NULL. The SQL is that which DuckDB and PostgreSQL share.

# Pieces of SQL, which the queries name in braces.
phrases:
  interval: >-
    case
      when rate is not null then round(100 * rate_lower)::int || ' to ' || round(100 * rate_upper)::int || '%'
      when rate_upper is not null then 'Hidden: at most ' || ceil(100 * rate_upper)::int || '%'
      else 'Too few patients'
    end as "interval"
  # Names repeat, as between an admission diagnosis and a discharge one.
  subject: subject_description || ' (' || subject_item || ')' as subject
  diagnosis: diagnosis_description || ' (' || diagnosis_item || ')' as subject
  # PostgreSQL would sort hidden rates first.
  standing: coalesce(rate, -1) as standing
  order_set: order_set_name || ' (' || order_set_id || ')' as order_set

labels:
  subject: Diagnosis or team
  model_name: Model
  order_description: Order
  order_item: Key
  interval: 95% interval
  is_prechecked: Pre-checked
  is_routine: Routine
  period_start: Period from

datasets:
  publication: >-
    select
      case when is_synthetic then 'SYNTHETIC: no real patients' else source_name end as source,
      case when is_date_shifted then 'Unknown: dates are shifted' else as_of_date::varchar end as data_up_to,
      built_on::varchar as built_on, review_span as order_sets_reviewed_over, rounding_step as counts_rounded_to
    from publication order by model_position limit 1

  # A source may have no learned set, and the filter must still have a model to start with.
  models: select model_name, model_position from publication

  learned_orders: >-
    select
      {subject}, model_name, section, order_item, order_rank, is_group, admissions, rate, {interval},
      order_description || case when is_group then ' (any)' else '' end as order_description, is_prechecked, is_routine,
      concat_ws(', ', usual_dose, usual_route, usual_frequency) as usual_order,
      case subject_category when 'team' then 0 when 'problem' then 1e9 else 2e9 end + admissions as prominence
    from learned_order_sets where not repeats_a_child

  order_trends: >-
    select {subject}, subject_item, order_item, order_description, period_start, rate from order_trends

  drift_alerts: >-
    select
      {diagnosis}, diagnosis_item, period_start, order_item, order_description, change, rate_before, rate, {interval},
      patients as admissions,
      greatest(rate_lower - rate_upper_before, rate_lower_before - rate_upper) as least_change
    from drift_alerts

  guideline_gaps: >-
    select
      {diagnosis}, order_item, order_description, finding, guideline_source, rate, {interval}, patients as admissions
    from guideline_gaps

  suggestions: >-
    select
      {order_set}, decision as suggestion, order_item, coalesce(order_description, 'The whole set') as order_description,
      coalesce(status, 'open') as status, rate, {interval}, patients, {standing}
    from order_set_review

  listed_orders: >-
    select {order_set}, order_item, order_description, is_prechecked, rate, {interval}, patients, {standing}
    from order_set_usage

  decisions: >-
    select
      {order_set}, position, decided_on, decision, order_item,
      coalesce(order_description, order_item, 'The whole set') as order_description, outcome,
      coalesce(reason, '') as reason,
      case
        when problem is not null then 'No effect: ' || problem
        when outcome <> 'accepted' then ''
        when is_in_set then 'In the set'
        else 'Not yet in the set'
      end as note
    from order_set_decisions where is_latest or problem is not null
