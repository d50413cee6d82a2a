"""Score every candidate order for many queries at once, from one model's counts."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ordermine.core.arrays import Bools, Floats, Ints
from ordermine.core.database import Connection, query
from ordermine.core.errors import OrdermineError
from ordermine.core.rows import Row
from ordermine.core.workspace import use_models
from ordermine.ranking.sparse_rows import AnyRows, SparseRows, cell_rows

MAX_CELLS = 300_000_000
UNRANKED = -1.0


@dataclass(frozen=True)
class Tables:
    """For each query, one 2x2 table a candidate. `n_a` is 0 for a query with no item that the model knows."""

    n_ab: Floats
    n_a: Floats
    # Each query item's part in those means.
    weights: SparseRows


@dataclass(frozen=True)
class _Peers:
    """For each category and candidate B, the sums of n_ab and of n_a over the category's items other than B."""

    # True for each query item's category.
    categories: Bools
    n_ab: Floats
    n_a: Floats

    @staticmethod
    def read(
        warehouse: Connection, model: Row, used: list[Row], candidates: list[Row], column_of: Ints
    ) -> _Peers | None:
        if model["comparator"] != "peers":
            return None
        totals = {item["category"]: item["n_category"] for item in used}
        names = np.array(list(totals), object)
        n_b = np.array([item["n_item"] for item in candidates])
        is_own = names[:, None] == np.array([item["category"] for item in candidates], object)
        n_ab = np.zeros(is_own.shape)
        for row, category in enumerate(totals):
            sql = "select order_key, n_ab from ordermine__peer_totals where model_key = ? and category = ?"
            keys, sums = map(np.asarray, warehouse.execute(sql, [model["model_key"], category]).fetchnumpy().values())
            n_ab[row, column_of[keys]] = sums
        categories = np.array([item["category"] for item in used], object)[:, None] == names
        return _Peers(categories, n_ab, np.array(list(totals.values()))[:, None] - is_own * n_b)


