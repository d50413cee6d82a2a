"""Numbers, dates and addresses, as the report writes them."""

import re
from datetime import date
from urllib.parse import quote

from ordermine.core.rows import Row

DASH = "\N{EN DASH}"
# In a small group, a few patients can be most of them.
WIDEST_RANGE, UNKNOWN_RATE = 0.4, "too few to say"


def count(value: float) -> str:
    return f"{value:,.0f}"


def some(number: int, noun: str, plural: str | None = None) -> str:
    return f"{number:,} {noun if number == 1 else plural or noun + 's'}"


def percent(share: float) -> str:
    """Rounding must not turn a few into none, or most into all."""
    return f"{share:.1%}" if 0 < share < 0.01 or 0.99 < share < 1 else f"{share:.0%}"


def rate(row: Row, suffix: str = "") -> str:
    """A word stands for a hidden rate, so that its bounds are not taken for an interval."""
    if row[f"rate{suffix}"] is not None:
        return percent(row[f"rate{suffix}"])
    if row[f"rate_upper{suffix}"] - row[f"rate_lower{suffix}"] > WIDEST_RANGE:
        return UNKNOWN_RATE
    return "nearly all" if row[f"rate_lower{suffix}"] else "few or none"


def day(value: date) -> str:
    return f"{value.day} {value:%B %Y}"


def period(start: date, months: float) -> str:
    years, month = divmod(start.month - 1 + int(months) - 1, 12)
    end = date(start.year + years, month + 1, 1)
    if years:
        return f"{start:%b %Y}{DASH}{end:%b %Y}"
    return f"{start:%b %Y}" if months == 1 else f"{start:%b}{DASH}{end:%b %Y}"


def code(item: str) -> str:
    """An ICD code as people write it. Other keys have none."""
    found = re.fullmatch(r"(?:admission_diagnosis|problem):icd(9|10)/(.+)", item)
    return f"ICD-{found[1]} {found[2]}" if found else ""


def address(key: str, view: str) -> str:
    return f"#{view}/{quote(key, safe='/:')}"
