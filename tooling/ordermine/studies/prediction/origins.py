"""Models that end at several dates. Each stretch between two dates is counted once, and carried forward with decay."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass
from datetime import date, timedelta
from itertools import pairwise
from typing import override

import numpy as np

from ordermine.core.database import Connection
from ordermine.core.rows import Row
from ordermine.core.settings import DEFAULTS
from ordermine.ranking.counts import ModelCounts
from ordermine.studies.prediction.calendar import DAYS_PER_MONTH
from ordermine.studies.prediction.contest import WITHOUT_PEERS, Model

INTERVAL = timedelta(days=DEFAULTS.association_model.interval_days)


@dataclass(frozen=True)
class Origins:
    """`start` and `dates` are whole intervals apart, so that no stretch cuts one in two."""

    start: date
    dates: Sequence[date]

    @staticmethod
    def spaced(first_day: date, first_origin: date, months_apart: int, count: int) -> Origins:
        steps = (round(timedelta(days=place * months_apart * DAYS_PER_MONTH) / INTERVAL) for place in range(count))
        start = first_origin + (first_day - first_origin) // INTERVAL * INTERVAL
        return Origins(start, [first_origin + step * INTERVAL for step in steps])

    def stretches(self, window_days: float) -> list[Model]:
        return [
            {"name": f"{end} {window_days}", "start": start, "end": end, "decay_window_days": window_days}
            | WITHOUT_PEERS
            for start, end in pairwise([self.start, *self.dates])
        ]

    def counts(self, warehouse: Connection, window_days: float, items: Collection[str]) -> Iterator[ModelCounts]:
        """For each date, those of a model from the start until then."""
        first, *later = self.stretches(window_days)
        yield (counts := ModelCounts(warehouse, first["name"], items))
        for stretch in later:
            weight = (1 - INTERVAL.days / window_days) ** ((stretch["end"] - stretch["start"]) / INTERVAL)
            yield (counts := _CarriedCounts(warehouse, stretch["name"], items, counts, weight))


class _CarriedCounts(ModelCounts):
    """A model's counts, plus `weight` times those of the time before it. Neither may compare with peers."""

    def __init__(
        self, warehouse: Connection, model: str, items: Collection[str], earlier: ModelCounts, weight: float
    ) -> None:
        self.carried = [item | {key: weight * item[key] for key in ("n", "n_item")} for item in earlier.known]
        super().__init__(warehouse, model, items)
        rows, columns = [self.rows[item] for item in earlier.rows], [self.columns[item] for item in earlier.columns]
        cells = np.s_[:, :] if earlier.n_ab.shape == self.n_ab.shape else np.ix_(rows, columns)
        self.n_ab[cells] += weight * earlier.n_ab

    @override
    def _known_items(self, own: list[Row]) -> list[Row]:
        n = (own[0]["n"] if own else 0) + self.carried[0]["n"]
        merged = {item["item"]: item | {"n": n} for item in own}
        for item in self.carried:
            n_item = merged.get(item["item"], {"n_item": 0})["n_item"] + item["n_item"]
            merged[item["item"]] = item | {"n": n, "n_item": n_item}
        return [merged[item] for item in sorted(merged)]
