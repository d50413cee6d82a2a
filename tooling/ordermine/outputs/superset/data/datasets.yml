# What the charts read. A filter applies to each dataset that has its column, so `subject` is spelt alike in all.
# A rate is never computed here, and a hidden one stays NULL. The SQL is that which DuckDB and PostgreSQL share.

# Pieces of SQL, which the queries name in braces.
phrases:
  interval: >-
    case
      when rate is not null then round(100 * rate_lower)::int || ' to ' || round(100 * rate_upper)::int || '%'
      when rate_upper is not null then 'Hidden: at most ' || ceil(100 * rate_upper)::int || '%'
      else 'No figure'
    end as "interval"
  # Names repeat, as between an admission diagnosis and a discharge one.
  subject: >-
    subject_description || coalesce(' (' || nullif(
      replace(replace(subject_item, 'admission_diagnosis:', ''), 'problem:', 'at discharge, '), 'all admissions'
    ) || ')', '') as subject
  # A chart draws one mark for each name, so two orders must not share one.
  order_name: >-
    order_description || case
      when order_item like 'group:%' then ' (any)'
      when count(*) over (partition by model_name, subject_item, period_start, order_description, order_item like '%/prn') > 1
        then ' [' || order_item || ']'
      else ''
    end || case when order_item like '%/prn' then ', as needed' else '' end as order_description
  pre_checked: case when is_prechecked then 'yes' else '' end as pre_checked
  # PostgreSQL would sort hidden rates first.
  standing: coalesce(rate, -1) as standing
  order_set: order_set_name || ' (' || order_set_id || ')' as order_set

labels:
  subject: Diagnosis or team
  model_name: Model
  order_description: Order
  order_item: Key
  interval: 95% interval
  pre_checked: Pre-checked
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
      {subject}, own_model as model_name, section, order_item, order_rank, is_group, admissions, rate, {interval},
      {order_name}, {pre_checked}, case when is_routine then 'yes' else '' end as routine,
      concat_ws(', ', usual_dose, usual_route, usual_frequency) as usual_order,
      case subject_category when 'team' then 0 when 'problem' then 1e9 else 2e9 end + admissions as prominence
    from (
      select *, as_of_date as period_start, replace(model_name, '{undecayed}', '') as own_model
      from (select * from learned_order_sets union all select * from undecayed_order_sets) as sets
    ) as learned
    where not repeats_a_child and part_of_item is null

  order_trends: >-
    select {subject}, subject_item, order_item, {order_name}, period_start, rate, rate_lower, rate_upper
    from order_trends

  drift_alerts: >-
    select
      {subject}, period_start, order_item, {order_name}, change, rate_before, rate, {interval},
      patients as admissions,
      greatest(rate_lower - rate_upper_before, rate_lower_before - rate_upper) as least_change
    from (select *, diagnosis_item as subject_item, diagnosis_description as subject_description from drift_alerts) as alerts

  guideline_checks: >-
    select {subject}, order_description, direction as advice, finding, guideline_source, rate, {interval}
    from (select *, diagnosis_item as subject_item, diagnosis_description as subject_description from guideline_checks) as checks

  suggestions: >-
    select
      {order_set}, decision as suggestion, coalesce(order_item, '') as order_item,
      coalesce(order_description, 'The whole set') || case when is_as_needed then ', as needed' else '' end as order_description,
      coalesce(status, 'open') as status, rate, {interval}, patients, {standing}
    from order_set_review

  listed_orders: >-
    select {order_set}, order_item, order_description, {pre_checked}, rate, {interval}, patients, {standing}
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
