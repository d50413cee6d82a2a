"""The simulated calendar. A time is a count of minutes from the first midnight, and a day a count of days."""

from datetime import date, timedelta

FIRST_DATE = date(2009, 1, 1)
HOUR = 60
DAY = 24 * HOUR
DAYS_PER_YEAR = 365.25


def day_of(iso_date: str) -> int:
    return (date.fromisoformat(iso_date) - FIRST_DATE).days


def date_of(day: int) -> str:
    return (FIRST_DATE + timedelta(days=day)).isoformat()


DAYS = day_of("2014-01-01")
END = DAYS * DAY
