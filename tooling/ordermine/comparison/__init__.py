"""Compare what two cohorts order, with each other and with guidelines."""

from ordermine.comparison.study import compare

__all__ = ["compare"]
