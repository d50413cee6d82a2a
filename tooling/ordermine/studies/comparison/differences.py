"""What the two cohorts' patients got and how they fared, as differences with a verdict."""

from collections.abc import Collection, Iterable, Iterator
from dataclasses import dataclass

import numpy as np
from scipy import sparse, stats

from ordermine.core.arrays import Floats, Ints
from ordermine.core.rows import Row
from ordermine.statistics.clustered import Groups, mean_difference, share_differences
from ordermine.statistics.estimates import Estimate
from ordermine.studies.matching.clusters import Clustering

SIGNIFICANCE = 0.05
SIDES = ("treated", "control")
DIFFERS, ALIKE, TOO_FEW = "differs", "no difference found", "too few to tell"
ORDER_MARGIN = 0.1
STAY, SET_ORDERS = "stay_days", "set_orders"
DEATHS = ("death_in_stay", "death_in_30_days")
# Each measure's name, and the difference that its interval must rule out for "no difference found".
MEASURES = {
    "death_in_stay": ("Death in the stay", 0.02),
    "death_in_30_days": ("Death within 30 days of arrival", 0.02),
    STAY: ("Length of stay, in days", 0.5),
    "readmission": ("Readmission within 30 days", 0.02),
    SET_ORDERS: ("First-day orders placed through sets", ORDER_MARGIN),
}


@dataclass(frozen=True)
class FirstDays:
    """One diagnosis's admissions that had one feed. `had` has a row for each of `rows`, and a column a label."""

    labels: list[Row]
    rows: Ints
    had: sparse.csr_array


@dataclass(frozen=True)
class Outcomes:
    """One diagnosis's admissions. `values` holds each measure and `orders`, with NaN for unknown."""

    label: Row
    rows: Ints
    values: dict[str, Floats]


def order_differences(first_days: Iterable[FirstDays], clustering: Clustering, least: int) -> list[Row]:
    """The surest large differences come first. `least` is the fewest admissions of a cohort that are tested."""
    rows = [row for block in first_days for row in _order_rows(block, clustering, least)]
    _judge(rows, [ORDER_MARGIN] * len(rows))
    return sorted(rows, key=lambda row: (row["verdict"] != DIFFERS, -_assured(row), -abs(row["difference"] or 0)))


def _order_rows(block: FirstDays, clustering: Clustering, least: int) -> Iterator[Row]:
    groups, had = clustering.groups[block.rows], block.had.astype(np.float64)
    sizes = groups.sizes.sum(axis=1)
    counts = np.array([side @ had for side in (groups.is_first, ~groups.is_first)])
    # Testing what hardly anyone had would only cost the others their power.
    is_listed = np.array([label["direction"] is not None for label in block.labels])
    wanted = np.flatnonzero(is_listed | (counts.sum(axis=0) >= least))
    found = share_differences(groups, had[:, wanted]) if sizes.min() >= least and len(wanted) else None
    for at, column in enumerate(wanted.tolist()):
        own = counts[:, column]
        yield block.labels[column] | _row(sizes, own, own, sizes, found[at] if found else None, clustering.unit)


def outcome_differences(
    outcomes: Iterable[Outcomes], clustering: Clustering, least: int, left_out: Collection[str] = ()
) -> list[Row]:
    """Measures that are `left_out` are not tested, so they have no part in the others' q values."""
    rows = [
        block.label | {"measure": measure, "description": name} | _outcome_row(block, measure, clustering, least)
        for block in outcomes
        for measure, (name, _) in MEASURES.items()
        if measure not in left_out and not np.isnan(block.values[measure]).all()
    ]
    _judge(rows, [MEASURES[row["measure"]][1] for row in rows])
    return rows


def _outcome_row(block: Outcomes, measure: str, clustering: Clustering, least: int) -> Row:
    is_known = ~np.isnan(block.values[measure])
    groups, values = clustering.groups[block.rows[is_known]], block.values[measure][is_known]
    weights = block.values["orders"][is_known] if measure == SET_ORDERS else np.ones_like(values)
    sizes, counts, sums, totals = (
        groups.sums(column).sum(axis=1) for column in (np.ones_like(values), np.sign(values), values, weights)
    )
    found = _outcome_difference(measure, groups, values, weights) if sizes.min() >= least else None
    return _row(sizes, None if measure == STAY else counts, sums, totals, found, clustering.unit)


def _outcome_difference(measure: str, groups: Groups, values: Floats, weights: Floats) -> Estimate | None:
    if measure in (STAY, SET_ORDERS):
        return mean_difference(groups, values, weights)
    found = share_differences(groups, values[:, None])
    return found[0] if found else None


def _row(sizes: Floats, counts: Floats | None, sums: Floats, totals: Floats, found: Estimate | None, unit: str) -> Row:
    row: Row = {"clustered_by": unit}
    for at, side in enumerate(SIDES):
        row[f"{side}_patients"] = int(sizes[at])
        row[f"{side}_with"] = None if counts is None else int(counts[at])
        row[side] = float(sums[at] / totals[at]) if totals[at] else None
    return row | {
        "difference": row["treated"] - row["control"] if totals.all() else None,
        "difference_lower": found and found.lower,
        "difference_upper": found and found.upper,
        "p_value": found and found.p_value,
    }


def _judge(rows: list[Row], margins: list[float]) -> None:
    adjusted = iter(stats.false_discovery_control([row["p_value"] for row in rows if row["p_value"] is not None]))
    for row, margin in zip(rows, margins, strict=True):
        row |= {"q_value": None, "verdict": TOO_FEW}
        if row["p_value"] is not None:
            row["q_value"] = float(next(adjusted))
            if row["q_value"] < SIGNIFICANCE:
                row["verdict"] = DIFFERS
            elif -margin < row["difference_lower"] and row["difference_upper"] < margin:
                row["verdict"] = ALIKE


def _assured(row: Row) -> float:
    """How far the interval lies from 0."""
    return 0.0 if row["p_value"] is None else float(max(row["difference_lower"], -row["difference_upper"], 0))
