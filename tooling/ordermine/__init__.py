"""Learn clinical order sets from a hospital's own records. Each command of the tool is a function here."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from ordermine.errors import OrdermineError as OrdermineError

_MODULES = {
    "build": "building",
    "check": "checking",
    "compare": "comparison",
    "decay_study": "studies.grids",
    "demo": "demonstration",
    "evaluate": "studies.evaluation",
    "export": "exporting",
    "match": "matching",
    "outcome_study": "studies.outcomes",
    "publish": "publishing",
    "rbo": "studies.overlap",
    "recommend": "recommending",
    "recommend_cases": "recommending",
    "report": "reporting",
    "search": "searching",
    "simulate": "simulation",
    "stability": "studies.stability",
    "tune": "studies.tuning",
    "window_study": "studies.grids",
}

if TYPE_CHECKING:
    from ordermine.building import build as build
    from ordermine.checking import check as check
    from ordermine.comparison import compare as compare
    from ordermine.demonstration import demo as demo
    from ordermine.exporting import export as export
    from ordermine.matching import match as match
    from ordermine.publishing import publish as publish
    from ordermine.recommending import recommend as recommend
    from ordermine.recommending import recommend_cases as recommend_cases
    from ordermine.reporting import report as report
    from ordermine.searching import search as search
    from ordermine.simulation import simulate as simulate
    from ordermine.studies.evaluation import evaluate as evaluate
    from ordermine.studies.grids import decay_study as decay_study
    from ordermine.studies.grids import window_study as window_study
    from ordermine.studies.outcomes import outcome_study as outcome_study
    from ordermine.studies.overlap import rbo as rbo
    from ordermine.studies.stability import stability as stability
    from ordermine.studies.tuning import tune as tune


def __getattr__(name: str) -> Any:
    """Import on first use, so that a command loads only the libraries that it needs."""
    if name not in _MODULES:
        raise AttributeError(f"module 'ordermine' has no attribute {name!r}")
    return getattr(import_module(f"ordermine.{_MODULES[name]}"), name)


def __dir__() -> list[str]:
    return ["OrdermineError", *_MODULES]