class ModelCounts:
    """A model's counts for the query items in use. Candidates are in key order, which is how ties break."""

    def __init__(self, warehouse: Connection, model: str, items: Collection[str]) -> None:
        self.warehouse = warehouse
        own = query(warehouse, "select * from ordermine__model_items where model_name = ? order by item", [model])
        self.known = self._known_items(own)
        if not (known := self.known):
            raise OrdermineError(f"The model '{model}' is empty: no kept item falls in its period.")
        self.n: float = known[0]["n"]
        self.candidates = [item for item in known if item["is_candidate"]]
        self.columns = {item["item"]: column for column, item in enumerate(self.candidates)}
        self.n_b = np.array([item["n_item"] for item in self.candidates])
        used = [item for item in known if item["item"] in items]
        self.rows = {item["item"]: row for row, item in enumerate(used)}
        self.n_a = np.array([item["n_item"] for item in used])
        if len(used) * len(self.candidates) > MAX_CELLS:
            raise OrdermineError(
                f"{len(used):,} query items by {len(self.candidates):,} candidates is past the limit of "
                f"{MAX_CELLS:,} pairs at once. Split the cases, or raise min_item_instances."
            )

        query_keys = [item["item_key"] for item in used]
        pairs = warehouse.execute(
            f"select query_key, order_key, n_ab from ordermine__pair_counts "
            f"where model_key = {own[0]['model_key'] if own else 0} "
            f"and query_key in ({', '.join(map(str, query_keys)) or 'null'})"
        ).fetchnumpy()
        row_of, column_of = np.zeros((2, max(item["item_key"] for item in known) + 1), np.intp)
        row_of[query_keys] = np.arange(len(used))
        column_of[[item["item_key"] for item in self.candidates]] = np.arange(len(self.candidates))
        self.n_ab = np.zeros((len(used), len(self.candidates)))
        self.n_ab[row_of[np.asarray(pairs["query_key"])], column_of[np.asarray(pairs["order_key"])]] = pairs["n_ab"]
        self.peers = _Peers.read(warehouse, known[0], used, self.candidates, column_of)

    def _known_items(self, own: list[Row]) -> list[Row]:
        """These must include the model's own, in their order."""
        return own

    def pool(self, membership: AnyRows) -> Tables:
        """Mean counts over each query's items, weighted by 1 / n_a. Their ratio is the mean PPV."""
        rarity, rows = 1 / self.n_a[membership.indices], cell_rows(membership)
        shares = rarity / np.bincount(rows, rarity)[rows]
        weights = SparseRows(shares, membership.indices, membership.indptr, membership.shape)
        return Tables(weights @ self.n_ab, weights @ self.n_a, weights)

    def scores(self, tables: Tables, ranker: str) -> Floats:
        """Higher is better; an order with no evidence is UNRANKED. Popularity answers a query with no known item."""
        known, popularity = tables.n_a > 0, self.n_b / self.n
        if ranker == "ppv":
            scores: Floats = tables.n_ab / np.where(known, tables.n_a, 1)[:, None]
            # Rounded, so that sums which are equal on paper tie.
            np.round(scores, 12, out=scores)
            np.copyto(scores, UNRANKED, where=tables.n_ab <= 0)
            scores[~known] = popularity
            return scores
        scores = np.tile(popularity, (len(known), 1))
        if ranker == "p-value":
            n_b, n = (margin[known] for margin in self._margins(tables))
            scores[known] = p_value_scores(self.warehouse, tables.n_ab[known], tables.n_a[known, None], n_b, n)
        return scores

    def statistics(
        self, tables: Tables, cases: NDArray[np.intp], columns: NDArray[np.intp], wanted: str
    ) -> dict[str, Floats]:
        n_b, n = (margin[cases, columns] for margin in self._margins(tables))
        return statistics(self.warehouse, wanted, tables.n_ab[cases, columns], tables.n_a[cases], n_b, n)

    def _margins(self, tables: Tables) -> tuple[Floats, Floats]:
        """a + c, and a + b + c + d: what n_b and n are in the papers' table."""
        if not self.peers:
            return np.broadcast_to(self.n_b, tables.n_ab.shape), np.broadcast_to(self.n, tables.n_ab.shape)
        shares = tables.weights @ self.peers.categories
        return shares @ self.peers.n_ab, shares @ self.peers.n_a


def statistics(warehouse: Connection, wanted: str, *counts: ArrayLike) -> dict[str, Floats]:
    """The warehouse's own statistics of the tables with these n_ab, n_a, n_b and n. NULL comes back as NaN."""
    columns = [np.ascontiguousarray(column, np.float64) for column in np.broadcast_arrays(*counts)]
    named = dict(zip(("n_ab", "n_a", "n_b", "n"), columns, strict=True))
    # A cursor of its own, because studies score in several threads.
    with use_models(warehouse.cursor()) as cursor:
        cursor.register("pooled", named | {"position": np.arange(len(columns[0]))})
        found = cursor.execute(f"select {wanted} from with_statistics(pooled) order by position").fetchnumpy()
    return {name: np.ma.filled(np.ma.asarray(values), np.nan) for name, values in found.items()}


def p_value_scores(warehouse: Connection, n_ab: Floats, *margins: ArrayLike) -> Floats:
    """Chi-square where the odds ratio is above 1. The margins n_a, n_b and n broadcast to the shape of n_ab."""
    seen = n_ab > 0
    score = f"coalesce(case when odds_ratio > 1 then chi_square end, {UNRANKED}) as score"
    scores = np.full(n_ab.shape, UNRANKED)
    scores[seen] = statistics(warehouse, score, *(part[seen] for part in np.broadcast_arrays(n_ab, *margins)))["score"]
    return scores


def membership(queries: Sequence[Collection[str]], positions: Mapping[str, int]) -> SparseRows:
    """A row for each query, true at the position of each of its items that has one."""
    found = [sorted({positions[item] for item in items if item in positions}) for items in queries]
    indices = np.array([position for row in found for position in row], np.intp)
    starts = np.cumsum([0, *map(len, found)])
    return SparseRows(np.ones(len(indices), bool), indices, starts, (len(queries), len(positions)))
