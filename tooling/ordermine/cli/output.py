"""Rows go to standard output; notes and progress go to standard error."""

import csv
import json
import re
import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from datetime import datetime
from enum import StrEnum
from typing import Any

from ordermine.core.rows import Rows
from ordermine.core.settings import Progress
from ordermine.core.spreadsheets import inert


class Format(StrEnum):
    TABLE = "table"
    CSV = "csv"
    JSON = "json"


def show(rows: Rows, output_format: Format = Format.TABLE, table_columns: Sequence[str] = (), title: str = "") -> None:
    """A table for people may show fewer columns than CSV and JSON do."""
    if output_format is Format.JSON:
        print("[" + ",\n ".join(json.dumps(row, default=str, allow_nan=False) for row in rows) + "]")
    elif output_format is Format.CSV:
        writer = csv.writer(sys.stdout, lineterminator="\n")
        writer.writerow(rows.columns)
        writer.writerows([_spreadsheet_cell(row[column]) for column in rows.columns] for row in rows)
    elif rows:
        if title:
            print(f"\n{title}")
        _print_table(rows, table_columns or rows.columns)
    sys.stdout.flush()
    for note in rows.notes:
        print(_printable(note), file=sys.stderr)


def _spreadsheet_cell(value: Any) -> Any:
    if isinstance(value, dict):
        return json.dumps(value)
    # A negative id is only a number.
    return inert(value) if isinstance(value, str) and not re.fullmatch(r"-\d+", value) else value


def _printable(text: str) -> str:
    return re.sub(r"[\x00-\x1f\x7f-\x9f]", " ", text)


def _readable(value: Any) -> str:
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, dict):
        return "; ".join(f"{_readable(name)} {_readable(part)}" for name, part in value.items())
    if isinstance(value, int) or (isinstance(value, float) and (abs(value) >= 1000 or value.is_integer())):
        return f"{value:,.0f}"
    if isinstance(value, float):
        return f"{value:.1f}" if abs(value) >= 10 else f"{value:.3f}" if abs(value) >= 0.001 else f"{value:.1e}"
    if isinstance(value, datetime):
        return str(value).removesuffix(" 00:00:00")
    return "" if value is None else _printable(str(value))


def _print_table(rows: Rows, columns: Sequence[str]) -> None:
    from tabulate import tabulate

    cells = [[_readable(row[column]) for column in columns] for row in rows]
    is_number = [any(type(row[column]) in (int, float) for row in rows) for column in columns]
    print(
        tabulate(
            cells,
            columns,
            disable_numparse=True,
            colalign=["right" if flag else "left" for flag in is_number],
            preserve_whitespace=True,
        )
    )


@contextmanager
def progress_display() -> Iterator[Progress]:
    """A bar on a terminal; in a log, one line for each new activity."""
    if sys.stderr.isatty():
        from rich.console import Console
        from rich.progress import BarColumn, Progress, TextColumn, TimeElapsedColumn

        columns = (TimeElapsedColumn(), BarColumn(20), TextColumn("{task.description}", markup=False))
        with Progress(*columns, console=Console(stderr=True), transient=True) as bar:
            task = bar.add_task("Starting", total=1)
            yield lambda activity, done: bar.update(task, description=activity, completed=done)
    else:
        seen = set()

        def log(activity: str, done: float) -> None:
            if activity not in seen:
                seen.add(activity)
                print(_printable(activity), file=sys.stderr, flush=True)

        yield log
