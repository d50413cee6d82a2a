-- How to bin each test, unit and flag.

with measured as (
    select
        *,
        -- A variance would overflow on values that no test gives.
        case when set_aside_reason is null and abs(value) < 1e100 then value end as usable
    from {{ ref('ordermine__input_lab_results') }}
),

-- One scan, by magnitude, gives the flags and the means, and finds the placeholders among the values.
tallies as (
    select
        test_code,
        unit,
        flag,
        {{ magnitude('usable') }} as magnitude,
        {{ is_all_nines('usable') }} as is_all_nines,
        min(test_name) as test_name,
        count(value) > 0 as has_number,
        bool_and({{ is_midnight('result_time') }}) as is_at_midnight,
        count(usable) as n,
        avg(usable) as mean,
        var_pop(usable) as variance
    from measured
    group by 1, 2, 3, 4, 5
),

results as (
    select
        test_code,
        unit,
        flag,
        min(test_name) as test_name,
        bool_or(has_number) as has_number,
        bool_and(is_at_midnight) as is_at_midnight
    from tallies
    group by test_code, unit, flag
),

-- Values in different units have different means.
magnitudes as (
    select
        *,
        {{ plain_unit('unit') }} as plain_unit
    from tallies
    where n > 0
),

usual as (
    select
        test_code,
        plain_unit,
        min(case when 2 * up_to_here >= total then magnitude end) as usual_magnitude
    from (
        select
            *,
            sum(n) over (partition by test_code, plain_unit order by magnitude) as up_to_here,
            sum(n) over (partition by test_code, plain_unit) as total
        from magnitudes
        where magnitude is not null and not is_all_nines
    ) as running
    group by test_code, plain_unit
),

real_values as (
    select
        magnitudes.*,
        usual.usual_magnitude,
        sum(magnitudes.n * magnitudes.mean) over (partition by magnitudes.test_code, magnitudes.plain_unit)
        / sum(magnitudes.n) over (partition by magnitudes.test_code, magnitudes.plain_unit) as overall_mean
    from magnitudes
    left join usual on magnitudes.test_code = usual.test_code and magnitudes.plain_unit is not distinct from usual.plain_unit
    where not {{ is_placeholder('magnitudes.magnitude', 'magnitudes.is_all_nines', 'usual.usual_magnitude') }}
),

spreads as (
    select
        test_code,
        plain_unit,
        min(usual_magnitude) as usual_magnitude,
        min(overall_mean) as mean,
        sqrt(sum(n * (variance + power(mean - overall_mean, 2))) / nullif(sum(n) - 1, 0)) as deviation
    from real_values
    group by test_code, plain_unit
),

flagged as (
    select
        *,
        case
            when {{ matches('lower(flag)', '^(h+|hi|ch|hu|>)[*!]*$|\\bhigh\\b|^above') }} then 'high'
            when {{ matches('lower(flag)', '^(l+|lo|cl|lu|<)[*!]*$|\\blow\\b|^below') }} then 'low'
            when {{ matches('lower(flag)', '^(n|no|0|false|wnl|neg|negative|normal|not detected)$') }} then 'normal'
            when {{ matches('lower(flag)', '^(s|susceptible|sensitive|non.?reactive|absent|no growth)$') }} then 'normal'
            when {{ matches('lower(flag)', '^(r|resistant|i|intermediate|(weakly )?reactive|present)$') }} then 'abnormal'
            when {{ matches('lower(flag)', '^(a+|y|yes|1|true|[*!]+|pos|positive|detected)$|^(abn|crit|panic)') }}
                then 'abnormal'
        end as flag_bin
    from results
),

tests as (
    select
        test_code,
        min(test_name) as test_name,
        -- Some exports write a date alone as midnight.
        bool_and(is_at_midnight) as has_no_clock,
        -- A laboratory that marks only what is abnormal says "normal" by silence. "HI" in place of a number is no such mark.
        count_if(flag_bin is not null and has_number) > 0
        and count_if(flag_bin is not distinct from 'normal') = 0 as is_silent_when_normal
    from flagged
    group by test_code
)

select
    flagged.test_code,
    flagged.unit,
    flagged.flag,
    coalesce(tests.test_name, flagged.test_code) as test_name,
    flagged.flag_bin,
    tests.has_no_clock,
    flagged.flag is null and tests.is_silent_when_normal as is_normal_by_silence,
    spreads.usual_magnitude,
    spreads.mean - 2 * spreads.deviation as low_limit,
    spreads.mean + 2 * spreads.deviation as high_limit
from flagged
left join tests on flagged.test_code = tests.test_code
left join spreads
    on flagged.test_code = spreads.test_code and {{ plain_unit('flagged.unit') }} is not distinct from spreads.plain_unit
