"""Read every table of a source from its folder. The dbt model ordermine__source_files calls `load_for_dbt`."""

import json
from collections.abc import Callable, Sequence
from dataclasses import asdict, dataclass, field
from pathlib import Path

from ordermine.core.database import Connection, quoted
from ordermine.core.errors import InputError, OrdermineError, SettingError
from ordermine.reading.conventions import Conventions
from ordermine.reading.declarations import Declared
from ordermine.reading.folders import Folder
from ordermine.reading.kept_rows import drop_all_but
from ordermine.reading.scans import describe, scanning
from ordermine.reading.selects import Select
from ordermine.reading.tables import OpenTable
from ordermine.reading.zones import check_zone, refuse_mixed_clocks

MOST_UNREAD_NAMES = 50


@dataclass(frozen=True)
class TableRead:
    file_count: int = 0
    row_count: int = 0
    absent_columns: list[str] = field(default_factory=list)


@dataclass(frozen=True)
class SourceRead:
    tables: dict[str, TableRead]
    unread_files: list[str]


def load_source(
    connection: Connection,
    schema: str,
    tables: Sequence[Declared],
    input: Path | str,
    *,
    vocabulary: Path | str | None = None,
    conventions: Conventions | None = None,
    headers_only: bool = False,
    report: Callable[[str], object] = lambda message: None,
) -> SourceRead:
    """Make each table in `schema`, except those `stored_as` a relation, and drop all else there.

    A table without a file has no rows.
    """
    conventions = conventions or Conventions()
    check_zone(connection, conventions.time_zone)
    folder = Folder(input)
    vocabularies = Folder(vocabulary) if vocabulary else folder
    homes = {table.name: vocabularies if table.is_vocabulary else folder for table in tables}
    unstored = [table for table in tables if not table.stored_as]
    files = {table.name: homes[table.name].files_of(table) for table in unstored if not table.config.select}
    if vocabulary and not any(table.is_vocabulary and files.get(table.name, True) for table in tables):
        raise InputError(
            f"The vocabulary folder {vocabulary} holds no file that ordermine knows by name. See docs/preparation.md."
        )
    _refuse_missing_tables(tables, {name for name, found in files.items() if not found}, folder)

    with scanning(connection) as scanner:
        # Every header is read before any row, so that a missing column is reported at once.
        opened = [
            OpenTable(
                scanner, table, Select(scanner, table, homes[table.name]) if table.config.select else files[table.name]
            )
            for table in unstored
        ]
        drop_all_but(connection, schema, {table.stored_name for table in opened if table.is_kept and not headers_only})
        read = {}
        for table in opened:
            if table.scans and not headers_only:
                report(f"Reading {describe(table.files or table.scans)}")
                row_count = table.load(schema, conventions)
            else:
                row_count = _create_empty(connection, schema, table.table)
            read[table.table.name] = TableRead(len(table.files), row_count, table.absent_columns)
    kinds = {table.table.name: table.time_kinds for table in opened if not table.table.is_reference}
    refuse_mixed_clocks(kinds, conventions.time_zone)
    unread = folder.unread({Path(scan.name) for table in opened for scan in table.files})
    if len(unread) > MOST_UNREAD_NAMES:
        unread[MOST_UNREAD_NAMES:] = [f"and {len(unread) - MOST_UNREAD_NAMES:,} more"]
    return SourceRead(read, unread)


def load_for_dbt(connection: Connection, request: str, report: Callable[[str], object]) -> None:
    """Takes `load_source`'s arguments as JSON, and leaves its answer or its refusal in a variable of the connection."""
    arguments = json.loads(request)
    arguments["tables"] = [Declared.from_entry(entry) for entry in arguments["tables"]]
    arguments["conventions"] = Conventions(**arguments["conventions"])
    try:
        answer = asdict(load_source(connection, **arguments, report=report))
    except (InputError, SettingError) as error:
        answer = {"refusal": str(error), "at_fault": "setting" if isinstance(error, SettingError) else "input"}
    except (OrdermineError, OSError) as error:
        answer = {"failure": str(error.__cause__ or error)}
    connection.execute("set variable ordermine_answer = ?", [json.dumps(answer)])


def _refuse_missing_tables(tables: Sequence[Declared], missing: set[str], folder: Folder) -> None:
    """`needed` names a group of tables, of which at least one must be there."""
    for need in sorted({table.needed for table in tables if table.needed}):
        names = [table.name for table in tables if table.needed == need]
        if missing.issuperset(names):
            name = names[0]
            raise InputError(
                f"{folder.path} has no {' or '.join(names)} file. Expected {name}.csv, {name}.csv.gz, {name}.parquet, "
                f"{name}.xlsx or a folder {name}/; another name goes in the setting files.{name}. "
                "ordermine init writes a config to start from."
            )


def _create_empty(connection: Connection, schema: str, table: Declared) -> int:
    columns = ", ".join(f"{quoted(column.name)} {column.type}" for column in table.columns)
    connection.execute(f"create table {schema}.{quoted(table.name)} ({columns})")
    return 0
