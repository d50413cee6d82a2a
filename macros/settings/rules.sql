{# Every setting: its kind, range and default. docs/settings.md says what each one means. #}

{% macro setting_rules() %}
    {{ return({
        'source': {'kind': 'choice', 'of': source_inputs() | list, 'default': 'extract'},
        'input': {'kind': 'text'},
        'vocabulary': {'kind': 'text'},
        'files': {'kind': 'mapping', 'default': {}},
        'tables': {'kind': 'mapping', 'default': {}},
        'typed_files': {'kind': 'text'},
        'date_order': {'kind': 'choice', 'of': ['month-first', 'day-first']},
        'decimal_mark': {'kind': 'choice', 'of': ['point', 'comma']},
        'encoding': encoding_rule(),
        'min_item_instances': {'kind': 'whole number', 'min': 1, 'max': 1000000000},
        'min_cell_size': {'kind': 'whole number', 'min': 1, 'max': 1000000, 'default': 11},
        'recommendations_per_item': {'kind': 'whole number', 'min': 1, 'max': 100000, 'default': 100},
        'association_models': {'kind': 'list', 'max': 100, 'default': []},
        'cohorts': {'kind': 'list', 'max': 100, 'default': []},
        'matching': {'kind': 'mapping', 'default': {}},
        'committee': {'kind': 'mapping', 'default': {}},
        'study': {'kind': 'mapping', 'default': {}},
        'split_seed': {'kind': 'whole number', 'min': 0, 'max': 1000000000, 'default': 1},
        'max_set_aside_share': {'kind': 'number', 'min': 0, 'max': 1, 'default': 0.05},
        'memory_gb': {'kind': 'number', 'min': 0.5, 'max': 100000, 'default': 3},
        'threads': {'kind': 'whole number', 'min': 1, 'max': 1024},
        'batch_instances': {'kind': 'whole number', 'min': 100, 'max': 1000000000000, 'default': 2000000},
    }) }}
{% endmacro %}

{% macro model_rules() %}
    {{ return({
        'name': {'kind': 'text', 'required': true},
        'start': {'kind': 'time'},
        'end': {'kind': 'time'},
        'window_hours': {'kind': 'number', 'min': 0, 'max': 1000000, 'default': 24},
        'pair_rule': {'kind': 'choice', 'of': ['any', 'first'], 'default': 'any'},
        'decay_window_days': {'kind': 'number', 'min': 0.01, 'max': 1000000},
        'interval_days': {'kind': 'number', 'min': 0.01, 'max': 36500, 'default': 28},
        'predicts': {'kind': 'choice', 'of': ['orders', 'outcomes'], 'default': 'orders'},
        'cohort': {'kind': 'text'},
        'patients': {'kind': 'choice', 'of': ['all', 'training'], 'default': 'all'},
        'without_order_sets': {'kind': 'flag', 'default': false},
    }) }}
{% endmacro %}

{% macro study_rules() %}
    {{ return({
        'cases_from': {'kind': 'time'},
        'cases_until': {'kind': 'time'},
        'follow_up_hours': {'kind': 'number', 'min': 0.016, 'max': 24, 'default': 24},
        'moments': {'kind': 'choice', 'of': ['auto', 'order-times', 'first-day'], 'default': 'auto'},
        'case_patients': {'kind': 'choice', 'of': ['validation', 'all'], 'default': 'validation'},
        'cases_per_encounter': {'kind': 'whole number', 'min': 1, 'max': 100, 'default': 3},
        'outcome': {'kind': 'text', 'default': 'outcome:death'},
        'outcome_days': {'kind': 'number', 'min': 1.5, 'max': 3650, 'default': 30},
    }) }}
{% endmacro %}

{% macro committee_rules() %}
    {{ return({
        'review_days': {'kind': 'whole number', 'min': 7, 'max': 36500, 'default': 730},
        'period_months': {'kind': 'whole number', 'min': 1, 'max': 60, 'default': 6},
        'rare_below': {'kind': 'number', 'min': 0.001, 'max': 0.999, 'default': 0.05},
        'common_above': {'kind': 'number', 'min': 0.001, 'max': 0.999, 'default': 0.2},
        'precheck_above': {'kind': 'number', 'min': 0.001, 'max': 0.999, 'default': 0.6},
        'uncheck_below': {'kind': 'number', 'min': 0.001, 'max': 0.999, 'default': 0.4},
        'false_discovery_rate': {'kind': 'number', 'min': 0.0001, 'max': 0.5, 'default': 0.05},
    }) }}
{% endmacro %}

{% macro file_rules() %}
    {{ return({
        'path': {'kind': 'text'},
        'encoding': encoding_rule(),
        'columns': {'kind': 'mapping', 'default': {}},
        'defaults': {'kind': 'mapping', 'default': {}},
        'spellings': {'kind': 'mapping', 'default': {}},
    }) }}
{% endmacro %}

{% macro encoding_rule() %}
    {{ return({'kind': 'choice', 'of': ['utf-8', 'utf-16', 'latin-1']}) }}
{% endmacro %}
