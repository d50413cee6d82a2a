"""What a query may say besides its items, and the weights that a fit gives to that."""

from dataclasses import dataclass
from typing import TYPE_CHECKING

import numpy as np
from numpy.typing import NDArray

from ordermine.core.arrays import Bools, Columns, Floats
from ordermine.ranking.sparse_rows import AnyRows, SparseRows, as_scipy, cell_rows

if TYPE_CHECKING:
    from scipy import sparse

# The sum of these says which inputs a query has. The last chooses only the curve, so it changes no rank.
SITE, HOURS_AGO, HOURS_SINCE_ARRIVAL, AT_ORDER_SET = 1, 2, 4, 8
# An item that is older adds nothing to the recent part.
RECENT_HOURS = 4
# A fit sees only first days, and the middle of its cases is near the second figure.
LAST_HOUR, USUAL_HOUR = 24, 4
# The log-odds at which a calibration curve ends, and bends.
LIMIT = 40
KNOTS = np.array([-LIMIT, -6, -4, -2.5, -1, 0, 1, 2, 4, LIMIT])
# Each term, with the input that it needs.
BLEND_TERMS = {
    "constant": 0,
    "items": 0,
    "base": 0,
    "size": 0,
    "site": SITE,
    "recent": HOURS_AGO,
    "hours": HOURS_SINCE_ARRIVAL,
}


@dataclass(frozen=True)
class Contexts(Columns):
    """Each field has a row for each query. An unknown site is '', and unknown hours are NaN."""

    sites: NDArray[np.str_]
    hours_since_arrival: Floats
    at_order_set: Bools
    has_hours_ago: Bools
    # A column for each item.
    freshness: AnyRows

    @staticmethod
    def none(queries: int, items: int) -> Contexts:
        no, nowhere = np.zeros(queries, bool), np.zeros(0, np.intp)
        nothing = freshness(np.zeros(0), nowhere, nowhere, (queries, items))
        return Contexts(np.full(queries, ""), np.full(queries, np.nan), no, no, nothing)

    def recent_inputs(self, timed: NDArray[np.intp]) -> SparseRows:
        """Damped, so that a burst of orders does not outvote a single one."""
        queries, items = self.freshness.shape
        places = np.full(items, -1)
        places[timed] = np.arange(len(timed))
        columns = places[self.freshness.indices]
        values, rows, columns = (
            part[columns >= 0] for part in (self.freshness.data, cell_rows(self.freshness), columns)
        )
        damped = values / np.sqrt(1 + np.bincount(rows, values**2))[rows]
        return SparseRows.of_cells(damped.astype(np.float32), rows, columns, (queries, len(timed)))

    def site_inputs(self, sites: list[str]) -> SparseRows:
        return _one_hot_rows(self.sites, sites)

    @property
    def hour_inputs(self) -> Floats:
        hours = np.minimum(self.hours_since_arrival, LAST_HOUR)
        return np.asarray(np.nan_to_num(np.log((1 + hours) / (1 + USUAL_HOUR))))


def freshness(
    hours_ago: NDArray[np.floating], rows: NDArray[np.intp], columns: NDArray[np.intp], shape: tuple[int, int]
) -> sparse.csr_array:
    from scipy import sparse

    values, rows, columns = fresh_cells(hours_ago, rows, columns)
    return sparse.csr_array((values, (rows, columns)), shape=shape)


def fresh_cells(
    hours_ago: NDArray[np.floating], rows: NDArray[np.intp], columns: NDArray[np.intp]
) -> tuple[NDArray[np.float32], NDArray[np.intp], NDArray[np.intp]]:
    """Freshness falls from 1 for an item of this moment to 0 at `RECENT_HOURS`."""
    is_recent = hours_ago < RECENT_HOURS
    values = (1 - hours_ago[is_recent] / RECENT_HOURS) ** 2
    return values.astype(np.float32), rows[is_recent], columns[is_recent]


def one_hot(values: NDArray[np.str_], known: list[str]) -> sparse.csr_array:
    return as_scipy(_one_hot_rows(values, known))


def _one_hot_rows(values: NDArray[np.str_], known: list[str]) -> SparseRows:
    """`known` is sorted. A value that is not in it has an empty row."""
    rows = np.flatnonzero(np.isin(values, known))
    columns = np.searchsorted(np.array(known, str), values[rows])
    return SparseRows.of_cells(np.ones(len(rows), np.float32), rows, columns, (len(values), len(known)))


@dataclass(frozen=True)
class ContextWeights:
    """Three parts of the log-odds, and how they join those of the items alone. Arrays end in a column an order."""

    sites: list[str]
    site_weights: Floats
    # The places of the items whose recency counts.
    timed: NDArray[np.intp]
    recent_weights: Floats
    recent_intercepts: Floats
    hour_weights: Floats
    # The part of an order's intercept that comes from its rates.
    bases: Floats
    # A row for each sum of inputs, with the factors of `BLEND_TERMS`.
    blends: Floats
    # A row for each sum of inputs, with the calibrated log-odds at each of `KNOTS`.
    curves: Floats

    def inputs(self, contexts: Contexts) -> NDArray[np.intp]:
        return np.asarray(
            SITE * np.isin(contexts.sites, self.sites)
            + HOURS_AGO * contexts.has_hours_ago
            + HOURS_SINCE_ARRIVAL * ~np.isnan(contexts.hours_since_arrival)
            + AT_ORDER_SET * contexts.at_order_set
        )

    def factors(self, contexts: Contexts) -> dict[str, Floats]:
        """By term, a column with a row for each query."""
        chosen = self.blends[self.inputs(contexts) % AT_ORDER_SET]
        return dict(zip(BLEND_TERMS, chosen.T[:, :, None], strict=True))

    def log_odds(self, from_items: Floats, sizes: Floats, contexts: Contexts) -> Floats:
        factors = self.factors(contexts)
        found = factors["items"] * from_items + factors["base"] * self.bases
        found += factors["constant"] + factors["size"] * np.log(sizes)[:, None]
        found += factors["site"] * (contexts.site_inputs(self.sites) @ self.site_weights)
        found += factors["recent"] * (contexts.recent_inputs(self.timed) @ self.recent_weights + self.recent_intercepts)
        found += factors["hours"] * contexts.hour_inputs[:, None] * self.hour_weights
        inputs = self.inputs(contexts)
        for given in np.unique(inputs):
            found[inputs == given] = np.interp(found[inputs == given], KNOTS, self.curves[given])
        return found
