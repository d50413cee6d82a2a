"""Small helpers for writing sources and reading results."""

import csv
import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

import duckdb
import pytest

ROOT = Path(__file__).parents[2]
DBT = Path(sys.executable).with_name("dbt")
DATA = ROOT.parent / "shared" / "data"
CASES = DATA.parent / "cases"
needs_cases = pytest.mark.skipif(not CASES.is_dir(), reason="the worked cases are not beside the checkout")
needs_public_data = pytest.mark.skipif(not DATA.is_dir(), reason="the public data sets are not beside the checkout")
# Settings that switch on every optional model, for the sample.
EVERY_MODEL = {
    "study": {"moments": "auto", "case_patients": "all"},
    "cohorts": [{"name": name, "item": f"demographic:sex/{name}"} for name in ("male", "female")],
    "matching": {
        "treated": "male",
        "control": "female",
        "covariates": ["age"],
        "diagnoses": ["admission_diagnosis:icd9/486"],
    },
    "association_models": [{"name": "matched", "cohort": "male/matched"}],
}
# The commit that released each earlier format of the warehouse.
RELEASES = {1: "bd128cc"}
TIMELINE_COLUMNS = ("patient_id", "item_time", "category", "code")


def write_csv(path, header, rows, **dialect):
    path.parent.mkdir(parents=True, exist_ok=True)
    with path.open("w", newline="", encoding="utf-8") as file:
        csv.writer(file, **dialect).writerows([header.split(",") if isinstance(header, str) else header, *rows])
    return path


def write_timeline(folder, instances):
    """Instances are (patient, time, item)."""
    rows = [(patient, time, *item.split(":", 1)) for patient, time, item in instances]
    write_csv(folder / "timeline.csv", TIMELINE_COLUMNS, rows)
    return folder


def sql(workspace, query, *parameters, database="warehouse.duckdb"):
    with duckdb.connect(Path(workspace) / database, read_only=True) as connection:
        result = connection.execute(query, parameters)
        names = [column[0] for column in result.description]
        return [dict(zip(names, row, strict=True)) for row in result.fetchall()]


def instances_of(workspace):
    """Every used instance, as (patient, time as text, item)."""
    rows = sql(
        workspace,
        """
        select patient_id, item_time::varchar as item_time, item
        from main_work.ordermine__instances
        join main_work.ordermine__patients using (patient_key)
        join main_work.ordermine__item_catalog using (item_key)
        """,
    )
    return {tuple(row.values()) for row in rows}


def run(*arguments, **options):
    command = [sys.executable, "-m", "ordermine", *map(str, arguments)]
    return subprocess.run(command, capture_output=True, text=True, check=False, **options)


def run_json(*arguments):
    finished = run(*arguments, "--format", "json")
    assert finished.returncode == 0, finished.stderr
    return json.loads(finished.stdout)


def copy_project(folder):
    made = shutil.ignore_patterns(".*", "__pycache__", "target", "logs", "workspace", "*.duckdb*")
    shutil.copytree(ROOT, folder, ignore=made)
    return folder


def call(*command, **options):
    finished = subprocess.run(list(map(str, command)), capture_output=True, text=True, check=False, **options)
    assert finished.returncode == 0, finished.stdout[-3000:] + finished.stderr[-3000:]
    return finished.stdout


def dbt(folder, *arguments, project=ROOT, profiles=ROOT, settings=None, succeeds=True):
    """Run dbt alone, with its warehouse, logs and artifacts in `folder`. Gives what it printed."""
    folder.mkdir(parents=True, exist_ok=True)
    paths = ("--project-dir", project, "--profiles-dir", profiles, "--target-path", folder / "target")
    command = [DBT, *arguments, *paths, "--log-path", folder / "logs", "--vars", json.dumps(settings or {})]
    finished = subprocess.run(list(map(str, command)), cwd=folder, capture_output=True, text=True, check=False)
    assert (finished.returncode == 0) == succeeds, finished.stdout[-3000:] + finished.stderr[-3000:]
    return finished.stdout


def released_command(commit, folder):
    """A function that runs that commit's command line in `folder`."""
    call("git", "archive", "--output", folder / "code.tar", commit, cwd=ROOT)
    shutil.unpack_archive(folder / "code.tar", folder / "code")
    environment = os.environ | {"PYTHONPATH": str(folder / "code" / "tooling")}
    return lambda *arguments: call(sys.executable, "-m", "ordermine", *arguments, cwd=folder, env=environment)


def commit_everything(folder):
    author = ["-c", "user.name=test", "-c", "user.email=test@example.org"]
    for command in (["init", "--initial-branch", "main"], ["add", "."], [*author, "commit", "-m", "test"]):
        call("git", *command, cwd=folder)
    return folder
