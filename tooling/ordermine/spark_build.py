"""Build on Spark, and bring the results into the workspace, where the other commands read them."""

import json
import shutil
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from ordermine.dbt_runner import Progress, Target, run_dbt
from ordermine.workspace import Workspace, open_database, query

# Working tables that commands read. None says anything about a patient.
AGGREGATES = (
    "source_files",
    "build_settings",
    "item_codes",
    "item_catalog",
    "order_set_items",
    "model_items",
    "pair_counts",
    "kind_ingredients",
    "review_span",
)
# What the studies start from.
PATIENT_ROWS = (
    *("patients", "encounters", "instances", "patient_items", "order_set_uses", "source_span", "visits"),
    *("input_patients", "input_encounters", "input_encounter_attributes", "input_vital_signs", "input_diagnoses"),
    *("input_team_assignments", "diagnosis_ancestors"),
)


def build_on_spark(
    home: Workspace,
    draft: Path,
    settings: Mapping[str, Any],
    target: Target,
    *,
    full_refresh: bool,
    fetch_patient_rows: bool,
    progress: Progress | None,
) -> None:
    remote = dict(settings)
    if settings.get("input"):
        remote["typed_files"] = str(_type_files(home, draft.with_name("files.duckdb"), settings, progress))
    fetched = draft.with_name("fetched")
    fetched.mkdir()
    models = [f"ordermine__{name}" for name in AGGREGATES + PATIENT_ROWS * fetch_patient_rows]
    fetch = {"folder": str(fetched), "models": models, "sources": ["zip_incomes", "cohort_lists"] * fetch_patient_rows}
    run_dbt(home, draft, remote, ["--full-refresh"] * full_refresh, progress, target, fetch)
    _load(fetched, draft)
    # Making the largest table again from its counts is quicker than fetching it.
    run_dbt(home, draft, settings, ["--select", "ordermine__associations"], progress)
    with open_database(draft, read_only=False) as warehouse:
        warehouse.execute("create table main_work.ordermine__finished as select true as is_finished")


def _type_files(home: Workspace, database: Path, settings: Mapping[str, Any], progress: Progress | None) -> Path:
    """Read the files as a DuckDB build does, and leave them as Parquet that Spark's executors can read."""
    run_dbt(home, database, settings, ["--select", "ordermine__source_files"], progress)
    folder = home.spark / "typed_files"
    shutil.rmtree(folder, ignore_errors=True)
    home.spark.mkdir(mode=0o700, exist_ok=True)
    folder.mkdir()
    with open_database(database) as files:
        files.execute("set timezone = 'UTC'")
        tables = query(files, "from information_schema.tables where table_schema = 'main_ordermine_files'")
        names = [row["table_name"] for row in tables if not row["table_name"].endswith("__rows")]
        relations = {name: f'main_ordermine_files."{name}"' for name in names}
        for name, relation in (relations | {"ledger": "main_work.ordermine__source_files"}).items():
            # Spark takes a Parquet time for an instant only if it is marked as UTC.
            columns = ", ".join(
                f'"{column["column_name"]}"'
                + f'::timestamptz as "{column["column_name"]}"' * (column["column_type"] == "TIMESTAMP")
                for column in query(files, f"describe {relation}")
            )
            files.sql(f"select {columns} from {relation}").write_parquet(str(folder / f"{name}.parquet"))
    return folder


def _load(folder: Path, database: Path) -> None:
    with open_database(database, read_only=False) as warehouse:
        for description in sorted(folder.glob("*.json")):
            table = json.loads(description.read_text())
            warehouse.execute(f"create schema if not exists {table['schema']}")
            warehouse.execute(
                f"create table {table['schema']}.{table['name']} as "
                "from read_json(?, format = 'newline_delimited', columns = ?, hive_partitioning = false)",
                [str(description.with_suffix(".rows")), table["columns"]],
            )
        warehouse.execute("""
            create view set_aside_rows as
            select input_name, source_table, reason from main_work.ordermine__set_aside_counts, range(row_count)
        """)
