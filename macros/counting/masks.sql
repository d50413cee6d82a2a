{#
    A patient's orders are numbered, 63 to a word, because Spark has no unsigned integers. A mask holds as many words as
    the engine's widest integer does, from its own `word` on. Wider masks mean fewer rows.
#}
{% macro words_per_mask() %}{{ return(adapter.dispatch('words_per_mask', 'ordermine')()) }}{% endmacro %}
{% macro default__words_per_mask() %}{{ return(2) }}{% endmacro %}
{% macro spark__words_per_mask() %}{{ return(1) }}{% endmacro %}

{% macro as_mask(value) %}cast({{ value }} as {{ {1: 'bigint', 2: 'hugeint'}[words_per_mask()] }}){% endmacro %}

{# The first word of the mask that holds this word. #}
{% macro first_word(word) %}({{ word }} - {{ word }} % {{ words_per_mask() }}){% endmacro %}

{# One word of a mask, as a bigint. #}
{% macro word_of(mask, word) -%}
    cast(({{ mask }} >> (63 * ({{ word }} % {{ words_per_mask() }}))) & {{ 2 ** 63 - 1 }} as bigint)
{%- endmacro %}

{# A slot is an order's key and its bit in a word, in one integer. #}
{% macro slot_of(item_key, bit_number) %}{{ item_key }} * 64 + {{ bit_number }}{% endmacro %}
{% macro slot_order(slot) %}{{ slot }} >> 6{% endmacro %}
{% macro slot_bit(word, slot) %}(({{ word }} >> ({{ slot }} & 63)) & 1){% endmacro %}
