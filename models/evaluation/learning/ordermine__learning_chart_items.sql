{{ config(materialized='view') }}

select
    charts.model_key,
    charts.chart_key,
    followers.item_key
from {{ ref('ordermine__learning_charts') }} as charts
inner join {{ ref('ordermine__followers') }} as followers
    on charts.unit_key = followers.unit_key and charts.interval_index = followers.interval_index
where followers.word = 0 and followers.item_key > 0
