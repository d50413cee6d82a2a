"""ROC curves, bootstrapped AUCs, bioequivalence, precision and recall, and the overlap of random halves."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np
from scipy import sparse

from ordermine.matching.sample import Bools, Floats, Ints
from ordermine.studies.overlap import rank_biased_overlap

BIOEQUIVALENT_RATIOS = (0.8, 1.25)
DEALS_AT_ONCE = 100


@dataclass(frozen=True)
class Estimate:
    value: float
    resampled: Floats

    @property
    def interval(self) -> tuple[float, float]:
        lower, upper = np.percentile(self.resampled, [2.5, 97.5])
        return float(lower), float(upper)

    @property
    def p_value(self) -> float:
        """Two-sided, against zero. It is never less than the resamples can show."""
        beyond = min((self.resampled <= 1e-12).sum(), (self.resampled >= -1e-12).sum())
        return min(1.0, float(2 * (beyond + 1) / (len(self.resampled) + 1)))

    def __sub__(self, other: "Estimate") -> "Estimate":
        return Estimate(self.value - other.value, self.resampled - other.resampled)


def bootstrap_aucs(
    methods: Sequence[Floats], is_positive: Bools, resamples: int, rng: np.random.Generator
) -> list[Estimate]:
    """Positives and negatives are resampled apart, so each resample has both, and alike for every method."""
    positives, negatives = (
        rng.multinomial(size, np.full(size, 1 / size), resamples) / size
        for size in (int(is_positive.sum()), int((~is_positive).sum()))
    )
    estimates = []
    for scores in methods:
        wins = (np.sign(scores[is_positive, None] - scores[~is_positive]) + 1) / 2
        estimates.append(Estimate(float(wins.mean()), ((positives @ wins) * negatives).sum(axis=1)))
    return estimates


def is_bioequivalent(first: Estimate, second: Estimate) -> bool:
    lowest, highest = BIOEQUIVALENT_RATIOS
    return all(
        lowest * other.value <= one.interval[0] and one.interval[1] <= highest * other.value
        for one, other in ((first, second), (second, first))
    )


def roc_points(scores: Floats, is_positive: Bools) -> Iterator[tuple[float, float]]:
    """False and true positive rates, from (0, 0), with one point for each distinct score."""
    yield 0.0, 0.0
    for threshold in np.unique(scores)[::-1]:
        yield float((scores[~is_positive] >= threshold).mean()), float((scores[is_positive] >= threshold).mean())


def ranked(scores: Floats) -> Ints:
    """Candidates are in key order, which is how ties break."""
    return np.argsort(-scores, kind="stable")


def list_overlap(first: Floats, second: Floats) -> float:
    """The RBO of two lists by PPV, from each one's counts. An order that never followed is not listed."""
    one, other = (ranked(counts)[: np.count_nonzero(counts)].tolist() for counts in (first, second))
    return rank_biased_overlap(one, other)


def overlap_of_halves(orders: sparse.csr_array, is_treated: Bools, resamples: int, rng: np.random.Generator) -> Floats:
    """The RBO each time that the patients, a row each in `orders`, are dealt at random into the cohorts' sizes."""
    total = orders.sum(axis=0)
    overlaps = []
    for first in range(0, resamples, DEALS_AT_ONCE):
        deals = rng.permuted(np.tile(is_treated, (min(DEALS_AT_ONCE, resamples - first), 1)), axis=1)
        overlaps += [list_overlap(counts, total - counts) for counts in deals.astype(np.float64) @ orders]
    return np.array(overlaps)
