"""DuckDB files: open, query, copy and replace them."""

import hashlib
import shutil
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

import duckdb

from ordermine.core.errors import WorkspaceError, system_error
from ordermine.core.files import make_private, replace_file
from ordermine.core.rows import Rows

Connection = duckdb.DuckDBPyConnection


def query(connection: Connection, sql: str, parameters: Sequence[Any] | Mapping[str, Any] = ()) -> Rows:
    result = connection.execute(sql, parameters)
    columns = [column[0] for column in result.description]
    return Rows(columns, (dict(zip(columns, row, strict=True)) for row in result.fetchall()))


def sql_text(value: object) -> str:
    """A literal, for the statements that take no parameters."""
    return "'" + str(value).replace("'", "''") + "'"


def quoted(name: str) -> str:
    return '"' + name.replace('"', '""') + '"'


def open_database(path: Path, *, read_only: bool = True, memory_gb: float | None = None) -> Connection:
    try:
        connection = duckdb.connect(path, read_only=read_only)
    except duckdb.Error as error:
        damaged = WorkspaceError(f"{path} cannot be opened. Make it anew with: ordermine build --full-refresh")
        raise system_error(error, path) or damaged from None
    connection.execute("set autoinstall_known_extensions = false; set enable_progress_bar = false")
    if memory_gb:
        connection.execute(f"set memory_limit = '{float(memory_gb)}GB'")
    return connection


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
    make_private(draft)
    # An earlier writer's log must not be replayed into the new file.
    _refuse_if_being_written(database)
    _log_of(database).unlink(missing_ok=True)
    replace_file(draft, database)


def _refuse_if_being_written(database: Path) -> None:
    # A file that is absent or damaged has no writer.
    with suppress(WorkspaceError):
        open_database(database).close()


def copy_database(database: Path, copy: Path) -> None:
    """Copy it, if it exists. Holding it open keeps writers out."""
    if database.exists():
        with open_database(database):
            shutil.copyfile(database, copy)
            if _log_of(database).exists():
                shutil.copyfile(_log_of(database), _log_of(copy))


def state_of(database: Path) -> str:
    """Changes with any write: DuckDB puts one in the log, and then counts the checkpoint in the file's headers."""
    with database.open("rb") as file:
        status, headers = database.stat(), hashlib.sha256(file.read(3 * 4096)).hexdigest()
    return f"{status.st_size} {status.st_mtime_ns} {headers} {_log_of(database).exists()}"


def _log_of(database: Path) -> Path:
    return database.with_name(database.name + ".wal")
