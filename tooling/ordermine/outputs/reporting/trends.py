"""An order's rate from period to period, as a small chart and in words."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date

from ordermine.core.rows import Row
from ordermine.outputs.reporting import wording


@dataclass(frozen=True)
class Trend:
    direction: str
    ends: str
    values: str
    # SVG paths in a box of 120 by 30.
    intervals: str
    line: str


class Calendar:
    def __init__(self, starts: Sequence[date], months: float) -> None:
        self.names = {start: wording.period(start, months) for start in starts}
        self.places = {start: place for place, start in enumerate(starts)}

    def trend(self, points: Sequence[Row]) -> Trend:
        intervals, line, last_place = [], [], None
        for point in points:
            place = self.places[point["period_start"]]
            x = 4 + 112 * (place + 0.5) / len(self.places)
            intervals.append(f"M{x:.0f} {_height(point['rate_lower'])}V{_height(point['rate_upper'])}")
            if point["rate"] is not None:
                line.append(f"{'L' if last_place == place - 1 else 'M'}{x:.0f} {_height(point['rate'])}h0")
                last_place = place
        known = [point for point in points if wording.rate(point) != wording.UNKNOWN_RATE]
        ends = (known[0], known[-1]) if len(known) > 1 else known
        return Trend(
            direction=direction(known),
            ends=" to ".join(f"{wording.rate(point)} in {point['period_start'].year}" for point in ends),
            values="; ".join(f"{self.names[point['period_start']]}: {wording.rate(point)}" for point in points),
            intervals="".join(intervals),
            line="".join(line),
        )


def direction(points: Sequence[Row]) -> str:
    """Only intervals that do not overlap count as a change."""
    if len(points) < 2:
        return "One period only"
    if points[-1]["rate_lower"] > points[0]["rate_upper"]:
        return "Up"
    if points[-1]["rate_upper"] < points[0]["rate_lower"]:
        return "Down"
    has_moved = max(point["rate_lower"] for point in points) > min(point["rate_upper"] for point in points)
    return "Varied" if has_moved else "No clear change"


def _height(rate: float) -> str:
    return f"{28 - 26 * rate:.0f}"
