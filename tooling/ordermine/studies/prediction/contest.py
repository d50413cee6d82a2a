"""Train models on the training patients, score them on the same cases, and tabulate the result."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from itertools import combinations
from typing import Any

import numpy as np

from ordermine.core.database import Connection, query
from ordermine.core.rows import Row
from ordermine.core.settings import LEARNED, check_numbers
from ordermine.engines.working_copy import COUNTS, WorkingCopy
from ordermine.ranking.learned.examples import SELECTION, CannotLearnError, load_examples
from ordermine.ranking.learned.fitting import fit
from ordermine.statistics.accuracy import CURVE_DEPTH, METRICS, Accuracy
from ordermine.statistics.estimates import Estimate, clustered_mean
from ordermine.studies.prediction.calendar import Period
from ordermine.studies.prediction.calibration import calibration
from ordermine.studies.prediction.cases import CASES, Cases, load_cases
from ordermine.studies.prediction.learned_scoring import context_scorer
from ordermine.studies.prediction.scoring import accuracy_of, model_scorers, order_set_scorer

ORDER_SETS, POPULARITY = "order sets", "popularity"
Model = dict[str, Any]
# A PPV needs no comparator, and this one needs no sums of its own.
WITHOUT_PEERS = {"comparator": "any-time"}


@dataclass(frozen=True)
class Contest:
    cases: Cases
    # By method: its row of the accuracy table, and its results.
    methods: dict[str, Row]
    accuracies: dict[str, Accuracy]
    calibration: list[Row] = field(default_factory=list)
    # Why `learned` is missing for a model.
    refusals: list[CannotLearnError] = field(default_factory=list)

    def gap(self, method: str, other_method: str, metric: str = "recall") -> Estimate:
        one, other = (self.accuracies[name].by_case[metric] for name in (method, other_method))
        return clustered_mean(one - other, self.cases.clusters)

    def tables(self) -> dict[str, list[Row]]:
        accuracy = []
        for method, row in self.methods.items():
            row = row | {"method": method, "cases": len(self.cases)}
            for metric, values in self.accuracies[method].by_case.items():
                row |= {
                    name: float(np.clip(end, 0, 1))
                    for name, end in clustered_mean(values, self.cases.clusters).columns(metric).items()
                }
            accuracy.append(row)
        tests = []
        for method, other_method in combinations(self.accuracies, 2):
            for metric in METRICS:
                # An order set has no ranking, so its AUC measures something else than a list's.
                if metric == "auc" and ORDER_SETS in (method, other_method):
                    continue
                gap = self.gap(method, other_method, metric)
                names = {"method": method, "other_method": other_method, "metric": metric}
                tests.append(names | gap.columns("difference") | {"p_value": gap.p_value})
        return {
            "accuracy": accuracy,
            "accuracy_tests": tests,
            "accuracy_by_k": self._curves(),
            "case_counts": self.cases.counts,
        }

    def _curves(self) -> list[Row]:
        positives = np.diff(self.cases.truth.indptr)[:, None]
        return [
            {"method": method, "k": k, "precision": hits / k, "recall": recall}
            for method, accuracy in self.accuracies.items()
            if method != ORDER_SETS
            for k, hits, recall in zip(
                range(1, CURVE_DEPTH + 1),
                accuracy.hits.mean(axis=0),
                (accuracy.hits / positives).mean(axis=0),
                strict=True,
            )
        ]


def train(
    copy: WorkingCopy,
    models: Sequence[Model],
    test: Period | None,
    study: Mapping[str, Any],
    also: Sequence[str] = (),
    *,
    is_counted: bool = False,
) -> None:
    """Count the models on training patients, and make the validation patients' cases."""
    if "follow_up_hours" in study:
        check_numbers("cases", follow_up_minutes=round(study["follow_up_hours"] * 60, 6))
    period = {"cases_from": test.start, "cases_until": test.end} if test else {}
    settings = {
        "association_models": [model | {"patients": "training"} for model in models],
        "study": period | dict(study),
    }
    counts = [] if is_counted else [COUNTS, "ordermine__association_models", "ordermine__counted_patients"]
    copy.build([*counts, *CASES, *also], settings)


def describe_models(warehouse: Connection) -> dict[str, Row]:
    rows = query(
        warehouse,
        """
        select
            model_name, start_time, end_time, decay_window_days, interval_days,
            count(version_key) as patients, coalesce(sum(row_count), 0) as instances
        from association_models left join ordermine__counted_patients using (model_name)
        group by all
        """,
    )
    return {row["model_name"]: row for row in rows}


def hold_contest(
    copy: WorkingCopy,
    models: Sequence[Model],
    rankers: Sequence[str],
    test: Period | None,
    study: Mapping[str, Any],
    popularity_model: str,
    *,
    is_counted: bool = False,
) -> Contest:
    """Popularity always takes part, and the order sets do if the cases are uses of them."""
    if set(rankers) == {"ppv"}:
        models = [model | WITHOUT_PEERS for model in models]
    train(copy, models, test, study, SELECTION if LEARNED in rankers else (), is_counted=is_counted)
    methods, accuracies, baselines = {}, {}, {}
    calibrated, refusals = [], []
    with copy.connect() as warehouse:
        cases, described = load_cases(warehouse), describe_models(warehouse)
        for done, name in enumerate(model["name"] for model in models):
            copy.report("Scoring cases", done / len(models))
            counted = [ranker for ranker in (*rankers, POPULARITY) if ranker != LEARNED]
            scorers = model_scorers(warehouse, name, counted, cases)
            if LEARNED in rankers:
                copy.report("Fitting weights", done / len(models))
                try:
                    examples = load_examples(warehouse, name)
                    scorers[LEARNED] = context_scorer(warehouse, fit(examples).weights.probabilities, examples, cases)
                except CannotLearnError as error:
                    refusals.append(error)
            for ranker, scorer in scorers.items():
                if ranker != POPULARITY:
                    method = name if counted == [ranker, POPULARITY] else f"{name}, {ranker}"
                    method += f", {ranker}" if method in (ORDER_SETS, POPULARITY) else ""
                    methods[method] = described[name] | {"ranker": ranker}
                    accuracies[method] = accuracy_of(scorer, cases)
                    if ranker == LEARNED:
                        calibrated += [{"method": method} | row for row in calibration(scorer, cases)]
                elif name == popularity_model:
                    baselines[POPULARITY] = described[name] | {"ranker": ranker}, accuracy_of(scorer, cases)
    if cases.order_set.nnz:
        baselines[ORDER_SETS] = {}, accuracy_of(order_set_scorer, cases)
    for method, (row, accuracy) in baselines.items():
        methods[method], accuracies[method] = row, accuracy
    return Contest(cases, methods, accuracies, calibrated, refusals)


def case_notes(cases: Cases, test: Period | None) -> list[str]:
    scored, *dropped = cases.counts
    kind = "uses of order sets, with K the set's size" if cases.order_set.nnz else "order times, with K = 10"
    when = f"arrivals from {test}" if test else "any time"
    return [
        f"Scored {scored['cases']:,} cases of {scored['patients']:,} unseen patients ({when}): {kind}.",
        *(f"Dropped {row['cases']:,} cases: {row['fate']}." for row in dropped),
    ]


def case_sample(cases: Cases, test: Period | None) -> str:
    return f"{len(cases):,} cases of {cases.counts[0]['patients']:,} unseen patients" + (f", {test}" if test else "")
