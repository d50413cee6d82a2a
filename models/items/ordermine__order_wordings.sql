select
    cast(row_number() over (order by {{ wording_columns() | join(', ') }}) as int) as wording_key,
    {{ wording_columns() | join(', ') }}
from (select distinct {{ wording_columns() | join(', ') }} from {{ ref('ordermine__orders') }}) as written
