"""What the report shows of a release."""

from collections.abc import Iterable
from typing import Any

from ordermine.core.database import Connection, query
from ordermine.core.errors import check_choice
from ordermine.core.rows import Row, grouped
from ordermine.outputs.reporting.diagnoses import read_subjects
from ordermine.outputs.reporting.drift import read_events
from ordermine.outputs.reporting.guidelines import read_checks
from ordermine.outputs.reporting.order_sets import read_decisions, read_order_sets, read_suggestions
from ordermine.outputs.reporting.quality import cautions
from ordermine.outputs.reporting.trends import Calendar


def read_findings(published: Connection, model: str | None) -> dict[str, Any]:
    models = {row["model_name"]: row for row in query(published, "from publication order by model_position")}
    publication = models[check_choice("model", model or next(iter(models)), list(models))]
    periods = sorted(row["start"] for row in query(published, "select distinct start: period_start from order_trends"))
    subjects = read_subjects(published, publication, Calendar(periods, publication["period_months"]))
    decisions = read_decisions(published)
    suggestions = read_suggestions(published, decisions)
    order_sets = read_order_sets(published, suggestions)
    events = read_events(published)
    quality = grouped(query(published, "from data_quality order by rowid"), "kind")
    return {
        "publication": publication,
        "periods": periods,
        "subjects": subjects,
        "subject_items": {subject["item"] for subject in subjects},
        "decisions": decisions,
        "suggestions": suggestions,
        "order_sets": order_sets,
        "set_ids": {order_set["order_set_id"] for order_set in order_sets},
        "events": events,
        "events_of": _events_by_diagnosis(events),
        "checks": read_checks(published, publication["common_above"]),
        "quality": quality,
        "cautions": cautions(quality, publication),
        "order_numbers": _numbered(row for holder in (*subjects, *order_sets) for row in holder["orders"]),
    }


def _events_by_diagnosis(events: list[Row]) -> dict[str, list[Row]]:
    found: dict[str, list[Row]] = {}
    for event in events:
        for item, alerts in grouped(event["alerts"], "diagnosis_item").items():
            found.setdefault(item, []).append(event | {"alerts": alerts})
    return found


def _numbered(orders: Iterable[Row]) -> dict[tuple[str, str], int]:
    """The search knows each order by a number, so that its name is in the page once."""
    distinct = dict.fromkeys((row["order_item"], row["order_description"]) for row in orders)
    return {order: number for number, order in enumerate(distinct)}
