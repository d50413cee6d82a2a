"""Recommend orders for one query, or for many cases."""

import math
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ordermine.core.arrays import Floats
from ordermine.core.database import Connection, query
from ordermine.core.errors import OrdermineError, SettingError, check_choice
from ordermine.core.keys import choose_model, item_keys
from ordermine.core.rows import Row, Rows
from ordermine.core.settings import DEFAULTS, LEARNED, ORDER_CATEGORIES, RANKERS, WORKSPACE, Progress, check_numbers
from ordermine.core.workspace import Workspace
from ordermine.engines.summary import imbalance_notes
from ordermine.ranking.counts import UNRANKED, ModelCounts, membership
from ordermine.ranking.learned.contexts import Contexts
from ordermine.ranking.learned.storage import StoredFit, current_fit
from ordermine.ranking.learned.weights import Weights, sizes
from ordermine.ranking.searching import all_items, near_matches_hint
from ordermine.ranking.situations import Situation, as_contexts, read_cases
from ordermine.ranking.sparse_rows import SparseRows, cell_rows
from ordermine.reading.frames import Frame, as_file

STATISTICS = ("n_ab", "n_a", "ppv", "relative_risk", "odds_ratio", "chi_square", "neg_log10_p")
COLUMNS = ("rank", "order_item", "score", "description", "ranker", "prevalence", *STATISTICS, "p_value")
CASES_AT_ONCE = 500
MAX_ROWS = 5_000_000
MAX_NOTES = 5


@dataclass(frozen=True)
class _Request:
    # The ranker of a query of one item, and of several.
    rankers: tuple[str, str]
    weights: Weights | None
    top: int
    categories: Collection[str]
    min_prevalence: float
    explain: bool


def recommend(items: str | Sequence[str], **options: Any) -> Rows:
    """The top orders for one item or several. It takes the options of `recommend_cases`."""
    if not items:
        raise SettingError("Give at least one item. ordermine search finds their keys.")
    found = recommend_cases({"": [items] if isinstance(items, str) else items}, **options)
    columns = found.columns[1:]
    return Rows(columns, ({name: row[name] for name in columns} for row in found), found.notes)


def recommend_cases(
    cases: Path | str | Frame | Mapping[str, Sequence[str]],
    *,
    workspace: Path | str = WORKSPACE,
    model: str | None = None,
    ranker: str | None = None,
    top: int = DEFAULTS.recommend.top,
    categories: Sequence[str] = (),
    min_prevalence: float = 0,
    explain: bool = False,
    site: str | None = None,
    hours_since_arrival: float | None = None,
    hours_ago: Mapping[str, float] | None = None,
    at_order_set: bool = False,
    progress: Progress | None = None,
) -> Rows:
    """The top orders for each case, from a mapping of case ids to items, or a file or frame of `case_id` and `item`.

    Without a `ranker`, it is `ppv`, or for several items `learned` if that is fitted and has beaten `ppv`. With
    `explain`, `contributions` gives each query item's part of the mean PPV, or for `learned` of the log-odds.

    Only `learned` uses `site`, `hours_since_arrival`, `hours_ago` (by item) and `at_order_set`. They hold for every
    case, except where a file or frame gives its own in columns of those names.
    """
    check_numbers("recommend", top=top, min_prevalence=min_prevalence)
    wanted = [check_choice("order category", category, ORDER_CATEGORIES) for category in categories]
    ranker = None if ranker is None else check_choice("ranker", ranker, RANKERS)
    shared = Situation.checked(site, hours_since_arrival, hours_ago, at_order_set)
    with as_file(cases, "cases", workspace) as given:
        typed, situations = (given, [shared] * len(given)) if isinstance(given, Mapping) else read_cases(given, shared)

    home = Workspace(workspace)
    with home.read() as warehouse:
        model = choose_model(warehouse, model)
        keys = item_keys(warehouse, {item for items in typed.values() for item in items})
        queries = [sorted({keys.get(item, item) for item in items}) for items in typed.values()]
        situations = _with_keys(warehouse, situations, shared, queries, keys)
        has_context = any(situation != Situation() for situation in situations)
        counts = ModelCounts(warehouse, model, set(keys.values()))
        if len(queries) * min(top, len(counts.candidates)) > MAX_ROWS:
            raise OrdermineError(f"That is past the limit of {MAX_ROWS:,} rows. Lower top, or split the cases.")
        if ranker is None:
            rankers, fit, choice = _default_rankers(home, warehouse, model, membership(queries, counts.rows))
        else:
            rankers, choice = (ranker, ranker), []
            fit = _needed_fit(home, warehouse, model, progress, has_context) if ranker == LEARNED else None
        weights = fit.weights(counts.rows, {situation.site for situation in situations}) if fit else None
        request = _Request(rankers, weights, top, wanted, min_prevalence, explain)
        rows = Rows(["case_id", *COLUMNS, *["contributions", *["baseline"] * bool(fit)] * explain])
        case_ids = list(typed)
        for first in range(0, len(queries), CASES_AT_ONCE):
            chunk = slice(first, first + CASES_AT_ONCE)
            rows.extend(_top_rows(counts, case_ids[chunk], queries[chunk], situations[chunk], request))
        rows.notes = _notes(warehouse, model, counts, queries, set(keys.values())) + choice
        rows.notes += _context_notes(situations, rows, weights) if has_context else []
        rows.notes += imbalance_notes(warehouse, model)
    if not rows:
        rows.notes.append("No order followed the query and passed the filters.")
    return rows


