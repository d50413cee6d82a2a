"""Read one declared table, from its files or its select, into a typed relation."""

from collections.abc import Callable, Sequence
from contextlib import nullcontext
from pathlib import Path
from typing import Any, NoReturn

from ordermine.core.database import quoted, sql_text
from ordermine.core.errors import InputError
from ordermine.reading.conventions import Conventions, Evidence, count_evidence
from ordermine.reading.declarations import Column, Declared
from ordermine.reading.headers import find_columns, wanted_keys
from ordermine.reading.kept_rows import Origin, record_origin, signature
from ordermine.reading.scans import Layout, Scan, Scanner, describe, relations
from ordermine.reading.selects import Select
from ordermine.reading.spellings import LOST_DIGITS
from ordermine.reading.typed_rows import REASON, TypedRows

_TALLY = "select count(*), count(unreadable_column), coalesce(bit_or(time_kinds), 0) from {}"


class OpenTable:
    """A table whose headers have been read and checked."""

    def __init__(self, scanner: Scanner, table: Declared, source: Sequence[Path] | Select) -> None:
        self.scanner, self.table = scanner, table
        # Known once it is loaded. For the kinds, see zones.py.
        self.time_kinds = 0
        self.row_count = 0
        self.select = source if isinstance(source, Select) else None
        if isinstance(source, Select):
            self.scans, self.files = [source.result], source.files
        else:
            self.scans = self.files = [scanner.open(table, file, wanted_keys(table)) for file in source]
        first_of_each = {scan.layout.names: scan.name for scan in reversed(self.scans)}
        self.found = {names: find_columns(table, names, name) for names, name in first_of_each.items()}

    @property
    def absent_columns(self) -> list[str]:
        """Those that some file lacks, and that nothing fills."""
        return [
            column.name
            for column in self.table.columns
            if any(column.name not in found for found in self.found.values())
            and not (column.is_derived or column.name in self.table.config.defaults)
        ]

    @property
    def stored_name(self) -> str:
        return f"{self.table.name}__rows"

    @property
    def is_in_place(self) -> bool:
        """Parquet that is read in place is as fast as a copy would be."""
        return self.table.in_place and not any(scan.layout.text or scan.layout.view for scan in self.scans)

    @property
    def is_kept(self) -> bool:
        """Whether its rows may serve the next build. A select's can depend on more than its files."""
        return bool(self.scans) and not self.select and not self.is_in_place

    def load(self, schema: str, conventions: Conventions) -> int:
        """Make SCHEMA.NAME, and give the number of its rows."""
        stored = f"{schema}.{quoted(self.stored_name)}"
        if self.is_kept:
            self._update(schema, stored, conventions)
        else:
            self._read_all(stored, conventions)
        shown = ", ".join(quoted(c.name) if self._varies(c) else self._constant(c) for c in self.table.columns)
        self.scanner.connection.execute(
            f"create view {schema}.{quoted(self.table.name)} as select {shown} from {stored}"
        )
        return self.row_count

    def load_in_order(self, name: str) -> None:
        """Make a table of one file's columns, as c0, c1 and so on. `place_of` takes its rowid."""
        columns = ", ".join(f"{quoted(column.name)} as c{at}" for at, column in enumerate(self.table.columns))
        ((unreadable,),) = self._run(
            lambda: (
                f"""
                create or replace table {name} as
                select {columns}, is_no_row, unreadable_column from ({self._typed(self.scans, Conventions())});
                delete from {name} where is_no_row;
                select count(unreadable_column) from {name}
            """
            )
        )
        if unreadable:
            self._refuse_unreadable_value(Conventions())

    def place_of(self, rowid: int) -> str:
        return self.scans[0].place_of(rowid + 1)

    def _update(self, schema: str, stored: str, conventions: Conventions) -> None:
        """Read only the files that the last build's rows lack, unless one of its files has changed or gone."""
        connection, paths = self.scanner.connection, [scan.path for scan in self.scans]
        stamps = _stamps(paths)
        signatures = self._signatures(conventions)
        earlier = Origin.of_table(connection, schema, self.stored_name)
        lacking = earlier.positions_to_add(signatures) if earlier else None
        if lacking == []:
            self._tally(connection.execute(_TALLY.format(stored)).fetchall())
            return
        is_whole = False
        if lacking:
            # Should this be killed or refused, the next build must not trust the table.
            record_origin(connection, stored, None)
            is_whole = not self._store("insert into {}", stored, [self.scans[at] for at in lacking], conventions)
        is_surveyed = not is_whole and self._read_all(stored, conventions)
        if _stamps(paths) == stamps:
            record_origin(connection, stored, Origin(signatures, is_surveyed))

    def _signatures(self, conventions: Conventions) -> list[str]:
        """The SQL stands for the declaration, the settings and this release's rules at once."""
        readings = {
            layout: f"{layout} {self._stored_rows(self._rows(layout, conventions).select(layout.relation([])))}"
            for layout in {scan.layout for scan in self.scans}
        }
        return [signature(scan.path, readings[scan.layout]) for scan in self.scans]

    def _read_all(self, stored: str, conventions: Conventions) -> bool:
        """Tells whether it had to survey the conventions."""
        action = f"create or replace {'view' if self.is_in_place else 'table'} {{}} as"
        if not self._store(action, stored, self.scans, conventions, expects_plain=self.is_in_place):
            return False
        # Most files are plain, so only the others pay for a look at how they spell dates and numbers.
        conventions = self._surveyed(conventions)
        if self._store(action, stored, self.scans, conventions):
            self._refuse_unreadable_value(conventions)
        return True

    def _store(
        self, action: str, stored: str, scans: Sequence[Scan], conventions: Conventions, expects_plain: bool = False
    ) -> int:
        """Gives the number of rows with an unreadable value."""

        def statement() -> str:
            rows = self._stored_rows(self._typed(scans, conventions, expects_plain))
            return f"{action.format(stored)} {rows}; {_TALLY.format(stored)}"

        return self._tally(self._run(statement, scans))

    def _stored_rows(self, typed: str) -> str:
        names = ", ".join(quoted(column.name) for column in self.table.columns if self._varies(column))
        return f"select {names}, unreadable_column, time_kinds from ({typed}) where not is_no_row"

    def _tally(self, answer: list[tuple[Any, ...]]) -> int:
        ((self.row_count, unreadable, self.time_kinds),) = answer
        return int(unreadable)

    def _varies(self, column: Column) -> bool:
        """Storing a column takes as long as reading it, so those that are the same in every row are left to a view."""
        config = self.table.config
        is_in_a_file = any(column.name in found for found in self.found.values()) and not column.is_table_name
        is_filled = column.is_date_of or column.name in config.defaults or (column.name == REASON and config.ignore)
        return is_in_a_file or bool(is_filled)

    def _constant(self, column: Column) -> str:
        value = sql_text(self.table.name) if column.is_table_name else "null"
        return f"cast({value} as {column.type}) as {quoted(column.name)}"

    def _rows(self, layout: Layout, conventions: Conventions, expects_plain: bool = False) -> TypedRows:
        return TypedRows(self.table, layout, self.found[layout.names], conventions, expects_plain)

    def _typed(self, scans: Sequence[Scan], conventions: Conventions, expects_plain: bool = False) -> str:
        return " union all ".join(
            self._rows(layout, conventions, expects_plain).select(relation) for layout, relation in relations(scans)
        )

    def _run(self, statement: Callable[[], str], scans: Sequence[Scan] = ()) -> list[tuple[Any, ...]]:
        """`scans` are those that it reads, if not all."""
        select = self.select
        with select.in_view() if select else nullcontext():
            scans = [select.result, *self.files] if select else scans or self.files
            return self.scanner.run(scans, lambda: (select.views() if select else "") + statement())

    def _surveyed(self, given: Conventions) -> Conventions:
        values = [self._rows(layout, given).open_values(relation) for layout, relation in relations(self.scans)]
        if not any(values):
            return given
        (counts,) = self._run(lambda: count_evidence(" union all ".join(filter(None, values))))
        return Evidence(*counts).settle(given, describe(self.scans))

    def _refuse_unreadable_value(self, conventions: Conventions) -> NoReturn:
        for scan in self.scans:
            row, position, total = self._first_unreadable(scan, conventions)
            if total:
                column = self.table.columns[position]
                place = scan.name if self.select else scan.place_of(row)
                others = f" {total:,} rows have an unreadable value." if total > 1 else ""
                name = self.table.name_in_file(column)
                raise InputError(f"{place}: {name} {self._cause(column, conventions)}{others}")
        raise InputError(f"{describe(self.scans)} changed while it was read. Try again.")

    def _first_unreadable(self, scan: Scan, conventions: Conventions) -> tuple[Any, ...]:
        relation = scan.layout.relation([scan.path], numbered=not self.select)
        number = "0 as row_number," if self.select else "row_number,"
        rows = self._rows(scan.layout, conventions).select(
            f"(select {number} columns('^c') from {relation})", "row_number,"
        )
        return self._run(
            lambda: (
                f"""
                select min(row_number), min_by(unreadable_column, row_number), count(*)
                from ({rows}) where unreadable_column is not null and not is_no_row
            """
            )
        )[0]

    def _cause(self, column: Column, conventions: Conventions) -> str:
        order = conventions.date_order
        if column.type == "timestamp":
            return f"cannot be read as a time. Write it as 2011-03-14 14:05:00, or {order}, and not as a count of days."
        if column.type == "date":
            return f"cannot be read as a date with a four-digit year. Write it as 1951-03-14, or {order}."
        if column.type == "double":
            return f"cannot be read as a number with a decimal {conventions.decimal_mark}."
        if not column.allowed:
            return LOST_DIGITS
        advice = self.table.advice(f"Other spellings go in the setting {{}}.spellings.{column.name}.")
        if any(other.name == REASON for other in self.table.columns):
            advice += self.table.advice(f"Values to set aside go in {{}}.ignore.{column.name}.")
        return f"is not one of {', '.join(column.allowed)}.{advice}"


def _stamps(paths: Sequence[Path]) -> list[tuple[int, int] | None]:
    """They tell whether a file was written between its hashing and its reading."""
    return [(path.stat().st_ctime_ns, path.stat().st_mtime_ns) if path.exists() else None for path in paths]
