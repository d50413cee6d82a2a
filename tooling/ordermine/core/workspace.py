"""The folder that holds everything ordermine writes."""

import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import datetime
from pathlib import Path

import duckdb

from ordermine.core.database import Connection, open_database, query, quoted, sql_text
from ordermine.core.errors import BusyError, WorkspaceError, system_error
from ordermine.core.files import make_private
from ordermine.core.settings import WORKSPACE
from ordermine.core.upgrades import FORMAT_VERSION, upgrade

SOURCE_SCHEMA = "main_ordermine_files"


def build_name(built_at: datetime) -> str:
    """How files that leave the workspace name their build. It does not look like a row's time, which none may hold."""
    return f"{built_at:%Y%m%dT%H%M%SZ}"


def use_models(warehouse: Connection) -> Connection:
    """Let SQL name the dbt project's contracted models without their schemas, and the public ones without a prefix."""
    relations = query(warehouse, "from information_schema.tables where starts_with(table_name, 'ordermine__')")
    builds = sorted(row["table_schema"] for row in relations if row["table_name"] == "ordermine__finished")
    schemas = {row["table_schema"] for row in relations} | {"main"}
    if len(builds) > 1:
        if "main_work" not in builds:
            raise WorkspaceError(f"This database has builds in {' and '.join(builds)}. Give one with a single build.")
        schemas &= {"main", "main_work", "main_input"}
    warehouse.execute(f"set search_path = {sql_text(','.join(map(quoted, sorted(schemas))))}")
    # In another project, public models keep their prefix, and the short names may be that project's own.
    public = {row["table_schema"] for row in relations if row["table_name"] == "ordermine__items"} & schemas
    for name in (row["table_name"] for row in relations if row["table_schema"] in public):
        warehouse.execute(
            f"create or replace temporary view {quoted(name.removeprefix('ordermine__'))} as from {quoted(name)}"
        )
    return warehouse


class Workspace:
    def __init__(self, folder: Path | str = WORKSPACE) -> None:
        self.folder = Path(folder).expanduser().absolute()
        self.warehouse = self.folder / "warehouse.duckdb"
        # The database of a user's own dbt project is only read. What ordermine makes from it goes beside it.
        self.is_guest = self.folder.is_file()
        if self.is_guest:
            self.warehouse, self.folder = self.folder, self.folder.with_suffix(".ordermine")
        self.studies = self.folder / "studies.duckdb"
        self.settings = self.folder / ".settings.json"
        self.last_build = self.folder / ".last_build.json"
        self.release = self.folder / ".release.duckdb"
        self.release_basis = self.folder / ".release.json"
        self.published = self.folder / "published"
        self.figures = self.folder / "figures"
        self.dbt_cache = self.folder / ".dbt"
        self.spark = self.folder / "spark"

    def create(self) -> None:
        """A folder that already holds the user's own files keeps its permissions; what is written in it is private."""
        self.folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        if not any(self.folder.iterdir()):
            make_private(self.folder)
            (self.folder / ".gitignore").write_text("# Patient-level data.\n*\n")

    @contextmanager
    def read(self) -> Iterator[Connection]:
        if not self.warehouse.exists():
            raise WorkspaceError(f"{self.folder} has no warehouse. Run ordermine build, or give another --workspace.")
        with open_database(self.warehouse) as connection:
            try:
                version = query(use_models(connection), "from build_info, ordermine__finished")[0]["format_version"]
            except duckdb.CatalogException:
                raise WorkspaceError(f"{self.warehouse} holds no finished build. Run ordermine build.") from None
            if version > FORMAT_VERSION:
                raise WorkspaceError(f"{self.warehouse} was built by a newer ordermine. Upgrade this one.")
            upgrade(connection, version)
            yield connection

    @contextmanager
    def scratch(self) -> Iterator[Path]:
        """An empty private folder, for the one command at a time that may write in this workspace."""
        from filelock import FileLock, Timeout

        self.create()
        lock = FileLock(self.folder / ".lock", blocking=False)
        try:
            lock.acquire()
        except Timeout:
            raise BusyError(f"Another ordermine command is writing in {self.folder}. Wait for it.") from None
        folder = self.folder / ".scratch"
        try:
            shutil.rmtree(folder, ignore_errors=True)
            folder.mkdir()
            make_private(folder)
            yield folder
        except (OSError, duckdb.OperationalError, duckdb.FatalException) as error:
            other = WorkspaceError(f"In {self.folder}: {str(error).splitlines()[0]}")
            raise system_error(error, self.folder) or other from None
        finally:
            shutil.rmtree(folder, ignore_errors=True)
            lock.release()
