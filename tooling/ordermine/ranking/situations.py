"""What a caller says of a case besides its items: the site, the hours, and whether an order set is being opened."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

import numpy as np

from ordermine.core.errors import InputError, OrdermineError, SettingError
from ordermine.ranking.learned.contexts import Contexts, fresh_cells
from ordermine.ranking.sparse_rows import SparseRows

FLAGS = {"true": True, "1": True, "yes": True, "false": False, "0": False, "no": False}


@dataclass(frozen=True)
class Situation:
    site: str = ""
    hours_since_arrival: float | None = None
    hours_ago: Mapping[str, float] = field(default_factory=dict)
    at_order_set: bool = False

    @staticmethod
    def checked(
        site: str | None, hours_since_arrival: float | None, hours_ago: Mapping[str, float] | None, at_order_set: bool
    ) -> Situation:
        if not isinstance(hours_ago or {}, Mapping):
            raise SettingError("hours_ago must map items to their hours.")
        return Situation(
            "" if site is None else str(site).strip(),
            None if hours_since_arrival is None else _hours(hours_since_arrival, "hours_since_arrival"),
            {item: _hours(hours, f"hours_ago of '{item}'") for item, hours in (hours_ago or {}).items()},
            bool(at_order_set),
        )

    def of_items(self, items: Sequence[str], keys: Mapping[str, str]) -> Situation:
        """With the hours of just these items, under their keys."""
        own = {keys.get(item, item) for item in items}
        timed = {keys.get(item, item): hours for item, hours in self.hours_ago.items()}
        return replace(self, hours_ago={item: hours for item, hours in timed.items() if item in own})


def _hours(given: Any, name: str) -> float:
    try:
        hours = float(given)
    except TypeError, ValueError:
        hours = math.nan
    if isinstance(given, bool) or not 0 <= hours < math.inf:
        raise OrdermineError(f"{name} must be a number of hours, 0 or more, not '{given}'.")
    return hours


def _flag(given: str, name: str) -> bool:
    if given.lower() not in FLAGS:
        raise OrdermineError(f"{name} must be true or false, not '{given}'.")
    return FLAGS[given.lower()]


def read_cases(path: Path | str, default: Situation) -> tuple[dict[str, list[str]], list[Situation]]:
    """Each case's items and situation. A value for the whole case may be on any of its rows."""
    # A single query need not wait for the file readers.
    from ordermine.reading.user_files import read_table

    readers = {"site": lambda given, _: given, "hours_since_arrival": _hours, "at_order_set": _flag}
    cases: dict[str, list[str]] = {}
    facts: dict[str, dict[str, Any]] = {}
    numbers: dict[str, int] = {}
    for row in read_table(path, ["case_id", "item"], [*readers, "hours_ago"]):
        case, item = row["case_id"], row["item"]
        # A case's id may be a patient's.
        place = f"the file's case number {numbers.setdefault(case, len(numbers) + 1)}"
        cases.setdefault(case, []).append(item)
        known = facts.setdefault(case, {"hours_ago": {}})
        for name, read in readers.items():
            if row[name]:
                value = read(row[name], f"In {place}, {name}")
                if known.setdefault(name, value) != value:
                    raise InputError(f"In {place}, {name} has two values: {known[name]} and {value}.")
        if row["hours_ago"]:
            # An item that is listed again is as old as its first instance.
            hours = _hours(row["hours_ago"], f"In {place}, hours_ago")
            known["hours_ago"][item] = max(hours, known["hours_ago"].get(item, 0))
    for known in facts.values():
        known["hours_ago"] = {**default.hours_ago, **known["hours_ago"]}
    return cases, [replace(default, **known) for known in facts.values()]


def as_contexts(situations: Sequence[Situation], columns: Mapping[str, int]) -> Contexts:
    """`columns` has the place of each item that the fit knows."""
    timed = [
        (hours, row, columns[item])
        for row, situation in enumerate(situations)
        for item, hours in situation.hours_ago.items()
        if item in columns
    ]
    hours, rows, places = np.array(timed).reshape(-1, 3).T
    cells = fresh_cells(hours, rows.astype(np.intp), places.astype(np.intp))
    return Contexts(
        np.array([situation.site for situation in situations], str),
        np.array([situation.hours_since_arrival for situation in situations], np.float64),
        np.array([situation.at_order_set for situation in situations], bool),
        np.array([bool(situation.hours_ago) for situation in situations], bool),
        SparseRows.of_cells(*cells, (len(situations), len(columns))),
    )
