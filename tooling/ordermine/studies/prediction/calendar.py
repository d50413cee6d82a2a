"""The source's span in whole months, and the periods that the studies cut from it."""

import re
from dataclasses import dataclass
from datetime import date, datetime, timedelta

from ordermine.core.errors import OrdermineError, SettingError
from ordermine.engines.working_copy import WorkingCopy

DAYS_PER_MONTH = 365.25 / 12


def add_months(day: date, months: int) -> date:
    year, month = divmod(day.year * 12 + day.month - 1 + months, 12)
    return date(year, month + 1, min(day.day, 28))


@dataclass(frozen=True)
class Period:
    start: date
    end: date

    @property
    def months(self) -> int:
        return round((self.end - self.start).days / DAYS_PER_MONTH)

    def first(self, months: int) -> Period:
        return Period(self.start, min(add_months(self.start, months), self.end))

    def last(self, months: int) -> Period:
        return Period(max(add_months(self.end, -months), self.start), self.end)

    def __str__(self) -> str:
        return f"{self.start} to {self.end - timedelta(days=1)}"


def parse_period(text: str) -> Period:
    """A year, or START..END with the end left out of the period."""
    try:
        if re.fullmatch(r"\d{4}", text.strip()):
            return Period(date(int(text), 1, 1), date(int(text) + 1, 1, 1))
        period = Period(*(date.fromisoformat(part.strip().replace("/", "-")) for part in text.split("..")))
        if period.start < period.end:
            return period
    except TypeError, ValueError:
        pass
    raise SettingError(f"'{text}' is not a period. Write a year, or two dates such as 2012-01-01..2012-07-01.")


def source_span(copy: WorkingCopy) -> Period:
    """The months in which patients arrive. A few stray dates, or deaths recorded later, do not stretch it."""
    if copy.build_info["is_date_shifted"]:
        raise OrdermineError("This compares calendar periods, and the source is date-shifted: its dates are not real.")
    with copy.connect() as warehouse:
        ((edges,),) = warehouse.execute(
            "select quantile_disc(arrival_time, [0.001, 0.999]) from ordermine__encounters"
        ).fetchall()
    if edges is None:
        raise OrdermineError("The source has no encounter with an arrival time.")
    return Period(*map(_nearest_month, edges))


def _nearest_month(time: datetime) -> date:
    return (time + timedelta(days=15)).date().replace(day=1)


def history_and_test(copy: WorkingCopy, test_period: str | None, least_history: int = 1) -> tuple[Period, Period]:
    """By default the last fifth of the span, and at most a year, is held back for testing."""
    span = source_span(copy)
    test = parse_period(test_period) if test_period else span.last(min(max(span.months // 5, 1), 12))
    history = Period(span.start, test.start)
    if history.months < least_history:
        raise OrdermineError(
            f"This needs {least_history} or more months before the test period, and the source covers {span}."
        )
    return history, test
