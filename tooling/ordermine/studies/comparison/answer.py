"""The comparison's headline, and its notes on outcomes."""

import math
from collections import Counter
from collections.abc import Collection, Iterator, Sequence

from ordermine.core.rows import Row
from ordermine.studies.comparison.differences import ALIKE, DIFFERS, MEASURES, ORDER_MARGIN, SIDES
from ordermine.studies.results import Answer, about, least_shown


def shown_range(row: Row, side: str, min_cell_size: int) -> tuple[float, float]:
    """What may be published of a cohort's share: itself twice, or only its bounds if it rests on a small cell."""
    had, size, least = row[f"{side}_with"], row[f"{side}_patients"], least_shown(min_cell_size)
    if min_cell_size <= 1 or least <= had <= size - least:
        return row[side], row[side]
    if size < 2 * least:
        return 0, 1
    few = math.ceil(20 * least / about(size)) / 20
    return (0, few) if had < least else (1 - few, 1)


def entry_name(row: Row) -> str:
    kind = " (any in the guideline)" if " " in (row["guideline_items"] or "") else ""
    kind = " (advised against)" if row["direction"] == "against" else kind
    return f"{row['description']}{kind} in {row['diagnosis_description'] if row['diagnosis'] else 'all admissions'}"


def _shares(row: Row, min_cell_size: int) -> str:
    ranges = (shown_range(row, side, min_cell_size) for side in SIDES)
    return " against ".join(f"{low:.0%}" if low == high else f"{low:.0%} to {high:.0%}" for low, high in ranges)


def _size(row: Row) -> str:
    difference, lower, upper = (round(100 * row[f"difference{end}"]) for end in ("", "_lower", "_upper"))
    return f"{_shares(row, 1)}, a difference of {difference} points (95% interval {lower} to {upper})"


def headline(orders: Sequence[Row], cohorts: tuple[str, str], sample: str, min_cell_size: int) -> Answer:
    """`orders` has the surest large differences first."""
    both, verdicts = " and ".join(cohorts), Counter(row["verdict"] for row in orders)
    kind = "guideline entries" if all(row["direction"] for row in orders) else "orders and groups"
    tested = [row for row in orders if row["p_value"] is not None]
    if not tested:
        return Answer(f"There are too few patients or clusters to tell whether {both} order differently", sample)
    entries = f"{len(orders):,} {kind}"
    ruled_out = f"a gap of {100 * ORDER_MARGIN:.0f} points is ruled out in {verdicts[ALIKE]:,} of {entries}"
    first = tested[0]
    if verdicts[DIFFERS]:
        finding = f"On the first day, {both} differ in {verdicts[DIFFERS]:,} of {entries}; the clearest is"
    elif _is_mostly_ruled_out(orders):
        finding = (
            f"No difference was found between {both} on the first day, allowing for the number of tests: {ruled_out}; "
            "the nearest to one is"
        )
    else:
        finding = (
            f"There are too few patients or clusters to tell whether {both} differ on the first day: {ruled_out}; "
            "the nearest to a difference is"
        )
    finding += f" {entry_name(first)}"
    if (shares := _shares(first, min_cell_size)) == _shares(first, 1):
        finding += f", {_size(first)}"
    else:
        # The sample is printed, but never published.
        finding += "" if "0% to 100%" in shares.split(" against ") else f", {shares}"
        sample = f"{_size(first)}; {sample}"
    return Answer(finding, f"{first['treated_patients']:,} and {first['control_patients']:,} admissions; {sample}")


def _is_mostly_ruled_out(orders: Sequence[Row]) -> bool:
    """Among the common orders, since a rare one cannot differ by much however few the patients."""
    common = [row for row in orders if max(row["treated"] or 0, row["control"] or 0) >= ORDER_MARGIN] or orders
    return 2 * sum(row["verdict"] == ALIKE for row in common) > len(common)


def outcome_notes(outcomes: Sequence[Row], left_out: Collection[str] = ()) -> Iterator[str]:
    known = {row["measure"] for row in outcomes}.union(left_out)
    if unknown := [name.lower() for measure, (name, _) in MEASURES.items() if measure not in known]:
        yield f"The source does not show: {'; '.join(unknown)}."
    if outcomes:
        yield "A verdict allows for the number of rows tested, so an interval can miss 0 in a row that does not differ."
        yield "A difference in outcomes is an association. It does not show that the orders caused it."
