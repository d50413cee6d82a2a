"""The diagnoses and teams that the report lists, each with its learned set and the words that find it."""

import re

from ordermine.core.database import Connection, query
from ordermine.core.rows import Row, grouped
from ordermine.core.settings import read_data
from ordermine.outputs.reporting.trends import Calendar
from ordermine.ranking.order_sets import arranged

MAX_SUBJECTS = 1000
STALE_DAYS = 365
COMMON_NAMES: list[Row] = read_data(__file__, "common_names")

LEARNED = "from learned_order_sets where model_name = ? and not repeats_a_child order by subject_item, order_rank"
# Broad codes, such as 780 for general symptoms, come after the specific ones.
SUBJECTS = f"""
with learned as (
    select subject_item, subject_description, subject_category, max(admissions) as admissions,
        max(weighted_patients) as weight, bool_or(is_undecayed) as is_undecayed
    from learned_order_sets where model_name = $model and not repeats_a_child group by all
),
listed as (
    select
        subject_item as item, coalesce(learned.subject_description, own.subject_description) as description,
        coalesce(learned.subject_category, own.subject_category) as category,
        coalesce(if(is_undecayed, learned.admissions, own.admissions), learned.admissions) as admissions,
        weight, is_undecayed, recent_period_start,
        count(*) over () as subject_count
    from (from subjects where model_name = $model) as own full join learned using (subject_item)
    order by weight is null, category = 'problem', weight desc, 4 desc, item
    limit {MAX_SUBJECTS}
)
from listed
order by
    weight is null, category,
    item like '%:icd%' and exists (
        from listed as child where starts_with(child.item, listed.item) and child.item <> listed.item
    ),
    is_undecayed, weight desc, admissions desc, item
"""
TRENDS = f"""
select subject_item, order_item, period_start, rate, rate_lower, rate_upper
from order_trends semi join ({LEARNED}) using (subject_item, order_item)
order by period_start
"""


def read_subjects(published: Connection, publication: Row, calendar: Calendar) -> list[Row]:
    model = publication["model_name"]
    learned = grouped(query(published, LEARNED, [model]), "subject_item")
    points = grouped(query(published, TRENDS, [model]), "subject_item", "order_item")
    subjects = query(published, SUBJECTS, {"model": model})
    for subject in subjects:
        subject["orders"] = arranged(learned.get(subject["item"], []))
        subject["common_names"] = common_names(subject["item"], subject["description"])
        subject["typical_orders"] = _typical(subject["orders"])
        since = subject["recent_period_start"] or publication["as_of_date"]
        subject["is_stale"] = (publication["as_of_date"] - since).days > STALE_DAYS + 31 * publication["period_months"]
        for order in subject["orders"]:
            own = points.get((subject["item"], order["order_item"]))
            order["trend"] = own and calendar.trend(own)
    return subjects


def _typical(orders: list[Row]) -> list[Row]:
    """The three standing orders whose rates most exceed those of other admissions."""
    particular = [
        row for row in orders if not (row["depth"] or row["is_as_needed"]) and (row["relative_risk"] or 0) >= 1.5
    ]
    return sorted(particular, key=lambda row: row["rate"] / row["relative_risk"] - row["rate"])[:3]


def common_names(item: str, name: str) -> list[str]:
    """What clinicians call it, by its ICD code or by its name."""
    code = item.partition(":")[2]
    return [
        called
        for entry in COMMON_NAMES
        if any(code.startswith(f"{system}/{start}") for system in ("icd9", "icd10") for start in entry.get(system, ()))
        or re.search(rf"\b({entry['named']})", name, re.IGNORECASE)
        for called in entry["called"]
    ]
