"""The commands `publish` and `report`, which write a release as tables and as a page."""

import shutil
from pathlib import Path

from ordermine.core.database import Connection, open_database, query, quoted, sql_text
from ordermine.core.rows import Rows
from ordermine.core.settings import WORKSPACE
from ordermine.core.spreadsheets import inert_sql
from ordermine.core.workspace import Workspace
from ordermine.outputs.exporting.files import earlier_exports
from ordermine.outputs.releases import Release, current_release
from ordermine.outputs.reporting.page import render_report
from ordermine.outputs.writing import replacing_together, write_bytes
from ordermine.reading.databases.addresses import check_address

DATABASE = "ordermine.duckdb"
REPORT = "report.html"


def publish(*, workspace: Path | str = WORKSPACE, out: Path | str | None = None, to: str | None = None) -> Rows:
    """Publish to `out`, or to the workspace's `published` folder. A reader keeps the file that it has open.

    With `to`, a database's address, the tables are then written to its schema too.
    """
    address = None if to is None else check_address(to)
    home = Workspace(workspace)
    folder = Path(out).expanduser().absolute() if out else home.published
    with home.read(), home.scratch() as scratch:
        release = current_release(home, scratch)
        page = render_report(home, release) if _is_our_report(folder / REPORT) else None
        written = _write_folder(release, folder, page)
    written.notes = [f"Wrote {folder / DATABASE}, with parquet/ and csv/ beside it.", *release.notes, *written.notes]
    if address:
        from ordermine.outputs.publishing_to_server import publish_to_server

        schema = publish_to_server(folder / DATABASE, address)
        written.notes.append(f"Wrote the tables to the schema {schema} of {address}.")
    return written


def report(
    *,
    workspace: Path | str = WORKSPACE,
    out: Path | str | None = None,
    model: str | None = None,
) -> Path:
    """Write the report to `out`, or to the workspace's `published` folder. `model` gives the learned order sets.

    If that folder has tables of another build, they are published again.
    """
    home = Workspace(workspace)
    path = Path(out).expanduser().absolute() if out else home.published / REPORT
    release = current_release(home)
    page = render_report(home, release, model)
    tables = home.published / DATABASE
    if path.parent == home.published and tables.exists() and _build_of(tables) != release.build:
        publish(workspace=workspace)
    write_bytes(path, page.encode())
    return path


def _write_folder(release: Release, folder: Path, page: str | None) -> Rows:
    plans = list(earlier_exports(folder, release.build))
    # A client that opened the old file for writing may have left a log, which is not the new file's.
    outdated = [folder / f"{DATABASE}.wal", *plans]
    written = Rows(["table", "rows"], notes=[f"Removed {plan}, which was of an earlier build." for plan in plans])
    with replacing_together(folder, outdated) as drafts, open_database(release.file) as tables:
        shutil.copyfile(release.file, drafts / DATABASE)
        if page:
            (drafts / REPORT).write_text(page, "utf-8")
        for row in query(tables, "from duckdb_tables() order by table_name"):
            _write_files(tables, name := row["table_name"], drafts)
            written.extend(query(tables, f'select ? as "table", count(*) as rows from {name}', [name]))
    return written


def _build_of(database: Path) -> str | None:
    """None for a file of the first release, which names no build."""
    with open_database(database) as published:
        if not query(published, "from duckdb_tables() where table_name = 'publication'"):
            return None
        return next((row["build"] for row in query(published, "from publication")), None)


def _is_our_report(path: Path) -> bool:
    return path.is_file() and b"Made by ordermine" in path.read_bytes()


def _write_files(tables: Connection, table: str, folder: Path) -> None:
    parquet, csv = (folder / kind / f"{table}.{kind}" for kind in ("parquet", "csv"))
    for path in (parquet, csv):
        path.parent.mkdir(exist_ok=True)
    tables.execute(f"copy {table} to {sql_text(parquet)} (compression zstd)")
    cells = [
        f"{inert_sql(quoted(name))} as {quoted(name)}" if kind == "VARCHAR" else quoted(name)
        for name, kind, *_ in tables.execute(f"describe {table}").fetchall()
    ]
    tables.execute(f"copy (select {', '.join(cells)} from {table}) to {sql_text(csv)}")
