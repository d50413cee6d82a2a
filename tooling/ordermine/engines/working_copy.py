"""A study counts its own models in a copy of the warehouse, which is thrown away afterwards."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import yaml

from ordermine.core.database import Connection, copy_database, open_database, query
from ordermine.core.errors import WorkspaceError
from ordermine.core.rows import Row
from ordermine.core.settings import Progress
from ordermine.core.tables import select_rows
from ordermine.core.upgrades import upgrade
from ordermine.core.workspace import SOURCE_SCHEMA, Workspace, use_models
from ordermine.engines.dbt_runner import Dbt

COUNTS = "path:models/counts/*.sql"


class NoPatientRowsError(WorkspaceError):
    """The workspace holds only the aggregates of a build on another target."""


class WorkingCopy:
    def __init__(self, workspace: Workspace, scratch: Path, progress: Progress | None) -> None:
        self.workspace = workspace
        self.scratch = scratch
        self.progress = progress
        self.database = scratch / workspace.warehouse.name
        if workspace.is_guest:
            raise NoPatientRowsError(
                "This needs a workspace of ordermine's own, and not another dbt project's database."
            )
        with workspace.read() as warehouse:
            tables = {row["table_name"] for row in query(warehouse, "from duckdb_tables()")}
            if "ordermine__instances" not in tables:
                raise NoPatientRowsError(
                    "This needs patient-level rows, which stayed on Spark or your own target. "
                    "Build with --fetch-patient-rows."
                )
            self.has_counts = "ordermine__following_orders" in tables
            # A warehouse of the first format has none.
            self.has_first_days = "ordermine__admission_feeds" in tables
            self.build_info = query(warehouse, "from build_info")[0]
            stored = query(warehouse, "from ordermine__build_settings")[0]["yaml"]
        self.settings: dict[str, Any] = yaml.safe_load(stored)

    def build(self, selection: Sequence[str], settings: Mapping[str, Any]) -> None:
        """Run the selected dbt models, with `settings` in place of the build's own. No source file is read."""
        with Dbt(self.workspace, self.database, self.settings | dict(settings), self.progress) as dbt:
            self._copy()
            dbt.build("--select", *selection)

    def connect(self) -> Connection:
        self._copy()
        return use_models(open_database(self.database, read_only=False, memory_gb=self.settings["memory_gb"]))

    def _copy(self) -> None:
        if not self.database.exists():
            copy_database(self.workspace.warehouse, self.database)
            with use_models(open_database(self.database, read_only=False)) as copy:
                upgrade(copy, self.build_info["format_version"], is_writable=True)

    def report(self, activity: str, done: float = 1) -> None:
        if self.progress:
            self.progress(activity, done)


@contextmanager
def working_copy(workspace: Path | str, progress: Progress | None = None) -> Iterator[WorkingCopy]:
    home = Workspace(workspace)
    # Reading first gives the right message for a folder that is no workspace, before anything is made in it.
    with home.read():
        pass
    with home.scratch() as scratch:
        yield WorkingCopy(home, scratch, progress)


def replace_source(copy: Connection, name: str, types: Mapping[str, str], rows: Sequence[Row]) -> None:
    """Give the copy's next dbt run these rows in place of a source table."""
    select, parameters = select_rows(rows, types)
    for row in query(copy, "from duckdb_views() where schema_name = ? and view_name = ?", [SOURCE_SCHEMA, name]):
        copy.execute(f"drop view {SOURCE_SCHEMA}.{row['view_name']}")
    copy.execute(f"create schema if not exists {SOURCE_SCHEMA}")
    copy.execute(f"create or replace table {SOURCE_SCHEMA}.{name} as {select}", parameters)
