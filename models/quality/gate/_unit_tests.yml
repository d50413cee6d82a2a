unit_tests:
  - name: a_missing_table_and_a_new_gap_fail_and_a_tiny_table_or_a_late_feed_does_not
    model: ordermine__feed_failures
    overrides:
      macros:
        last_built: |
          (
          select null::varchar as measure, null::varchar as subject, null::varchar as name, null::date as first_day, null::date as last_day,
              0 as total, 0 as part, 0 as rest, 0 as id_sketch, 0 as time_sketch where false
          union all by name select 'rules' as measure, 'same' as name, 1 as total, 1 as id_sketch
          union all by name select 'span' as measure, date '2011-06-01' as last_day, 23 as total, 0 as part
          union all by name select 'feed' as measure, unnest(['lab', 'imaging', 'medication', 'consult']) as subject, 1000 as total
          union all by name select 'table' as measure, * from (values ('gone', 50, 0), ('tiny', 49, 0), ('cancelled', 9000, 90)) as t (subject, total, part)
          union all by name select 'gap' as measure, 'x' as name, 1 as rest, *
              from (values ('lab', date '2011-05-30', date '2011-06-01'))
              as t (subject, first_day, last_day)
          )
    given:
      - input: ref('ordermine__gate_measures')
        format: sql
        rows: |
          select null::varchar as measure, null::varchar as subject, null::varchar as name, null::date as first_day, null::date as last_day,
              0 as total, 0 as part, 0 as rest, 0 as id_sketch, 0 as time_sketch where false
          union all by name select 'rules' as measure, 'same' as name, 1 as total, 1 as id_sketch
          union all by name select 'span' as measure, date '2011-06-08' as last_day, 23 as total, 0 as part
          union all by name select 'table' as measure, * from (values ('cancelled', 9000, 900)) as t (subject, total, part)
          union all by name select 'gap' as measure, 'x' as name, 1 as rest, *
              from (values ('lab', date '2011-06-06', date '2011-06-08'), ('imaging', date '2011-06-06', date '2011-06-08'))
              as t (subject, first_day, last_day)
    expect: {rows: [{check_name: missing table, subject: gone}, {check_name: more set aside, subject: cancelled},
      {check_name: new gap, subject: imaging}]}
  - name: a_feed_that_stays_down_after_an_early_export_fails
    model: ordermine__feed_failures
    overrides:
      macros:
        last_built: |
          (
          select null::varchar as measure, null::varchar as subject, null::varchar as name, null::date as first_day, null::date as last_day,
              0 as total, 0 as part, 0 as rest, 0 as id_sketch, 0 as time_sketch where false
          union all by name select 'rules' as measure, 'same' as name, 1 as total, 1 as id_sketch
          union all by name select 'span' as measure, date '2011-06-01' as last_day, 2 as total, 0 as part
          union all by name select 'feed' as measure, unnest(['lab', 'imaging', 'medication', 'consult']) as subject, 1000 as total
          union all by name select 'gap' as measure, 'x' as name, 1 as rest, *
              from (values ('lab', date '2011-06-01', date '2011-06-01'))
              as t (subject, first_day, last_day)
          )
    given:
      - input: ref('ordermine__gate_measures')
        format: sql
        rows: |
          select null::varchar as measure, null::varchar as subject, null::varchar as name, null::date as first_day, null::date as last_day,
              0 as total, 0 as part, 0 as rest, 0 as id_sketch, 0 as time_sketch where false
          union all by name select 'rules' as measure, 'same' as name, 1 as total, 1 as id_sketch
          union all by name select 'span' as measure, date '2011-06-02' as last_day, 2 as total, 0 as part
          union all by name select 'gap' as measure, 'x' as name, 1 as rest, *
              from (values ('lab', date '2011-06-01', date '2011-06-02'), ('imaging', date '2011-06-02', date '2011-06-02'))
              as t (subject, first_day, last_day)
    expect: {rows: [{check_name: new gap, subject: lab}]}
  - name: a_window_may_roll_but_not_lose_days_rows_or_ids
    model: ordermine__history_failures
    overrides:
      macros:
        last_built: |
          (
          select null::varchar as measure, null::varchar as subject, null::varchar as name, null::date as first_day, null::date as last_day,
              0 as total, 0 as part, 0 as rest, 0 as id_sketch, 0 as time_sketch where false
          union all by name select 'rules' as measure, 'same' as name, 1 as total, 1 as id_sketch
          union all by name select 'span' as measure, date '2012-02-04' as last_day, 23 as total, 0 as part
          union all by name select 'feed' as measure, unnest(['lab', 'imaging', 'medication', 'consult']) as subject, 1000 as total
          union all by name select 'day' as measure, subject, date '2011-01-01' + n::int as first_day, 10 as part,
              100 as total, 1 as id_sketch
              from range(400) as t (n), unnest(['lab', 'imaging', 'medication', 'consult']) as c (subject)
          )
    given:
      - input: ref('ordermine__gate_measures')
        format: sql
        rows: |
          select null::varchar as measure, null::varchar as subject, null::varchar as name, null::date as first_day, null::date as last_day,
              0 as total, 0 as part, 0 as rest, 0 as id_sketch, 0 as time_sketch where false
          union all by name select 'rules' as measure, 'same' as name, 1 as total, 1 as id_sketch
          union all by name select 'span' as measure, date '2012-02-11' as last_day, 23 as total, 0 as part
          union all by name select 'day' as measure, subject, date '2011-01-01' + n::int as first_day, 10 as part,
              if(subject = 'imaging', 80, 100) as total, if(subject = 'consult' and n % 3 = 0, 2, 1) as id_sketch
              from range(400) as t (n), unnest(['lab', 'imaging', 'medication', 'consult']) as c (subject)
              where n >= 38 and not (subject = 'medication' and n between 200 and 202)
    expect: {rows: [{check_name: lost days, subject: medication}, {check_name: shrunk feed, subject: imaging},
      {check_name: changed ids, subject: consult}]}
  - name: a_patient_in_neither_list_does_not_join
    model: ordermine__gate_measures
    given:
      - {input: ref('ordermine__feeds'), rows: [{category: lab, feed: lab, patients: 2}]}
      - {input: ref('ordermine__declared_encounters'), format: sql, rows: "select 'p' as patient_id, 'e' as encounter_id"}
      - {input: ref('ordermine__input_patients'), rows: [{patient_id: p}, {patient_id: q}]}
      - {input: ref('ordermine__patients'), rows: [{patient_key: 1, patient_id: p}, {patient_key: 2, patient_id: x}]}
      - {input: ref('ordermine__patient_items'), rows: [{patient_key: 1, item_key: 1}, {patient_key: 2, item_key: 1}]}
      - {input: ref('ordermine__item_catalog'), rows: [{item_key: 1, category: lab}]}
      - {input: ref('ordermine__encounter_fingerprints'), rows: [{patient_id: p, encounter_id: e}, {patient_id: x, encounter_id: e}]}
      - {input: "source('reference', 'order_exclusions')", rows: []}
      - {input: ref('ordermine__order_exclusions'), rows: []}
      - {input: ref('ordermine__source_span'), rows: []}
      - {input: ref('ordermine__row_counts'), rows: []}
      - {input: ref('ordermine__feed_days'), rows: []}
      - {input: ref('ordermine__feed_gaps'), rows: []}
    expect:
      rows:
        - {measure: rules, subject: null, total: 0, part: null, rest: null}
        - {measure: feed, subject: lab, total: 2, part: null, rest: null}
        - {measure: join, subject: lab, total: 2, part: 1, rest: 1}
        - {measure: join, subject: patients, total: 1, part: 0, rest: 1}
        - {measure: join, subject: encounters, total: 2, part: 1, rest: null}
  - name: the_gravest_failure_comes_first
    model: ordermine__gate_failures
    overrides: {macros: {given_setting: null}}
    given:
      - {input: ref('ordermine__feed_failures'), format: sql, rows: "select 'new gap' as check_name, 'lab' as subject, 'a' as message"}
      - {input: ref('ordermine__history_failures'), format: sql, rows: "select 'other data' as check_name, 'all' as subject, 'b' as message"}
    expect: {rows: [{position: 1, message: b, is_accepted: false}, {position: 2, message: a, is_accepted: false}]}
  - name: a_failed_build_leaves_the_last_good_measures
    model: ordermine__last_good
    overrides:
      macros:
        last_built: |
          (select 'earlier' as measure, null as subject, null as name, null as first_day, null as last_day,
              null as total, null as part, null as rest, null as id_sketch, null as time_sketch)
    given:
      - {input: ref('ordermine__gate_failures'), rows: [{is_accepted: false}]}
      - {input: ref('ordermine__gate_measures'), rows: [{measure: tonight}]}
      - {input: ref('ordermine__associations'), rows: []}
      - {input: ref('ordermine__order_set_decisions'), rows: []}
      - {input: ref('ordermine__learned_order_sets'), rows: []}
      - {input: ref('ordermine__order_set_review'), rows: []}
      - {input: ref('ordermine__order_set_usage'), rows: []}
      - {input: ref('ordermine__guideline_gaps'), rows: []}
      - {input: ref('ordermine__order_trends'), rows: []}
      - {input: ref('ordermine__drift_alerts'), rows: []}
      - {input: ref('ordermine__set_aside_rows'), rows: []}
    expect: {rows: [{measure: earlier}]}
