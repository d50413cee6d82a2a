{{ config(materialized='table_via_draft') }}

-- The measures of the last build that passed. It waits for the results and their tests, so no failed build gets here.
{% for name in [
    'associations', 'learned_order_sets', 'order_set_review', 'order_set_usage', 'guideline_gaps',
    'order_trends', 'drift_alerts', 'set_aside_rows', 'order_set_decisions',
] %}
-- depends_on: {{ ref('ordermine__' ~ name) }}
{% endfor %}

-- `dbt run` skips the gate's test, and a dry run measures nothing.
with verdict as (
    select {{ not is_dry_run() }} and count(*) = 0 as has_passed
    from {{ ref('ordermine__gate_failures') }}
    where not is_accepted
)

select {{ measure_columns() | join(', ') }} from {{ ref('ordermine__gate_measures') }}
where (select verdict.has_passed from verdict)

union all

select {{ measure_columns() | join(', ') }} from {{ last_built(this.name, measure_columns()) }}
where not (select verdict.has_passed from verdict)
