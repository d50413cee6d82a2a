{# A fault that the user can mend. The command line shows what follows "ordermine: ", and nothing else. #}

{% macro refuse(message) %}
    {% do exceptions.raise_compiler_error('ordermine: ' ~ message | replace('\n', ' ')) %}
{% endmacro %}

{# The same for a fault found by a query, as a branch of CASE. Each part is an SQL expression. #}
{% macro refuse_in_sql() -%}
    {{ raise_in_sql("concat('ordermine', ': ', " ~ varargs | join(', ') ~ ')') }}
{%- endmacro %}

{% macro refuse_unknown(kind, name, known) %}
    {% set typed = name | string | lower %}
    {% set best = namespace(name=none, share=0.5) %}
    {% for candidate in known %}
        {% set shared = [] %}
        {% for position in range(typed | length - 1) if typed[position:position + 2] in candidate %}
            {% do shared.append(position) %}
        {% endfor %}
        {% set share = 2 * shared | length / (typed | length + candidate | length - 1) %}
        {% if share > best.share %}
            {% set best.name, best.share = candidate, share %}
        {% endif %}
    {% endfor %}
    {% set hint = "Did you mean '" ~ best.name ~ "'?" if best.name else 'Choose from: ' ~ known | join(', ') ~ '.' %}
    {% do refuse(kind ~ " '" ~ name ~ "'. " ~ hint) %}
{% endmacro %}
