"""Store a study's tables in `studies.duckdb`, each with its descriptions, and its figures in `figures/`."""

import json
import os
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from datetime import UTC, datetime
from pathlib import Path
from typing import TYPE_CHECKING, Any

from ordermine.core.database import Connection, open_database, replacing, sql_text
from ordermine.core.files import replace_file
from ordermine.core.rows import Row, Rows
from ordermine.core.settings import FIGURE_DPI
from ordermine.core.tables import Table, select_rows
from ordermine.core.workspace import Workspace, build_name
from ordermine.engines.dbt_runner import load_manifest
from ordermine.engines.manifest import Manifest
from ordermine.engines.working_copy import WorkingCopy
from ordermine.statistics.estimates import Estimate

if TYPE_CHECKING:
    from matplotlib.figure import Figure

RUNS = "study_runs"
LEAST_SHOWN = 20
MORTALITY_COHORTS = ("fewer-deaths", "middle", "more-deaths")
PAPERS_COMPARATOR = (
    "Relative risks and ranks by P value use the papers' comparator, any-time: a rate within 24 hours against other "
    "patients' rate at any time, which understates how particular an order is."
)


@dataclass(frozen=True)
class Answer:
    """A sentence to quote. The report shows only `finding`, so that holds no count of patients and no clinician."""

    finding: str
    sample: str

    def __str__(self) -> str:
        return f"{self.finding} ({self.sample})."


@dataclass(frozen=True)
class Study:
    tables: dict[str, Rows]
    figures: list[Path]
    notes: list[str]
    settings: Mapping[str, Any]
    answer: Answer | None = None


def about(count: float) -> int:
    """A count as a figure may show it: to two significant digits, and never closer than ten."""
    return round(int(count), -max(len(str(int(count))) - 2, 1))


def least_shown(min_cell_size: int) -> int:
    return max(LEAST_SHOWN, min_cell_size)


def shown_size(copy: WorkingCopy, count: int) -> str:
    least = least_shown(copy.build_info["min_cell_size"])
    return f"{about(count):,}" if count >= least else f"under {least}"


def percent_points(estimate: Estimate) -> str:
    value, lower, upper = (100 * share for share in (estimate.value, estimate.lower, estimate.upper))
    return f"{value:.1f} percentage points (95% interval {lower:.1f} to {upper:.1f})"


def load_matplotlib(workspace: Workspace) -> type[Figure]:
    # Matplotlib would otherwise keep its font cache in the home folder.
    os.environ.setdefault("MPLCONFIGDIR", str(workspace.folder / ".matplotlib"))
    from matplotlib.figure import Figure

    return Figure


def new_figure(copy: WorkingCopy, width: float, height: float) -> Figure:
    return load_matplotlib(copy.workspace)(figsize=(width, height), dpi=FIGURE_DPI, layout="constrained")


def save_study(
    copy: WorkingCopy,
    name: str,
    settings: Mapping[str, Any],
    tables: Mapping[str, Iterable[Row]],
    figures: Mapping[str, Figure],
    notes: Iterable[str] = (),
    answer: Answer | None = None,
    unpublished: Mapping[str, Figure] | None = None,
) -> Study:
    """Replace the study's last results. A table that several studies fill has a `study` column.

    The report shows `figures`, and not the `unpublished` ones.
    """
    study = Study({}, [], list(notes), settings, answer)
    declared = _result_tables(load_manifest(copy.workspace))
    for table, rows in tables.items():
        columns = list(declared[table].columns)
        study.tables[table] = Rows(
            columns, ({key: row.get(key, name if key == "study" else None) for key in columns} for row in rows)
        )
    run = {
        "study": name,
        "run_at": datetime.now(UTC).replace(tzinfo=None),
        "warehouse_built_at": copy.build_info["built_at"],
        "settings": json.dumps(dict(settings), default=str),
        "build_settings": json.dumps(copy.settings, default=str),
        "finding": answer and answer.finding,
        "sample": answer and answer.sample,
        "notes": study.notes,
        "figures": list(figures),
    }
    with replacing(copy.workspace.studies, copy.scratch) as draft, open_database(draft, read_only=False) as database:
        for table, rows in {**study.tables, RUNS: [run]}.items():
            _store(database, name, table, declared[table], rows)
    for figure_name, figure in {**figures, **(unpublished or {})}.items():
        study.figures.extend(_save_figure(copy, figure_name, figure))
    return study


def _result_tables(manifest: Manifest) -> dict[str, Table]:
    tables = manifest.source_tables("prediction_results") | manifest.source_tables("comparison_results")
    tables |= manifest.source_tables("risk_results")
    balance = manifest.nodes["model.ordermine.ordermine__cohort_balance"].table
    columns = {"study": tables["matching_flow"].columns["study"]} | balance.columns
    return tables | {"matching_balance": Table(balance.description, columns)}


def _store(database: Connection, study: str, name: str, table: Table, rows: list[Row]) -> None:
    table.create(database, name)
    database.execute(f"delete from {name} where {f'study = {sql_text(study)}' if 'study' in table.columns else 'true'}")
    select, parameters = select_rows(rows, table.types)
    database.execute(f"insert into {name} by name {select}", parameters)


def _save_figure(copy: WorkingCopy, name: str, figure: Figure) -> list[Path]:
    from matplotlib.text import Text

    # Dollar signs in a user's names are not mathematics.
    for text in figure.findobj(Text):
        text.set_parse_math(False)
    # Each save would work out the layout again, which takes longer than the drawing.
    if layout := figure.get_layout_engine():
        layout.execute(figure)
        figure.set_layout_engine(None)
    copy.workspace.figures.mkdir(exist_ok=True)
    paths = [copy.workspace.figures / f"{name}.{ending}" for ending in ("png", "svg")]
    metadata = {"Description": f"From build {build_name(copy.build_info['built_at'])}"}
    for path in paths:
        figure.savefig(copy.scratch / path.name, dpi=FIGURE_DPI, metadata=metadata)
        replace_file(copy.scratch / path.name, path)
    return paths
