"""Intervals and tests for means over cases. A patient's cases are not independent, so both cluster by patient."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray
from scipy import special

from ordermine.ranking import Floats


@dataclass(frozen=True)
class Estimate:
    """A mean, its 95% interval, and the two-tailed P value of its being zero."""

    mean: float
    lower: float
    upper: float
    p_value: float

    def columns(self, name: str) -> dict[str, float]:
        return {name: self.mean, f"{name}_lower": self.lower, f"{name}_upper": self.upper}


def estimate(values: Floats, patients: NDArray[np.intp]) -> Estimate:
    """With one case a patient, this is the ordinary t interval and test. Give differences for a paired test."""
    mean = float(values.mean())
    clusters = np.count_nonzero(np.bincount(patients))
    residuals = np.bincount(patients, values - mean)
    error = float(np.sqrt(residuals @ residuals * clusters / (clusters - 1)) / len(values))
    margin = float(special.stdtrit(clusters - 1, 0.975)) * error
    p_value = float(2 * special.stdtr(clusters - 1, -abs(mean) / error)) if error else float(mean == 0)
    return Estimate(mean, mean - margin, mean + margin, p_value)
