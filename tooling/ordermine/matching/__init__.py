"""Propensity score matching, of a workspace's cohorts or of any table."""

from ordermine.matching.study import match

__all__ = ["match"]
