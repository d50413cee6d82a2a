"""Fit the weights. The penalty and the blend are chosen on patients whom the regressions did not see."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from ordermine.core.arrays import Floats
from ordermine.ranking.learned.blending import CONSTANTS, Blend, fit_logistic
from ordermine.ranking.learned.context_fitting import Sample, fit_context
from ordermine.ranking.learned.contexts import ContextWeights
from ordermine.ranking.learned.examples import NO_FOLD, CannotLearnError, CaseExamples, Examples
from ordermine.ranking.learned.regressions import Singles, Sums
from ordermine.ranking.learned.weights import Weights, scaled
from ordermine.ranking.sparse_rows import as_scipy

PENALTIES = (2.0, 6.0, 18.0)
HELD_BACK_DRAWS = 3
# The blend sees every order that followed, and this many others in all.
BLEND_NEGATIVES = 150_000


@dataclass(frozen=True)
class Fit:
    weights: Weights
    context: ContextWeights
    penalty: float
    # Each item's mean scaled input over the cases, and each timed item's mean recent input.
    mean_inputs: Floats
    mean_recent_inputs: Floats
    held_back: CaseExamples
    # Their log-odds, each from the regressions without its fold.
    held_back_scores: Floats
    # Times a site's lifts, its weights where only its rates may be used.
    lift_factor: float


def fit(examples: Examples) -> Fit:
    cases, charts, orders = examples.cases, examples.charts, examples.orders
    held = examples.with_cases((cases.folds != NO_FOLD) & (cases.draws <= HELD_BACK_DRAWS))
    held_back = held.cases
    if not held_back.truth.nnz or not cases.items.nnz:
        raise CannotLearnError(
            f"The ranker 'learned' has nothing to learn: in the model '{examples.model}', no new order follows "
            "anything that is known in a first day."
        )
    total = Sums.of(cases, charts, orders)
    terms, rates = _held_back_terms(examples, held_back, total)
    cells, outcomes, cell_weights = _blend_cells(held_back, orders)
    blends = {
        penalty: fit_logistic(np.array([term[cells] for term in found], np.float64), outcomes, cell_weights)
        for penalty, found in terms.items()
    }
    penalty = min(blends, key=lambda penalty: blends[penalty][1])
    coefficients = blends[penalty][0]
    scores = np.einsum("i,ijk->jk", coefficients, terms[penalty])
    held_bases = coefficients[CONSTANTS] @ np.array([term[cells] for term in terms[penalty][CONSTANTS]])
    del terms
    blend = Blend.of(total, orders, penalty)
    learned, bases = blend.collapse(coefficients.tolist()), coefficients[CONSTANTS] @ np.array(blend.constants)
    mean_inputs = cases.weights @ scaled(cases.items) / total.cases
    del blend, total

    sample = Sample(held, cells, outcomes, cell_weights, scores[cells], held_bases)
    context, lift_factor = fit_context(examples, sample, rates, penalty, bases)
    keys = examples.keys
    weights = Weights(keys, [keys[place] for place in orders], *learned, context)
    mean_recent_inputs = cases.weights @ as_scipy(examples.contexts.recent_inputs(context.timed)) / cases.weights.sum()
    return Fit(weights, context, penalty, mean_inputs, mean_recent_inputs, held_back, scores, lift_factor)


def _held_back_terms(
    examples: Examples, held_back: CaseExamples, total: Sums
) -> tuple[dict[float, Singles], dict[int, tuple[Singles, Singles]]]:
    """For each penalty, the blend's terms by term, case and order. And the orders' rates without each fold."""
    cases, charts, orders = examples.cases, examples.charts, examples.orders
    terms: dict[float, Singles] = {}
    rates = {NO_FOLD: (total.follow_rates, total.chart_rates)}
    for fold in np.unique(held_back.folds).tolist():
        rest = total - Sums.of(cases.take(cases.folds == fold), charts.take(charts.folds == fold), orders)
        rates[fold] = rest.follow_rates, rest.chart_rates
        is_in_fold = held_back.folds == fold
        for penalty in PENALTIES:
            found = list(Blend.of(rest, orders, penalty).terms(held_back.take(is_in_fold).items))
            shape = len(found), len(is_in_fold), len(orders)
            terms.setdefault(penalty, np.empty(shape, np.float32))[:, is_in_fold] = found
    return terms, rates


def _blend_cells(cases: CaseExamples, orders: NDArray[np.intp]) -> tuple[NDArray[np.bool_], NDArray[np.bool_], Floats]:
    """A seeded sample of the cases' orders on offer, their outcomes, and weights that undo the sampling."""
    truth = cases.truth.toarray()
    rates = np.sqrt(truth.mean(axis=0) + 1 / len(truth))
    chances = np.where(truth, 1, np.minimum(1, BLEND_NEGATIVES / len(truth) * rates / rates.sum()))
    cells = ~cases.items[:, orders].toarray() & (np.random.default_rng(0).random(truth.shape) < chances)
    weights = cases.encounter_weights[:, None] / cases.encounter_weights.mean() / chances
    return cells, truth[cells], weights[cells]
