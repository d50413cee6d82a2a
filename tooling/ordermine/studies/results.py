"""Store a study's tables in `studies.duckdb`, each with its descriptions, and its figures in `figures/`."""

import json
import os
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from datetime import UTC, datetime
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING, Any

import yaml

from ordermine.rows import Row, Rows
from ordermine.studies.working_copy import WorkingCopy
from ordermine.workspace import Connection, open_database, replacing, sql_text

if TYPE_CHECKING:
    from matplotlib.figure import Figure

RUNS = "study_runs"


@dataclass(frozen=True)
class Study:
    tables: dict[str, Rows]
    figures: list[Path]
    notes: list[str]
    settings: Mapping[str, Any]


@cache
def declared_tables() -> dict[str, Any]:
    """Each result table's description and `columns`, as name: [type, description], from the files in data/."""
    files = sorted((Path(__file__).parent / "data").glob("*.yml"))
    return {name: table for file in files for name, table in yaml.safe_load(file.read_text("utf-8")).items()}


def new_figure(copy: WorkingCopy, width: float, height: float) -> "Figure":
    # Matplotlib would otherwise keep its font cache in the home folder.
    os.environ.setdefault("MPLCONFIGDIR", str(copy.workspace.folder / ".matplotlib"))
    from matplotlib.figure import Figure

    return Figure(figsize=(width, height), layout="constrained")


def save_study(
    copy: WorkingCopy,
    name: str,
    settings: Mapping[str, Any],
    tables: Mapping[str, Iterable[Row]],
    figures: Mapping[str, "Figure"],
    notes: Iterable[str] = (),
) -> Study:
    """Replace the study's last results. A table that several studies fill has a `study` column."""
    study = Study({}, [], list(notes), settings)
    for table, rows in tables.items():
        columns = list(declared_tables()[table]["columns"])
        study.tables[table] = Rows(
            columns, ({key: row.get(key, name if key == "study" else None) for key in columns} for row in rows)
        )
    run = {
        "study": name,
        "run_at": datetime.now(UTC).replace(tzinfo=None),
        "warehouse_built_at": copy.build_info["built_at"],
        "settings": json.dumps(dict(settings), default=str),
        "build_settings": json.dumps(copy.settings, default=str),
        "notes": study.notes,
        "figures": list(figures),
    }
    with replacing(copy.workspace.studies, copy.scratch) as draft, open_database(draft, read_only=False) as database:
        for table, rows in {**study.tables, RUNS: [run]}.items():
            _store(database, name, table, rows)
    for figure_name, figure in figures.items():
        study.figures.extend(_save_figure(copy, figure_name, figure))
    return study


def _store(database: Connection, study: str, table: str, rows: list[Row]) -> None:
    declared = declared_tables()[table]
    types = {column: kind for column, (kind, _) in declared["columns"].items()}
    create = "create table if not exists" if "study" in types else "create or replace table"
    database.execute(f"{create} {table} ({', '.join(f'{_name(column)} {kind}' for column, kind in types.items())})")
    if "study" in types:
        database.execute(f"delete from {table} where study = ?", [study])
    database.execute(
        f"insert into {table} by name select entry.* from unnest(from_json(?, '{json.dumps([types])}')) as _(entry)",
        [json.dumps(rows, default=_plain, allow_nan=False)],
    )
    database.execute(f"comment on table {table} is {sql_text(declared['description'].strip())}")
    for column, (_, description) in declared["columns"].items():
        database.execute(f"comment on column {table}.{_name(column)} is {sql_text(description)}")


def _plain(value: Any) -> Any:
    return value.item() if hasattr(value, "item") else str(value)


def _name(column: str) -> str:
    return f'"{column}"'


def _save_figure(copy: WorkingCopy, name: str, figure: "Figure") -> list[Path]:
    from matplotlib.text import Text

    # Dollar signs in a user's names are not mathematics.
    for text in figure.findobj(Text):
        text.set_parse_math(False)
    copy.workspace.figures.mkdir(exist_ok=True)
    paths = [copy.workspace.figures / f"{name}.{ending}" for ending in ("png", "svg")]
    for path in paths:
        figure.savefig(copy.scratch / path.name, dpi=130)
        (copy.scratch / path.name).replace(path)
    return paths