def _with_keys(
    warehouse: Connection,
    situations: list[Situation],
    shared: Situation,
    queries: list[list[str]],
    keys: dict[str, str],
) -> list[Situation]:
    if shared.hours_ago:
        keys, asked = keys | item_keys(warehouse, set(shared.hours_ago)), {item for items in queries for item in items}
        if strays := [item for item in shared.hours_ago if keys.get(item, item) not in asked]:
            raise SettingError(f"hours_ago names '{strays[0]}', which is not among the items.")
    return [situation.of_items(items, keys) for situation, items in zip(situations, queries, strict=True)]


def _needed_fit(
    home: Workspace, warehouse: Connection, model: str, progress: Progress | None, needs_context: bool
) -> StoredFit:
    if (fit := current_fit(home, warehouse, model)) and (fit.summary.has_context or not needs_context):
        return fit
    if not _predicts_orders(warehouse, model):
        raise OrdermineError(f"The ranker 'learned' predicts orders, and the model '{model}' predicts outcomes.")
    # Importing this takes longer than a query does.
    from ordermine.ranking.learned.training import train

    return train(home, model, progress)


def _default_rankers(
    home: Workspace, warehouse: Connection, model: str, known: SparseRows
) -> tuple[tuple[str, str], StoredFit | None, list[str]]:
    """The rankers, the fit if it is used, and a note that says why."""
    if (sizes(known) < 2).all() or not _predicts_orders(warehouse, model):
        return ("ppv", "ppv"), None, []
    fit = current_fit(home, warehouse, model)
    if fit and fit.summary.beats_ppv:
        return ("ppv", LEARNED), fit, [f"Ranked several items by learned: {fit.summary.verdict}."]
    reason = fit.summary.verdict if fit else "learned is not fitted for this build yet (--ranker learned fits it)"
    return ("ppv", "ppv"), None, [f"Ranked by ppv: {reason}."]


def _predicts_orders(warehouse: Connection, model: str) -> bool:
    return bool(query(warehouse, "from association_models where model_name = ? and predicts = 'orders'", [model]))


