"""A chart of dashboard.yml, as the parameters that Superset keeps for it."""

from typing import Any

Config = dict[str, Any]

PERCENT = ".0%"
# Superset draws only aggregates. This one gives a published rate as it is, and nothing where several rows would mix.
ONE_RATE = "case when count(*) = 1 then max(rate) end"
# How far it moved for certain. A hidden rate has bounds too, so an order that vanished counts.
MOVEMENT = "coalesce(max(rate_lower) - min(rate_upper), -1)"


def parameters(chart: Config) -> Config:
    conditions = [chart["where"]] if "where" in chart else []
    filters = [{"clause": "WHERE", "expressionType": "SQL", "sqlExpression": sql} for sql in conditions]
    return {"table": _table, "bars": _bars, "lines": _lines}[chart["kind"]](chart) | {"adhoc_filters": filters}


def _table(chart: Config) -> Config:
    order = chart.get("order", [])
    formats: Config = {name: {"d3NumberFormat": ",d"} for name in ("patients", "admissions")}
    formats |= {name: {"d3NumberFormat": PERCENT, "d3SmallNumberFormat": PERCENT} for name in ("rate", "rate_before")}
    return {
        "viz_type": "table",
        "query_mode": "raw",
        "all_columns": chart["columns"],
        "order_by_cols": [f'["{name.lstrip("-")}", {"false" if name[0] == "-" else "true"}]' for name in order],
        "row_limit": 50_000,
        "include_search": bool(order),
        "column_config": {name: formats[name] for name in chart["columns"] if name in formats},
        "table_timestamp_format": "%Y-%m-%d",
        "show_cell_bars": False,
        # A name from the source is text, whatever it looks like.
        "allow_render_html": False,
    }


def _bars(chart: Config) -> Config:
    return _axes() | {
        "viz_type": "echarts_timeseries_bar",
        "orientation": "horizontal",
        "x_axis": "order_description",
        "x_axis_sort": "Rate",
        "x_axis_sort_asc": True,
        "row_limit": 14,
        "order_desc": True,
        "show_value": True,
        "show_legend": False,
    }


def _lines(chart: Config) -> Config:
    return _axes() | {
        "viz_type": "echarts_timeseries_line",
        "x_axis": "period_start",
        "time_grain_sqla": None,
        "x_axis_time_format": "%b %Y",
        "tooltipTimeFormat": "%b %Y",
        "groupby": ["order_description"],
        "limit": 6,
        "timeseries_limit_metric": _metric("Movement", MOVEMENT),
        "order_desc": True,
        "row_limit": 10_000,
        "markerEnabled": True,
        "show_legend": True,
        "legendType": "plain",
        "legendOrientation": "right",
        "legendMargin": 200,
    }


def _axes() -> Config:
    return {
        "metrics": [_metric("Rate", ONE_RATE)],
        "y_axis_format": PERCENT,
        "truncate_metric": True,
        "rich_tooltip": True,
        # Rates of different orders do not add up.
        "showTooltipTotal": False,
        "showTooltipPercentage": False,
    }


def _metric(label: str, sql: str) -> Config:
    return {"expressionType": "SQL", "sqlExpression": sql, "label": label, "hasCustomLabel": True}
