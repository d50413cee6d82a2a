{%- set members = ref('ordermine__weighted_admissions') %}

-- The numerators, and the distinct patients behind them.
{{ counts_in_groups(members, '(' ~ as_counted_by(members, ref('ordermine__first_day_orders')) ~ ')', ['entry_key']) }}
