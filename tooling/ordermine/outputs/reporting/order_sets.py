"""The hospital's order sets: each whole, with its suggestions and what the committee decided."""

from ordermine.core.database import Connection, query
from ordermine.core.rows import Row, grouped
from ordermine.outputs.exporting.products import combination_products, products_among
from ordermine.outputs.reporting.diagnoses import common_names
from ordermine.outputs.reporting.trends import direction
from ordermine.ranking.order_sets import section_place

LISTED = """
select usage.*, coalesce(section, upper(order_category[1]) || order_category[2:]) as section, group_description,
    usual_dose, usual_frequency
from order_set_usage as usage left join order_set_details using (order_set_id, order_item)
order by section, group_description, rate desc, order_description, order_item
"""
# What is missing comes first, then wrong defaults, then clutter. Within each, what most patients meet.
SUGGESTIONS = """
select * replace (coalesce(status, 'open') as status) from order_set_review
order by
    case when decision = 'add' then if(is_as_needed, 5, 1) when decision like '%-check' then 2
        when decision = 'retire' then 3 else 4 end,
    case when decision in ('add', 'pre-check') then rate when decision = 'un-check' then 1 - coalesce(rate, 0) end desc,
    patients desc, order_set_id, order_item
"""
KEY = ("order_set_id", "decision", "order_item")


def read_decisions(published: Connection) -> list[Row]:
    decisions = query(published, "from order_set_decisions order by position")
    for row in decisions:
        row["effect"] = None
        if row["patients"] and row["patients_before"]:
            before = {f"rate_{end}": row[f"rate_{end}_before"] for end in ("lower", "upper")}
            row["effect"] = direction([before, row])
    return decisions


def read_suggestions(published: Connection, decisions: list[Row]) -> list[Row]:
    """Most pressing first, each with the decision on it that stands. A decision outlives its suggestion."""
    standing = {tuple(row[name] for name in KEY): row for row in decisions if row["is_latest"]}
    suggestions = [
        row | {"decided": standing.pop(tuple(row[name] for name in KEY), None)} for row in query(published, SUGGESTIONS)
    ]
    return suggestions + [
        {name: row[name] for name in (*KEY, "order_set_name", "order_description")}
        | {"status": row["outcome"], "decided": row, "patients": None, "is_as_needed": False}
        for row in standing.values()
        if row["outcome"] != "reopened"
    ]


def read_order_sets(published: Connection, suggestions: list[Row]) -> list[Row]:
    """Those with the most pressing open suggestion come first."""
    matters = grouped(suggestions, "order_set_id")
    pressing = grouped([row for row in suggestions if row["status"] == "open"], "order_set_id")
    places = {key: place for place, key in enumerate(pressing)}
    listed, products = query(published, LISTED), combination_products(published)
    listed.sort(key=lambda row: section_place(bool(row["is_as_needed"]), row["order_category"], row["section"] or ""))
    for rows in grouped([*listed, *suggestions], "order_set_id").values():
        own = products_among({row["order_item"] for row in rows}, products)
        for row in rows:
            row["product"] = own.get(row["order_item"])
    order_sets: list[Row] = [
        {name: orders[0][name] for name in ("order_set_id", "order_set_name", "version_from", "model_name")}
        | {"orders": orders, "matters": matters.get(key, []), "patients": max(row["patients"] or 0 for row in orders)}
        for key, orders in grouped(listed, "order_set_id").items()
    ]
    for order_set in order_sets:
        order_set["common_names"] = common_names("", order_set["order_set_name"])
    return sorted(order_sets, key=lambda row: (places.get(row["order_set_id"], len(places)), row["order_set_name"]))
