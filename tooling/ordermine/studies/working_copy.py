"""A study counts its own models in a copy of the warehouse, which is thrown away afterwards."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import yaml

from ordermine.dbt_runner import Progress, run_dbt
from ordermine.errors import OrdermineError
from ordermine.workspace import Connection, Workspace, copy_database, open_database, query

COUNTS = "path:models/counts"


class NoPatientRowsError(OrdermineError):
    """The workspace holds only the aggregates of a build on Spark."""


class WorkingCopy:
    def __init__(self, workspace: Workspace, scratch: Path, progress: Progress | None) -> None:
        self.workspace = workspace
        self.scratch = scratch
        self.progress = progress
        self.database = scratch / workspace.warehouse.name
        with workspace.read() as warehouse:
            self.tables = {row["table_name"] for row in query(warehouse, "from duckdb_tables()")}
            if "ordermine__instances" not in self.tables:
                raise NoPatientRowsError(
                    "This needs patient-level rows, which stayed on Spark. Build with --fetch-patient-rows."
                )
            self.build_info = query(warehouse, "from build_info")[0]
            stored = query(warehouse, "from main_work.ordermine__build_settings")[0]["yaml"]
        self.settings: dict[str, Any] = yaml.safe_load(stored)

    def build(self, selection: Sequence[str], settings: Mapping[str, Any]) -> None:
        """Run the selected dbt models, with `settings` in place of the build's own. No source file is read."""
        settings, arguments = self.settings | dict(settings), ["--select", *selection]
        start_from = None if self.database.exists() else self.workspace.warehouse
        run_dbt(self.workspace, self.database, settings, arguments, self.progress, start_from=start_from)

    @contextmanager
    def connect(self) -> Iterator[Connection]:
        if not self.database.exists():
            copy_database(self.workspace.warehouse, self.database)
        with open_database(self.database, read_only=False) as connection:
            connection.execute(f"set memory_limit = '{float(self.settings['memory_gb'])}GB'")
            yield connection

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
