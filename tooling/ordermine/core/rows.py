"""What the API returns."""

from collections.abc import Iterable, Sequence
from importlib import import_module
from operator import itemgetter
from typing import Any

from ordermine.core.errors import OrdermineError

Row = dict[str, Any]


class Rows(list[Row]):
    """A list of rows that also knows its columns and what the user should be told."""

    def __init__(self, columns: Sequence[str], rows: Iterable[Row] = (), notes: Iterable[str] = ()) -> None:
        super().__init__(rows)
        self.columns = list(columns)
        self.notes = list(notes)

    def to_pandas(self) -> Any:
        return _library("pandas").DataFrame(list(self), columns=self.columns)

    def to_polars(self) -> Any:
        return _library("polars").from_dicts(list(self), schema=self.columns, infer_schema_length=None)

    def to_arrow(self) -> Any:
        return _library("pyarrow").table({column: [row.get(column) for row in self] for column in self.columns})


def grouped(rows: Iterable[Row], *columns: str) -> dict[Any, list[Row]]:
    """The rows by one column's value, or by the tuple of several, in their own order."""
    groups: dict[Any, list[Row]] = {}
    key = itemgetter(*columns)
    for row in rows:
        groups.setdefault(key(row), []).append(row)
    return groups


def _library(name: str) -> Any:
    try:
        return import_module(name)
    except ImportError:
        raise OrdermineError(f"This needs {name}. Run: pip install {name}") from None
