"""Learn clinical order sets from a hospital's own records. Each command of the tool is a function here."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from ordermine.errors import OrdermineError

if TYPE_CHECKING:
    from ordermine.building import build
    from ordermine.demonstration import demo
    from ordermine.recommending import recommend, recommend_cases
    from ordermine.searching import search
    from ordermine.simulation import simulate

__all__ = ["OrdermineError", "build", "demo", "recommend", "recommend_cases", "search", "simulate"]

_MODULES = {
    "build": "building",
    "check": "checking",
    "compare": "comparison",
    "match": "matching",
    "demo": "demonstration",
    "recommend": "recommending",
    "recommend_cases": "recommending",
    "search": "searching",
    "simulate": "simulation",
}


def __getattr__(name: str) -> Any:
    """Import on first use, so that a command loads only the libraries that it needs."""
    if name not in _MODULES:
        raise AttributeError(f"module 'ordermine' has no attribute {name!r}")
    return getattr(import_module(f"ordermine.{_MODULES[name]}"), name)
