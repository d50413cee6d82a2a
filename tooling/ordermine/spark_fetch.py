"""In dbt's process, after a build on Spark: write result tables as JSON lines, over dbt's own connection."""

import json
import re
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any

ROWS_AT_ONCE = 50_000
LEFT_ON_SPARK = ("ordermine__associations", "ordermine__set_aside_rows")


def fetch_results(nodes: Iterable[Any], request: Mapping[str, Any]) -> None:
    """Every public table but those left on Spark, and the requested models and source tables."""
    from dbt.adapters.factory import get_adapter_by_type

    adapter: Any = get_adapter_by_type("spark")  # type: ignore[no-untyped-call]
    home = adapter.config.credentials.schema
    queries = {
        ("main_ordermine_files", name): f"select * from {home}_ordermine_files.{name}" for name in request["sources"]
    }
    for node in nodes:
        if node.name == "ordermine__set_aside_rows":
            counts = (
                f"select input_name, source_table, reason, count(*) as row_count from {node.relation_name} group by all"
            )
            queries["main_work", "ordermine__set_aside_counts"] = counts
        if (
            node.resource_type == "model"
            and node.name not in LEFT_ON_SPARK
            and (node.schema == home or node.name in request["models"])
        ):
            queries["main" + node.schema.removeprefix(home), node.alias] = f"select * from {node.relation_name}"

    with adapter.connection_named("fetch"):
        for (schema, name), sql in queries.items():
            columns = {
                column: _duckdb_type(kind) for column, kind, _ in adapter.execute(f"describe {sql}", fetch=True)[1]
            }
            description = Path(request["folder"], f"{name}.json")
            description.write_text(json.dumps({"schema": schema, "name": name, "columns": columns}))
            options = "map('timestampFormat', 'yyyy-MM-dd HH:mm:ss.SSSSSS')"
            # dbt's own cursor can only return everything at once.
            cursor = adapter.connections.add_query(f"select to_json(struct(*), {options}) from ({sql})")[1]._cursor
            cursor.arraysize = ROWS_AT_ONCE
            with description.with_suffix(".rows").open("w", encoding="utf-8") as file:
                while rows := cursor.fetchmany(ROWS_AT_ONCE):
                    file.writelines(f"{line}\n" for (line,) in rows)


def _duckdb_type(kind: str) -> str:
    return re.sub(r"^array<(.*)>$", r"\1[]", kind).replace("void", "string")
