"""What a fit learns, and how it scores a query."""

from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING

import numpy as np

from ordermine.core.arrays import Floats
from ordermine.ranking.learned.contexts import Contexts, ContextWeights
from ordermine.ranking.sparse_rows import AnyRows, SparseRows, as_scipy

if TYPE_CHECKING:
    from scipy import sparse


@dataclass(frozen=True)
class Weights:
    """From n items alone, an order's log-odds is `intercept + size_weight * ln(n) + sum(weights) / sqrt(n)`."""

    items: list[str]
    orders: list[str]
    # A row for each item and a column for each order.
    pairs: Floats
    intercepts: Floats
    size_weight: float
    # A fit of version 1 has none.
    context: ContextWeights | None

    @cached_property
    def rows(self) -> dict[str, int]:
        return {item: row for row, item in enumerate(self.items)}

    @cached_property
    def columns(self) -> dict[str, int]:
        return {order: column for column, order in enumerate(self.orders)}

    def probabilities(self, queries: AnyRows, contexts: Contexts | None = None) -> Floats:
        """`queries` has a row for each query and a column for each item."""
        log_odds = self.log_odds(queries, contexts or Contexts.none(*queries.shape))
        with np.errstate(over="ignore"):
            return 1 / (1 + np.exp(-log_odds))

    def log_odds(self, queries: AnyRows, contexts: Contexts) -> Floats:
        sums = queries @ self.pairs / np.sqrt(sizes(queries))[:, None]
        found: Floats = self.intercepts + self.size_weight * np.log(sizes(queries))[:, None] + sums
        return self.context.log_odds(found, sizes(queries), contexts) if self.context else found

    def explain(self, query: AnyRows, given: Contexts) -> tuple[dict[str, Floats], Floats]:
        """For one query, each input's part of every order's log-odds, and the rest of them, with the curve's bend."""
        parts = self.pairs[query.indices] / np.sqrt(sizes(query))
        others = {}
        if context := self.context:
            factors = {term: values.item() for term, values in context.factors(given).items()}
            parts *= factors["items"]
            recent = given.recent_inputs(context.timed)
            for place, value in zip(recent.indices, recent.data, strict=True):
                parts[query.indices == context.timed[place]] += (
                    factors["recent"] * value * context.recent_weights[place]
                )
            if factors["site"]:
                others["site"] = factors["site"] * (given.site_inputs(context.sites) @ context.site_weights)[0]
            if factors["hours"]:
                others["hours_since_arrival"] = factors["hours"] * given.hour_inputs * context.hour_weights
        named = {self.items[row]: part for row, part in zip(query.indices, parts, strict=True)} | others
        return named, self.log_odds(query, given)[0] - sum(named.values())


def sizes(queries: AnyRows) -> Floats:
    return np.maximum(np.diff(queries.indptr), 1).astype(np.float64)


def scaled(queries: AnyRows) -> sparse.csr_array:
    """Each row at unit length, so that a long chart does not outvote a short one."""
    values = np.repeat(sizes(queries) ** -0.5, np.diff(queries.indptr)).astype(np.float32)
    return as_scipy(SparseRows(values, queries.indices, queries.indptr, queries.shape))
