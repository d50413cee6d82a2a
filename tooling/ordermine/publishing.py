"""Write the tables that may leave the workspace, as a DuckDB file, Parquet and CSV."""

import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import yaml

from ordermine.dbt_runner import project_folder
from ordermine.defaults import WORKSPACE
from ordermine.errors import OrdermineError
from ordermine.learning.publishing import WEIGHT_TABLES, add_weights
from ordermine.rows import Rows
from ordermine.workspace import Connection, Workspace, query, sql_text

DATABASE = "ordermine.duckdb"
OLDEST_CLIENT = "v1.4.0"
# A query of several items reads only the row groups that hold them.
ROW_GROUP_SIZE = 8192

# Each published table of the warehouse, and the order of its rows. All must be under the small-cell rule already.
TABLES = {
    "recommendations": "model_name, query_item, ppv_rank",
    "query_items": "item_id",
    "pair_rates": "query_id, order_id",
    "learned_order_sets": "model_name, subject_item, order_rank",
    "order_set_usage": "order_set_id, order_item",
    "order_set_review": "order_set_id, decision, order_item",
    "guideline_gaps": "diagnosis_item, finding, order_item",
    "order_trends": "subject_item, order_item, period_start",
    "drift_alerts": "period_start, diagnosis_item, order_item",
}

# It names no database, so the file works under any name.
RECOMMEND = """
create macro recommend(items, model := null) as table
with known as (
    select item_id from query_items
    where list_contains(items, item) and coalesce(model_name = model, model_position = 1)
),
scored as (
    select
        order_id,
        round(sum(coalesce(ppv, ppv_at_least)) / (select count(*) from known), 12) as score,
        count(ppv_at_least) > 0 as has_small_cell
    from pair_rates
    where query_id in (select item_id from known)
    group by order_id
)
select row_number() over (order by score desc, item) as rank, item as order_item, score, description, has_small_cell
from scored
inner join query_items on order_id = item_id
where not list_contains(items, item)
order by rank
"""


def published_folder(workspace: Workspace) -> Path:
    return workspace.folder / "published"


@contextmanager
def read_marts(workspace: Workspace) -> Iterator[Connection]:
    with workspace.read() as warehouse:
        present = {row["name"] for row in query(warehouse, "show tables")}
        if absent := [table for table in TABLES if table not in present]:
            raise OrdermineError(f"{workspace.warehouse} has no table {absent[0]}. Run ordermine build again.")
        yield warehouse


def publish(*, workspace: Path | str = WORKSPACE, out: Path | str | None = None) -> Rows:
    """Publish to `out`, or to the workspace's `published` folder. A reader keeps the file that it has open."""
    home = Workspace(workspace)
    folder = Path(out).expanduser().absolute() if out else published_folder(home)
    written = Rows(["table", "rows"], notes=[f"Wrote {folder / DATABASE}, with parquet/ and csv/ beside it."])
    with read_marts(home) as warehouse, home.scratch() as scratch, _drafts_for(folder) as drafts:
        warehouse.execute(f"set temp_directory = {sql_text(scratch)}")
        options = f"read_write, storage_version '{OLDEST_CLIENT}', row_group_size {ROW_GROUP_SIZE}"
        warehouse.execute(f"attach {sql_text(drafts / DATABASE)} as published ({options})")
        descriptions = _descriptions()
        for table, order in TABLES.items():
            warehouse.execute(f"create table published.{table} as from {table} order by {order}")
            _describe(warehouse, table, descriptions[f"ordermine__{table}"])
        with warehouse.cursor() as published:
            published.execute(f"use published; {RECOMMEND}")
        written.notes.extend(add_weights(home, scratch, warehouse, "published"))
        for table in (*TABLES, *WEIGHT_TABLES):
            _write_files(warehouse, table, drafts)
            written.extend(query(warehouse, f'select ? as "table", count(*) as rows from published.{table}', [table]))
        warehouse.execute("checkpoint published; detach published")
    return written


@contextmanager
def _drafts_for(folder: Path) -> Iterator[Path]:
    """Files are swapped in only once all are written. They wait in the folder, as a rename cannot cross disks."""
    drafts = folder / ".drafts"
    shutil.rmtree(drafts, ignore_errors=True)
    try:
        for kind in ("parquet", "csv"):
            (drafts / kind).mkdir(parents=True)
            (folder / kind).mkdir(exist_ok=True)
        yield drafts
        for draft in [*drafts.glob("*/*"), drafts / DATABASE]:
            if draft.name == DATABASE:
                # A client that opened the old file for writing may have left a log, which is not the new file's.
                (folder / f"{DATABASE}.wal").unlink(missing_ok=True)
            draft.replace(folder / draft.relative_to(drafts))
    finally:
        shutil.rmtree(drafts, ignore_errors=True)


def write_text(path: Path, text: str) -> None:
    """Replace a file in one step."""
    if path.is_dir():
        raise OrdermineError(f"{path} is a folder. Give the name of a file.")
    path.parent.mkdir(parents=True, exist_ok=True)
    draft = path.with_name(f".{path.name}.draft")
    try:
        draft.write_text(text, encoding="utf-8")
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)


def _descriptions() -> dict[str, Any]:
    files = [file for name in ("marts", "committee") for file in (project_folder() / "models" / name).glob("*.yml")]
    documents = [yaml.safe_load(file.read_text("utf-8")) for file in files]
    return {model["name"]: model for document in documents for model in document.get("models", [])}


def _describe(warehouse: Connection, table: str, model: dict[str, Any]) -> None:
    warehouse.execute(f"comment on table published.{table} is {sql_text(model['description'].strip())}")
    for column in model["columns"]:
        warehouse.execute(
            f'comment on column published.{table}."{column["name"]}" is {sql_text(column["description"])}'
        )


def _write_files(warehouse: Connection, table: str, folder: Path) -> None:
    warehouse.execute(
        f"copy published.{table} to {sql_text(folder / 'parquet' / f'{table}.parquet')} (compression zstd)"
    )
    # A spreadsheet would run such text as a formula.
    cells = [
        rf"""regexp_replace("{name}", '^\s*[=+@-]', '''\0') as "{name}" """ if kind == "VARCHAR" else f'"{name}"'
        for name, kind, *_ in warehouse.execute(f"describe published.{table}").fetchall()
    ]
    target = sql_text(folder / "csv" / f"{table}.csv")
    warehouse.execute(f"copy (select {', '.join(cells)} from published.{table}) to {target}")