def _top_rows(
    counts: ModelCounts, case_ids: list[str], queries: list[list[str]], situations: list[Situation], request: _Request
) -> Iterator[Row]:
    known = membership(queries, counts.rows)
    tables = counts.pool(known)
    scores = counts.scores(tables, request.rankers[0])
    rankers = np.where(tables.n_a > 0, [request.rankers[size > 1] for size in sizes(known).tolist()], "popularity")
    if request.weights:
        _score_learned(scores, rankers, counts, queries, situations, request.weights)
    prevalence = counts.n_b / counts.n
    if request.categories:
        scores[:, [item["category"] not in request.categories for item in counts.candidates]] = UNRANKED
    scores[:, prevalence < request.min_prevalence] = UNRANKED
    ordered = membership(queries, counts.columns)
    scores[cell_rows(ordered), ordered.indices] = UNRANKED

    best = np.argsort(-scores, axis=1, kind="stable")[:, : request.top]
    cases, ranks = np.nonzero(np.take_along_axis(scores, best, axis=1) != UNRANKED)
    columns = best[cases, ranks]
    figures = counts.statistics(tables, cases, columns, ", ".join(STATISTICS))
    # The tail of chi-square with one degree of freedom.
    figures["p_value"] = np.array([math.erfc(root) for root in np.sqrt(figures["chi_square"] / 2).tolist()])
    is_known = tables.n_a[cases] > 0
    listed = {
        name: np.where(is_known & np.isfinite(values), values.astype(object), None).tolist()  # type: ignore[call-overload]
        for name, values in figures.items()
    }
    for position, (case, rank, column) in enumerate(zip(cases.tolist(), ranks.tolist(), columns.tolist(), strict=True)):
        row = {
            "case_id": case_ids[case],
            "rank": rank + 1,
            "order_item": counts.candidates[column]["item"],
            "score": float(scores[case, column]),
            "description": counts.candidates[column]["description"],
            "ranker": str(rankers[case]),
            "prevalence": float(prevalence[column]),
        } | {name: values[position] for name, values in listed.items()}
        if request.explain:
            if request.weights and row["ranker"] == LEARNED:
                if rank == 0:
                    by_input, rest = request.weights.explain(*_inputs(request.weights, queries, situations, [case]))
                order = request.weights.columns[row["order_item"]]
                parts = {name: float(values[order]) for name, values in by_input.items()}
                row["baseline"] = float(rest[order])
            else:
                parts = _ppv_parts(counts, queries[case], column)
                row |= {"baseline": None} if request.weights else {}
            row["contributions"] = dict(sorted(parts.items(), key=lambda part: -part[1]))
        yield row


def _score_learned(
    scores: Floats,
    rankers: NDArray[np.str_],
    counts: ModelCounts,
    queries: list[list[str]],
    situations: list[Situation],
    weights: Weights,
) -> None:
    """Overwrite the scores of the cases that `learned` ranks."""
    cases = np.flatnonzero(rankers == LEARNED)
    scores[cases] = UNRANKED
    columns = np.array([counts.columns[order] for order in weights.orders])
    scores[cases[:, None], columns] = weights.probabilities(*_inputs(weights, queries, situations, cases.tolist()))


def _inputs(
    weights: Weights, queries: list[list[str]], situations: list[Situation], cases: list[int]
) -> tuple[SparseRows, Contexts]:
    known = membership([queries[case] for case in cases], weights.rows)
    return known, as_contexts([situations[case] for case in cases], weights.rows)


def _context_notes(situations: list[Situation], rows: Rows, weights: Weights | None) -> list[str]:
    if not weights or all(row["ranker"] != LEARNED for row in rows):
        return ["Only --ranker learned uses the site, the hours and the order set, so they were left out."]
    if not weights.context:
        return ["This fit is too old to use the site, the hours and the order set. --ranker learned fits it again."]
    unknown = sorted({situation.site for situation in situations} - {"", *weights.context.sites})
    named = ", ".join(f"'{site}'" for site in unknown[:MAX_NOTES]) + ", ..." * (len(unknown) > MAX_NOTES)
    return [f"learned has no weights for the site {named}, and ranked without it."] if unknown else []


def _ppv_parts(counts: ModelCounts, items: list[str], column: int) -> dict[str, float]:
    known = {item: counts.rows[item] for item in items if item in counts.rows}
    return {item: float(counts.n_ab[at, column] / counts.n_a[at] / len(known)) for item, at in known.items()}


def _notes(
    warehouse: Connection, model: str, counts: ModelCounts, queries: list[list[str]], in_source: Collection[str]
) -> list[str]:
    unknown = sorted({item for items in queries for item in items if item not in counts.rows})
    items = all_items(warehouse) if unknown else []
    notes = []
    for item in unknown[:MAX_NOTES]:
        if item not in in_source:
            cause = "is not an item"
        elif any(kept["item"] == item for kept in items):
            notes.append(f"'{item}' does not occur in the model '{model}', and was left out.")
            continue
        else:
            cause = "is too rare to be kept"
        notes.append(f"'{item}' {cause}, and was left out.{near_matches_hint(items, item)}")
    if len(unknown) > MAX_NOTES:
        notes.append(f"{len(unknown) - MAX_NOTES:,} more unknown items were left out.")
    if lost := sum(not any(item in counts.rows for item in items) for items in queries):
        subject = "The query has" if len(queries) == 1 else f"{lost:,} of {len(queries):,} cases have"
        notes.append(f"{subject} no item that the model knows, so orders are ranked by popularity.")
    return notes
