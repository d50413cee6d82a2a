"""Typed rows stay from build to build. Their table's comment says what they were made of, and so goes when they do."""

import hashlib
import json
from collections import Counter
from collections.abc import Collection, Sequence
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Self

import duckdb

from ordermine.core.database import Connection, quoted, sql_text
from ordermine.core.errors import InputError
from ordermine.core.files import checksum

# The schema comes as dbt spells it, with quotes and perhaps a catalog.
_IN_SCHEMA = """lower(replace($schema, '"', '')) in (lower(schema_name), lower(database_name || '.' || schema_name))"""


def signature(path: Path, reading: str) -> str:
    """A hash of a file's content and of how it is read. Sizes and dates can stay the same when the content does not."""
    try:
        content = checksum([path])
    except OSError as error:
        raise InputError(f"{path}: {error.strerror}.") from None
    return hashlib.sha256(json.dumps([duckdb.__version__, reading, content]).encode()).hexdigest()


@dataclass(frozen=True)
class Origin:
    """The files behind a table. If their conventions had to be surveyed, another file could change how all are read."""

    signatures: Sequence[str]
    is_surveyed: bool = False

    @classmethod
    def of_table(cls, connection: Connection, schema: str, name: str) -> Self | None:
        comments = connection.execute(
            f"select comment from duckdb_tables() where {_IN_SCHEMA} and table_name = $name",
            {"schema": schema, "name": name},
        ).fetchall()
        try:
            return cls(**json.loads(comments[0][0]))
        except IndexError, TypeError, ValueError:
            return None

    def positions_to_add(self, signatures: Sequence[str]) -> list[int] | None:
        """Which of these files the table lacks, or None if adding those would not give what reading them all does."""
        unmatched, lacking = Counter(self.signatures), []
        for position, signature in enumerate(signatures):
            if unmatched[signature]:
                unmatched[signature] -= 1
            else:
                lacking.append(position)
        return None if unmatched.total() or (lacking and self.is_surveyed) else lacking


def record_origin(connection: Connection, table: str, origin: Origin | None) -> None:
    connection.execute(f"comment on table {table} is {sql_text(json.dumps(asdict(origin))) if origin else 'null'}")


def drop_all_but(connection: Connection, schema: str, tables: Collection[str]) -> None:
    relations = connection.execute(
        f"""
        select 'view', view_name from duckdb_views() where {_IN_SCHEMA} and not internal
        union all
        select 'table', table_name from duckdb_tables() where {_IN_SCHEMA}
        """,
        {"schema": schema},
    ).fetchall()
    for kind, name in relations:
        if kind == "view" or name not in tables:
            connection.execute(f"drop {kind} {schema}.{quoted(name)}")
