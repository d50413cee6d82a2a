"""PostgreSQL's rows come as a binary COPY, which ADBC turns into Arrow batches for DuckDB. Python sees none of them."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import adbc_driver_manager as adbc
import adbc_driver_postgresql  # type: ignore[import-untyped]
import duckdb
from psycopg.conninfo import make_conninfo

from ordermine.core.database import Connection, quoted, sql_text
from ordermine.core.errors import system_error
from ordermine.reading.databases.connections import Server, connection_fault
from ordermine.reading.databases.snapshots import Chooser, Relation, Snapshot

KEPT_TYPES = ("smallint", "integer", "bigint", "real", "double precision", "boolean", "text", "text[]")
TIME_TYPES = ("date", "timestamp without time zone", "timestamp with time zone")


class PostgresqlSnapshot(Snapshot):
    def __init__(self, server: Server, local: Connection) -> None:
        super().__init__(server, local)
        # A table has no order, and keeping the one in which its rows come would slow the writer.
        local.execute("set preserve_insertion_order = false")
        url = server.connection.engine.url
        options: dict[str, Any] = url.translate_connect_args(username="user", database="dbname") | dict(url.query)
        try:
            self.database = adbc_driver_postgresql.connect(make_conninfo(**options))
            self.connection = adbc.AdbcConnection(self.database)
        except adbc.Error as error:
            raise connection_fault(server.address, error) from None

    def begin(self, schema: str) -> None:
        self.server.connection.rollback()
        with self._doing("starting to read"):
            self._run("begin isolation level repeatable read, read only")
            self._run(f"set local search_path = {quoted(schema)}, public")
            self._run("set local datestyle = iso")

    def close(self) -> None:
        self.connection.close()
        self.database.close()

    def column_names(self, relation: Relation) -> list[str]:
        """This also locks its tables against a truncate, which a snapshot would not hide."""
        with self._doing(f"reading {relation.label}"), self._rows(f"select * from {_source(relation)} limit 0") as rows:
            return rows.columns

    def write(self, relation: Relation, choose: Chooser, file: Path) -> None:
        columns = choose(self.column_names(relation))
        with self._doing(f"reading {relation.label}"):
            types = ", ".join(f"pg_typeof({quoted(name)})::text as c{at}" for at, name in enumerate(columns))
            one_empty_row = f"(select) as one left join (select * from {_source(relation)} limit 0) as empty on true"
            with self._rows(f"select {types} from {one_empty_row}") as rows:
                stored = dict(zip(columns, rows.fetchall()[0], strict=True))
            values = [f"{_value(quoted(name), stored[name], columns[name])} as {quoted(name)}" for name in columns]
            with self._rows(f"select {', '.join(values)} from {_source(relation)}") as rows:
                rows.query("fetched", f"copy fetched to {sql_text(file)} (format parquet)")

    def _run(self, sql: str) -> None:
        with adbc.AdbcStatement(self.connection) as statement:
            statement.set_sql_query(sql)
            statement.execute_update()

    @contextmanager
    def _rows(self, sql: str) -> Iterator[duckdb.DuckDBPyRelation]:
        with adbc.AdbcStatement(self.connection) as statement:
            statement.set_sql_query(sql)
            stream, _ = statement.execute_query()
            yield self.local.from_arrow(stream.__arrow_c_stream__())

    @contextmanager
    def _doing(self, activity: str) -> Iterator[None]:
        try:
            yield
        except (adbc.Error, duckdb.Error) as error:
            raise system_error(error, "the workspace") or self.server.fault(
                activity, error, is_cut=self._is_cut()
            ) from None

    def _is_cut(self) -> bool:
        try:
            self._run("rollback")
        except adbc.Error:
            return True
        return False


def _source(relation: Relation) -> str:
    # The select may end in a comment.
    return (
        f"({relation.select}\n) as given" if relation.select else f"{quoted(relation.schema)}.{quoted(relation.table)}"
    )


def _value(column: str, stored_type: str, declared_type: str) -> str:
    if stored_type in TIME_TYPES:
        return f"case when isfinite({column}) then {column} end"
    if stored_type == "numeric":
        whole_if_it_is = f"case when {column} = trunc({column}) then trunc({column}) else {column} end"
        return f"{column}::double precision" if declared_type == "double" else f"({whole_if_it_is})::text"
    return column if stored_type in KEPT_TYPES else f"{column}::text"
