"""A guideline's entries, by what the data says of each."""

from ordermine.core.database import Connection, query
from ordermine.core.rows import Row

CHECKS = "from guideline_checks order by diagnosis_description, diagnosis_item, order_description, order_item"


def read_checks(published: Connection, common_above: float) -> list[Row]:
    """Each has a `verdict`: gap, met, unsure or unchecked."""
    return [row | {"verdict": _verdict(row, common_above)} for row in query(published, CHECKS)]


def _verdict(row: Row, common_above: float) -> str:
    if not row["patients"]:
        return "unchecked"
    if row["finding"] != "no gap found":
        return "gap"
    if row["direction"] == "for":
        return "met" if (row["rate_met"] or 0) > common_above else "unsure"
    return "met" if (row["rate"] or row["rate_upper"]) < common_above else "unsure"
