"""Score methods on cases: a model with a ranker, or the hospital's order sets."""

from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor

import numpy as np
from scipy import sparse

from ordermine.core.arrays import Floats
from ordermine.core.database import Connection
from ordermine.ranking.counts import UNRANKED, ModelCounts
from ordermine.ranking.learned.examples import Examples
from ordermine.statistics.accuracy import Accuracy, measure
from ordermine.studies.prediction.cases import Cases

CASES_AT_ONCE = 1000
SCORING_THREADS = 2
# For some cases, a score for each of the workspace's candidates.
Scorer = Callable[[Cases], Floats]


def query_rows(counts: ModelCounts, cases: Cases) -> sparse.csr_array:
    """The cases' queries, over the items that the model knows."""
    known = [column for column, item in enumerate(cases.items) if item["item"] in counts.rows]
    return sparse.csr_array(cases.query[:, known])


def model_scorers(warehouse: Connection, model: str, rankers: Sequence[str], cases: Cases) -> dict[str, Scorer]:
    return count_scorers(ModelCounts(warehouse, model, cases.queried_items()), rankers, cases)


def count_scorers(counts: ModelCounts, rankers: Sequence[str], cases: Cases) -> dict[str, Scorer]:
    is_known = np.array([cases.items[column]["item"] in counts.columns for column in cases.candidates])

    def scorer(ranker: str) -> Scorer:
        def score(some: Cases) -> Floats:
            known = counts.scores(counts.pool(query_rows(counts, some)), ranker)
            if is_known.all():
                return known
            scores = np.full((len(some), len(is_known)), UNRANKED)
            scores[:, is_known] = known
            return scores

        return score

    return {ranker: scorer(ranker) for ranker in rankers}


def fitted_scorer(predict: Callable[[sparse.csr_array], Floats], examples: Examples, cases: Cases) -> Scorer:
    """`predict` takes the examples' items and gives the probability of each of their orders."""
    places = {item["item"]: column for column, item in enumerate(cases.items)}
    item_columns = np.array([places[item] for item in examples.keys])
    candidates = cases.candidates
    order_columns = np.searchsorted(candidates, item_columns[examples.orders])

    def score(some: Cases) -> Floats:
        scores = np.full((len(some), len(candidates)), UNRANKED)
        scores[:, order_columns] = predict(some.query[:, item_columns])
        return scores

    return score


def order_set_scorer(cases: Cases) -> Floats:
    """An order set is unranked, so its AUC comes out as the mean of its sensitivity and specificity."""
    return np.asarray(cases.order_set[:, cases.candidates].toarray(), np.float64)


def in_chunks(cases: Cases) -> Iterator[Cases]:
    return (cases.take(slice(first, first + CASES_AT_ONCE)) for first in range(0, len(cases), CASES_AT_ONCE))


def accuracy_of(scorer: Scorer, cases: Cases) -> Accuracy:
    candidates = cases.candidates
    rarity = np.array([1 / cases.items[column]["instance_count"] for column in candidates])

    def measured(some: Cases) -> Accuracy:
        return measure(scorer(some), some.truth[:, candidates], some.query[:, candidates], some.k, rarity)

    with ThreadPoolExecutor(SCORING_THREADS) as pool:
        return Accuracy.join(list(pool.map(measured, in_chunks(cases))))
