{% test always_true(model, condition) %}
    select * from {{ model }}
    where ({{ condition }}) is not true
{% endtest %}

{% test unique_together(model, columns) %}
    select {{ columns | join(', ') }} from {{ model }}
    group by {{ columns | join(', ') }}
    having count(*) > 1
{% endtest %}
