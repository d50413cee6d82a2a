name: ordermine
version: "0.1.0"
profile: ordermine
require-dbt-version: ">=1.11.0"

model-paths: [models]
macro-paths: [macros]
seed-paths: [seeds]
analysis-paths: [analysis]
test-paths: []

flags:
  send_anonymous_usage_stats: false

# The vars, with their defaults, are declared in macros/settings/rules.sql and described in docs/settings.md.
on-run-start:
  - "{{ ordermine.prepare_run() }}"
on-run-end:
  - "{{ ordermine.finish_run(results) }}"

models:
  ordermine:
    +materialized: table
    +schema: work
    staging:
      +materialized: ephemeral
    input:
      +materialized: view
      +schema: input
    evaluation:
      +enabled: "{{ ((var('study', none) or false) is mapping) | as_bool }}"
    marts:
      +schema: null
      +access: public
      +contract: {enforced: true}
    quality:
      +schema: null

seeds:
  ordermine:
    +schema: rules
