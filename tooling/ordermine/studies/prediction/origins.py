"""Models that end at several dates. Each stretch between two dates is counted once, and carried forward with decay."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass
from datetime import date, timedelta
from itertools import pairwise

from ordermine.core.database import Connection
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
        counts = None
        for stretch in self.stretches(window_days):
            weight = (1 - INTERVAL.days / window_days) ** ((stretch["end"] - stretch["start"]) / INTERVAL)
            yield (counts := ModelCounts(warehouse, stretch["name"], items, counts, weight))
