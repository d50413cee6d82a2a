{{ config(materialized='ephemeral') }}

select
    medication_code,
    ingredient_name,
    ingredient_rxcui
from {{ staged('medication_ingredients') }}
