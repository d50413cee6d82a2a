{%- set admissions = rounded('sizes.admissions', grid_of("'all admissions'")) %}

with sizes as (
    select count(*) as admissions from {{ ref('ordermine__admissions') }}
)

select
    concat(translate(cast(build.built_at as string), ' -:', 'T'), 'Z') as build,
    cast(build.built_at as date) as built_on,
    span.as_of_date,
    build.source_name,
    build.is_date_shifted,
    {% for end in ('first', 'last') %}
        case when not build.is_date_shifted then cast(date_trunc('month', build.{{ end }}_time) as date) end as {{ end }}_month,
    {% endfor %}
    build.min_cell_size,
    {{ rounding_step() }} as rounding_step,
    (select count(*) from {{ ref('ordermine__guideline_votes') }}) > 0 as has_guidelines,
    span.model_name as review_span,
    {% for name in committee_settings() %}
        span.{{ name }},
    {% endfor %}
    models.model_name,
    models.position as model_position,
    models.decay_window_days,
    case
        when {{ surely_reaches(rounded('models.patients', 0)) }} then cast({{ rounded('models.patients', 0) }} as bigint)
    end as patients,
    case when {{ surely_reaches(admissions) }} then cast({{ admissions }} as bigint) end as admissions,
    (
        select count(*) from {{ ref('ordermine__item_catalog') }} as catalog
        where catalog.category in ('admission_diagnosis', 'problem')
    ) > 0 as has_diagnoses,
    (select count(*) from {{ ref('ordermine__order_set_uses') }}) > 0 as has_order_set_uses,
    -- The simulator leaves its record beside its files. With no input at all, the build is of the sample.
    {{ 'false' if setting('input') or setting('tables') or setting('typed_files') else 'true' }} or (
        select count(*) from {{ ref('ordermine__source_files') }} as files
        where concat(', ', files.unread_files, ',') like '%, planted.json,%'
    ) > 0 as is_synthetic
from {{ ref('ordermine__association_models') }} as models
cross join {{ ref('ordermine__build_info') }} as build
cross join {{ ref('ordermine__review_span') }} as span
cross join sizes
