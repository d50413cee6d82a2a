"""Drift alerts as events. One change of practice raises many alerts: in several diagnoses, or in several orders."""

from collections import defaultdict
from collections.abc import Iterator
from hashlib import sha256

from ordermine.core.database import Connection, query
from ordermine.core.rows import Row, grouped
from ordermine.outputs.reporting.wording import some

EVERYONE = "all admissions"
# An order that moves in this many unrelated diagnoses has moved in the hospital.
WIDESPREAD = 3

# What an event is about: its kind, then the keys of its orders or diagnosis.
Topic = tuple[str, ...]


def read_events(published: Connection) -> list[Row]:
    """Renamed orders come first, since they distort other figures. Then those that touch the most admissions."""
    alerts = query(
        published,
        """
        select *, change in ('rose', 'appeared') as is_up,
            abs(coalesce(rate, rate_lower) - coalesce(rate_before, rate_lower_before)) * patients as moved
        from drift_alerts order by moved desc, diagnosis_item, order_item
        """,
    )
    events = [event for rows in grouped(alerts, "period_start").values() for event in _events(rows)]
    return sorted(events, key=lambda event: (not event["is_renaming"], -event["moved"], event["id"]))


def _events(alerts: list[Row]) -> Iterator[Row]:
    topics: dict[Topic, list[Row]] = defaultdict(list)
    for alike in grouped(alerts, "order_item", "is_up").values():
        for alert in alike:
            topics[_topic(alert, alike)].append(alert)
    for topic, rows in topics.items():
        rows.sort(key=lambda row: (row["diagnosis_item"] != EVERYONE, -row["patients"], row["diagnosis_item"]))
        yield {
            "id": f"{rows[0]['period_start']}-{sha256(repr(topic).encode()).hexdigest()[:6]}",
            "period_start": rows[0]["period_start"],
            "headline": _headline(topic, rows),
            "is_renaming": topic[0] == "replacement" and _is_renaming(rows),
            "alerts": rows,
            "moved": sum(max(row["moved"] for row in own) for own in grouped(rows, "order_item").values()),
        }


def _topic(alert: Row, alike: list[Row]) -> Topic:
    """`alike` holds the period's alerts in which this order moved this way, the largest first."""
    if paired := next((row for row in alike if row["is_likely_replacement"]), None):
        return "replacement", *sorted((paired["order_item"], paired["counterpart_item"]))
    specific = _most_specific(alike)
    if not 0 < len(specific) < WIDESPREAD:
        return "order", alert["order_item"], str(alert["is_up"])
    # A broad code, or the whole hospital, only echoes the diagnosis within it.
    return "diagnosis", next((item for item in specific if item.startswith(alert["diagnosis_item"])), specific[0])


def _most_specific(alerts: list[Row]) -> list[str]:
    items = list(dict.fromkeys(row["diagnosis_item"] for row in alerts if row["diagnosis_item"] != EVERYONE))
    return [item for item in items if not any(other != item and other.startswith(item) for other in items)]


def _is_renaming(alerts: list[Row]) -> bool:
    return {"appeared", "vanished"} <= {row["change"] for row in alerts}


def _headline(topic: Topic, alerts: list[Row]) -> str:
    names = {row["diagnosis_item"]: row["diagnosis_description"] for row in alerts}
    orders = {row["order_description"]: row["is_up"] for row in sorted(alerts, key=lambda row: -row["moved"])}
    risen, fallen = ([name for name, is_up in orders.items() if is_up == side] for side in (True, False))
    moves = [f"{_listed(own)} {verb}" for own, verb in ((risen, "rose"), (fallen, "fell")) if own]
    if topic[0] == "diagnosis":
        return f"{names[topic[1]]}: {'; '.join(moves)}"
    specific = _most_specific(alerts)
    where = names[specific[0]] if len(specific) == 1 else some(len(specific), "diagnosis", "diagnoses")
    where = where if specific else "admissions as a whole"
    if topic[0] == "replacement" and risen and fallen:
        verb = "seems to have replaced" if _is_renaming(alerts) else "gained on"
        return f"{risen[0]} {verb} {fallen[0]}, in {where}"
    return f"{moves[0]}, in {where}"


def _listed(names: list[str]) -> str:
    return f"{names[0]} and {len(names) - 1} more" if len(names) > 2 else " and ".join(names)
