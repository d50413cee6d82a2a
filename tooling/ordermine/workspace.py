"""The folder that holds everything ordermine writes."""

import shutil
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import duckdb

from ordermine.defaults import WORKSPACE
from ordermine.errors import OrdermineError
from ordermine.rows import Rows

FORMAT_VERSION = 1
Connection = duckdb.DuckDBPyConnection


def query(connection: Connection, sql: str, parameters: Sequence[Any] | Mapping[str, Any] = ()) -> Rows:
    result = connection.execute(sql, parameters)
    columns = [column[0] for column in result.description]
    return Rows(columns, (dict(zip(columns, row, strict=True)) for row in result.fetchall()))


def sql_text(value: object) -> str:
    """A literal, for the statements that take no parameters."""
    return "'" + str(value).replace("'", "''") + "'"


class DatabaseInUseError(OrdermineError):
    """Another client has the file open."""


def open_database(path: Path, *, read_only: bool = True) -> Connection:
    try:
        connection = duckdb.connect(path, read_only=read_only)
    except duckdb.Error as error:
        if isinstance(error, duckdb.ConnectionException) or "set lock" in str(error):
            raise DatabaseInUseError(f"Another client has {path} open. Close it, and try again.") from None
        raise OrdermineError(f"{path} cannot be opened. Make it anew with: ordermine build --full-refresh") from None
    connection.execute("set autoinstall_known_extensions = false; set enable_progress_bar = false")
    return connection


class Workspace:
    def __init__(self, folder: Path | str = WORKSPACE) -> None:
        self.folder = Path(folder).expanduser().absolute()
        self.warehouse = self.folder / "warehouse.duckdb"
        self.studies = self.folder / "studies.duckdb"
        self.figures = self.folder / "figures"
        self.spark = self.folder / "spark"

    def create(self) -> None:
        """A folder that already holds the user's own files keeps its permissions; what is written in it is private."""
        self.folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        if not any(self.folder.iterdir()):
            self.folder.chmod(0o700)
            (self.folder / ".gitignore").write_text("# Patient-level data.\n*\n")

    @contextmanager
    def read(self) -> Iterator[Connection]:
        if not self.warehouse.exists():
            raise OrdermineError(f"{self.folder} has no warehouse. Run ordermine build, or give another --workspace.")
        with open_database(self.warehouse) as connection:
            try:
                version = query(connection, "from build_info, main_work.ordermine__finished")[0]["format_version"]
            except duckdb.CatalogException:
                raise OrdermineError(f"{self.warehouse} holds no finished build. Run ordermine build.") from None
            if version > FORMAT_VERSION:
                raise OrdermineError(f"{self.warehouse} was built by a newer ordermine. Upgrade this one.")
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
            raise OrdermineError(f"Another ordermine command is writing in {self.folder}. Wait for it.") from None
        folder = self.folder / ".scratch"
        try:
            shutil.rmtree(folder, ignore_errors=True)
            folder.mkdir(mode=0o700)
            yield folder
        except (duckdb.OperationalError, duckdb.FatalException) as error:
            raise OrdermineError(f"In {self.folder}: {str(error).splitlines()[0]}") from None
        finally:
            shutil.rmtree(folder, ignore_errors=True)
            lock.release()


@contextmanager
def replacing(database: Path, scratch: Path, *, from_nothing: bool = False) -> Iterator[Path]:
    """A draft of a database that takes its place only if the block succeeds, so no reader sees half a change."""
    draft = scratch / database.name
    if from_nothing:
        _refuse_if_being_written(database)
    else:
        copy_database(database, draft)
    yield draft
    with open_database(draft, read_only=False) as connection:
        connection.execute("checkpoint")
    draft.chmod(0o600)
    # An earlier writer's log must not be replayed into the new file.
    _refuse_if_being_written(database)
    _log_of(database).unlink(missing_ok=True)
    draft.replace(database)


def _refuse_if_being_written(database: Path) -> None:
    try:
        open_database(database).close()
    except DatabaseInUseError:
        raise
    except OrdermineError:
        # A file that is absent or damaged has no writer.
        return


def copy_database(database: Path, copy: Path) -> None:
    """Copy it, if it exists. Holding it open keeps writers out."""
    if database.exists():
        with open_database(database):
            shutil.copyfile(database, copy)
            if _log_of(database).exists():
                shutil.copyfile(_log_of(database), _log_of(copy))


def _log_of(database: Path) -> Path:
    return database.with_name(database.name + ".wal")
