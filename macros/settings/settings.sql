{% macro rules_of(group) %}{{ return(var('ordermine_rules')[group]) }}{% endmacro %}

{% macro setting(name) %}
    {{ return(checked_value('In the settings, ' ~ name, given_setting(name), rules_of('settings')[name])) }}
{% endmacro %}

{% macro given_setting(name) %}
    {% set given = given_settings() %}
    {{ return(given[name] if name in given else var(name, none) if ordermine_is_root() else none) }}
{% endmacro %}

{# Inside another project the settings are one var, so that neither project's vars can be taken for the other's. #}
{% macro given_settings() %}
    {# var() would run a text value as Jinja, so values from the command line are taken as they were typed. #}
    {{ return((invocation_args_dict.get('vars') if ordermine_is_root() else var('ordermine_settings', none)) or {}) }}
{% endmacro %}

{% macro check_settings() %}
    {% do checked_mapping('the settings', given_settings(), rules_of('settings')) %}
    {% do [configured_models(), trained_cohorts(), committee_settings(), study_settings()] %}
{% endmacro %}

{% macro ordermine_is_root() %}
    {{ return(project_name == 'ordermine') }}
{% endmacro %}

{# In another project the marts keep their prefix, because it may have tables of their short names. #}
{% macro generate_alias_name(custom_alias_name=none, node=none) %}
    {{- custom_alias_name if custom_alias_name and project_name == 'ordermine' else node.name -}}
{% endmacro %}

{% macro study_settings() %}
    {{ return(checked_mapping('study', setting('study'), rules_of('study'))) }}
{% endmacro %}

{% macro configured_models() %}
    {% set models = [] %}
    {% for entry in setting('association_models') %}
        {% set place = 'association_models, entry ' ~ loop.index %}
        {% set entry = checked_mapping(place, entry, rules_of('association_model')) %}
        {% if entry.name in models | map(attribute='name') %}
            {% do refuse_setting(place ~ ": another model is already named '" ~ entry.name ~ "'.") %}
        {% elif entry.start and entry.end and entry.start >= entry.end %}
            {% do refuse_setting(place ~ ': start must be before end.') %}
        {% elif entry.decay_window_days and entry.decay_window_days < entry.interval_days %}
            {% do refuse_setting(place ~ ': decay_window_days must be at least interval_days (' ~ entry.interval_days ~ ').') %}
        {% endif %}
        {% do models.append(entry) %}
    {% endfor %}
    {{ return(models) }}
{% endmacro %}

{% macro checked_mapping(place, given, rules) %}
    {% if given is not mapping %}
        {% do refuse_setting(place ~ ' must be "key: value" pairs, from: ' ~ rules | join(', ') ~ '.') %}
    {% endif %}
    {% for key in given if key not in rules %}
        {% do refuse_unknown('In ' ~ place ~ ', there is no key', key, rules) %}
    {% endfor %}
    {% set checked = {} %}
    {% for key, rule in rules.items() %}
        {% do checked.update({key: checked_value('In ' ~ place ~ ', ' ~ key, given.get(key), rule)}) %}
    {% endfor %}
    {{ return(checked) }}
{% endmacro %}

{% macro checked_value(place, value, rule) %}
    {% set text = value | string | trim %}
    {% set is_single = value is not mapping and (value is string or value is not iterable) %}
    {% if value is none or text == '' or (text | lower == 'none' and rule.kind != 'text') %}
        {% if rule.required %}{% do refuse_setting(place ~ ' is missing.') %}{% endif %}
        {{ return(rule.get('default')) }}
    {% elif rule.kind == 'text' and is_single %}
        {{ return(value | string) }}
    {% elif rule.kind == 'mapping' and value is mapping %}
        {{ return(value) }}
    {% elif rule.kind == 'list' and not is_single and value is not mapping %}
        {% if value | length > rule.max %}{% do refuse_setting(place ~ ' may hold at most ' ~ rule.max ~ ' entries.') %}{% endif %}
        {{ return(value) }}
    {% elif rule.kind == 'choice' %}
        {% set choice = text | lower | replace('_', '-') %}
        {% if choice not in rule.of %}{% do refuse_unknown(place ~ ' cannot be', text, rule.of) %}{% endif %}
        {{ return(choice) }}
    {% elif rule.kind == 'flag' and text | lower in ('true', 'yes', 'false', 'no') %}
        {{ return(text | lower in ('true', 'yes')) }}
    {% elif rule.kind == 'time' %}
        {{ return(checked_time(place, text)) }}
    {% elif rule.kind in ('number', 'whole number') %}
        {% set number = text | float(-1) %}
        {% if rule.min <= number <= rule.max and (rule.kind == 'number' or number == number | int) %}
            {{ return(number | int if number == number | int else number) }}
        {% endif %}
        {% do refuse_setting(place ~ ' must be a ' ~ rule.kind ~ ' from ' ~ rule.min ~ ' to ' ~ rule.max ~ ", not '" ~ text ~ "'.") %}
    {% endif %}
    {% set kinds = {'text': 'text', 'flag': 'true or false', 'mapping': '"key: value" pairs', 'list': 'a list'} %}
    {% do refuse_setting(place ~ ' must be ' ~ kinds[rule.kind] ~ '.') %}
{% endmacro %}

{# A time in the settings may be spelled as in a file. #}
{% macro checked_time(place, text) %}
    {% if not execute %}{{ return(none) }}{% endif %}
    {% set readings = [] %}
    {% for order in ([setting('date_order')] if setting('date_order') else ['month-first', 'day-first']) %}
        {% set reading = run_query('select cast(' ~ parse_time(sql_text(text), order) ~ ' as string)')[0][0] %}
        {% if reading and reading not in readings %}{% do readings.append(reading) %}{% endif %}
    {% endfor %}
    {% if not readings %}
        {% do refuse_setting(place ~ " must be a date such as 2009-01-31, not '" ~ text ~ "'.") %}
    {% elif readings | length > 1 %}
        {% do refuse_setting(place ~ ": day and month cannot be told apart in '" ~ text ~ "'. Write year-month-day, or set date_order.") %}
    {% endif %}
    {{ return(readings[0]) }}
{% endmacro %}
