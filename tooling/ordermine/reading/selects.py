"""The setting files.NAME.select: a query over the folder's own files, each of which is a table of its name."""

import json
import re
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path
from typing import Any

import duckdb

from ordermine.core.database import Connection, quoted
from ordermine.core.errors import InputError, SettingError
from ordermine.reading import spellings
from ordermine.reading.declarations import Declared, FileSettings
from ordermine.reading.folders import Folder, table_name
from ordermine.reading.headers import header_key
from ordermine.reading.scans import Layout, Scan, Scanner, describe, refuse_in_sql, relations
from ordermine.reading.typed_rows import is_no_row

_VIEW = "temp.ordermine__selected"
# Any other could read from outside the folder.
_TABLE_FUNCTIONS = ("unnest", "range", "generate_series")
# Columns that are joined on, so that 11.0 must be 11. Epic's category numbers end in _C.
_KEYS = re.compile(r"(?!.*(ac|flu|lip|o)id$).*(id|key|csn|mrn|[_ ](c|sk))", re.I)


class Select:
    """A checked query, with its files opened."""

    def __init__(self, scanner: Scanner, table: Declared, folder: Folder) -> None:
        assert table.config.select
        self.connection, self.sql, self.name = scanner.connection, table.config.select, f"files.{table.name}.select"
        wanted = {header_key(word) for word in re.findall(r'(?<=")[^"]+(?=")|\w+', self.sql)}
        raw = replace(table, columns=(), delimiter=None, config=FileSettings(quotes=table.config.quotes))
        self.parts = {
            name: [scanner.open(raw, file, wanted) for file in folder.files_named(name)]
            for name in self._tables_read(folder)
        }
        self.files = [scan for scans in self.parts.values() for scan in scans]
        with self.in_view():
            try:
                self.connection.execute(self.views())
                columns = self.connection.execute(f"describe {_VIEW}").fetchall()
            except duckdb.Error as error:
                # No row has been read yet, so the message can quote none.
                raise SettingError(f"{self.name}: {' '.join(str(error).partition('LINE ')[0].split())}") from None
        names, types = (tuple(column[part] for column in columns) for part in (0, 1))
        self.result = Scan(table, self.name, Path(self.name), Layout(names, types, view=_VIEW))

    def views(self) -> str:
        """Statements that make the result's view, over the files as they are now to be read."""
        views = [f"create or replace temp view {quoted(name)} as {_rows(scans)};" for name, scans in self.parts.items()]
        return f"{' '.join(views)} create or replace temp view {_VIEW} as {self.sql}\n;"

    @contextmanager
    def in_view(self) -> Iterator[None]:
        """The block may make the views. An unknown function must not make DuckDB download an extension."""
        setting = "autoinstall_known_extensions"
        ((installs,),) = self.connection.execute(f"select current_setting('{setting}')").fetchall()
        self.connection.execute(f"set {setting} = false")
        try:
            yield
        finally:
            drops = [f"drop view if exists {view};" for view in (_VIEW, *(f"temp.{quoted(n)}" for n in self.parts))]
            self.connection.execute(f"{' '.join(drops)} set {setting} = {installs}")

    def _tables_read(self, folder: Folder) -> list[str]:
        nodes = list(_nodes(_parse(self.connection, self.sql, self.name)))
        ctes = {cte["key"].lower() for node in nodes for cte in node.get("cte_map", {}).get("map", ())}
        known = {table_name(place.name).lower(): table_name(place.name) for place in folder.data_places}
        names = []
        for node in nodes:
            if node.get("type") == "BASE_TABLE":
                name = ".".join(filter(None, (node["catalog_name"], node["schema_name"], node["table_name"])))
                if name.lower() in known and name == node["table_name"]:
                    names.append(known[name.lower()])
                elif name.lower() not in ctes or not name.isidentifier():
                    raise InputError(f"{self.name} reads {name}, but {folder.path} has no file of that name.")
            elif node.get("type") == "SHOW_REF" or (
                node.get("type") == "TABLE_FUNCTION" and node["function"]["function_name"] not in _TABLE_FUNCTIONS
            ):
                raise SettingError(
                    f"{self.name} may read only the folder's files, each by its name without the ending."
                )
        return list(dict.fromkeys(names))


def _parse(connection: Connection, sql: str, place: str) -> Any:
    parsed = json.loads(connection.execute("select json_serialize_sql(?)", [sql]).fetchall()[0][0])
    if parsed["error"] and parsed["error_type"] == "parser":
        raise SettingError(f"{place}: {parsed['error_message']}.")
    if parsed["error"] or len(parsed["statements"]) != 1:
        raise SettingError(f"{place} must be a single SELECT.")
    # A WITH clause can hold an INSERT, an UPDATE or a DELETE.
    for node in _nodes(parsed):
        if re.match("(INSERT|UPDATE|DELETE|MERGE|COPY).*_NODE", str(node.get("type"))):
            raise SettingError(f"{place} must be a single SELECT.")
    return parsed


def _nodes(tree: Any) -> Iterator[dict[str, Any]]:
    if isinstance(tree, dict):
        yield tree
    if isinstance(tree, dict | list):
        for branch in tree.values() if isinstance(tree, dict) else tree:
            yield from _nodes(branch)


def _rows(scans: Sequence[Scan]) -> str:
    """A table's files under their own column names. Text is tidied, and stays text."""
    selects = []
    for layout, relation in relations(scans):
        named = {position: name.strip() for position, name in enumerate(layout.names) if name.strip()}
        tidied = [f"{_tidied(layout, position)} as c{position}" for position in named]
        columns = [f"{_joinable(layout, at, describe(scans))} as {quoted(name)}" for at, name in named.items()]
        selects.append(f"""
            select {", ".join(columns)}
            from (select {", ".join(tidied)} from {relation} where not {is_no_row(layout, list(named))})
        """)
    return " union all by name ".join(selects)


def _tidied(layout: Layout, position: int) -> str:
    if layout.types[position] != "VARCHAR":
        return f"c{position}"
    words = spellings.MISSING_TEXT if layout.text else ()
    is_na_missing = layout.text and not layout.text.quotes_all_text and _is_key_or_time(layout.names[position])
    return spellings.tidy_text(f"c{position}", (*words, "NA") if is_na_missing else words)


def _is_key_or_time(name: str) -> bool:
    return bool(_KEYS.fullmatch(name.strip()) or re.search("date|time|dttm", name, re.I))


def _joinable(layout: Layout, position: int, place: str) -> str:
    cell, name = f"c{position}", layout.names[position].strip()
    if layout.types[position] != "VARCHAR" or not _KEYS.fullmatch(name):
        return cell
    lost = refuse_in_sql(f"{place}: {name} {spellings.LOST_DIGITS}")
    return f"coalesce({spellings.whole_id(cell)}, case when {spellings.has_lost_digits(cell)} then {lost} end)"
