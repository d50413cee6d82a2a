with binned as (
    select
        results.*,
        bins.test_name as usual_name,
        bins.has_no_clock,
        case
            when bins.flag_bin is not null then bins.flag_bin
            when results.value is null then null
            when
                {{ is_placeholder(magnitude('results.value'), is_all_nines('results.value'), 'bins.usual_magnitude') }}
                then null
            when results.value > results.range_high then 'high'
            when results.value < results.range_low then 'low'
            when coalesce(results.range_low, results.range_high) is not null then 'normal'
            when bins.is_normal_by_silence then 'normal'
            -- The mean of equal values is off by its rounding, which must not make them all abnormal.
            when results.value - bins.high_limit > 1e-9 * abs(results.value) then 'high'
            when bins.low_limit - results.value > 1e-9 * abs(results.value) then 'low'
            else 'normal'
        end as bin
    from {{ ref('ordermine__input_lab_results') }} as results
    left join {{ ref('ordermine__lab_bins') }} as bins
        on
            results.test_code = bins.test_code
            and results.unit is not distinct from bins.unit
            and results.flag is not distinct from bins.flag
)

-- Storing a text takes as long as reading it from a file, so stored_instances adds those that never vary.
select
    source_table,
    patient_id,
    encounter_id,
    case when is_date_only or has_no_clock then {{ known_by('result_time') }} else result_time end as item_time,
    concat(test_code, '/', bin) as code,
    concat(usual_name, ' (', bin, ')') as description,
    coalesce(
        set_aside_reason,
        {{ missing_value_reason('patient_id', 'result_time', 'test_code') }},
        case
            when bin is null and value is null then 'neither a flag nor a number'
            when bin is null then 'placeholder in place of a result'
        end
    ) as set_aside_reason
from binned
