"""Simulate a hospital, build it, run both papers' studies, and write the committee's report."""

import csv
import shutil
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path

from ordermine.core.database import query
from ordermine.core.errors import OrdermineError
from ordermine.core.rows import Rows
from ordermine.core.settings import WORKSPACE, Progress
from ordermine.core.workspace import Workspace
from ordermine.engines.building import build
from ordermine.engines.dbt_runner import load_manifest
from ordermine.engines.summary import BuildSummary
from ordermine.outputs.publishing import publish, report
from ordermine.ranking.order_sets import order_set
from ordermine.ranking.recommending import recommend
from ordermine.simulation import simulate
from ordermine.studies.comparison.guidelines import EXAMPLE, read_entries
from ordermine.studies.comparison.study import compare
from ordermine.studies.prediction.grids import decay_study, window_study
from ordermine.studies.results import load_matplotlib

PNEUMONIA = "admission_diagnosis:icd9/486"


@dataclass(frozen=True)
class Demo:
    summary: BuildSummary
    likely_orders: Rows
    typical_orders: Rows
    order_set: Rows
    report: Path


def demo(*, workspace: Path | str = WORKSPACE, progress: Progress | None = None) -> Demo:
    home = Workspace(workspace)
    hospital = home.folder / "simulated_hospital"
    if home.warehouse.exists():
        with home.read() as warehouse:
            built_from = query(warehouse, "from build_info")[0]["input_folder"]
        if Path(built_from or "").name != hospital.name:
            raise OrdermineError(f"{home.folder} holds a build of other data. Give the demo another --workspace.")
    home.create()
    # The studies need these two, and the first steps leave a core idle. One that fails is tried again by its study.
    with ThreadPoolExecutor(1) as meanwhile:
        meanwhile.submit(load_manifest, home)
        meanwhile.submit(load_matplotlib, home)
        if not hospital.exists():
            _simulate(home, hospital, progress)
        _write_example_guidelines(hospital / "guidelines.csv")
        summary = build("extract", hospital, workspace=workspace, progress=progress)
    window_study(workspace=workspace, progress=progress)
    decay_study(workspace=workspace, progress=progress)
    compare("attending-only", "teaching", guidelines=EXAMPLE, workspace=workspace, progress=progress)
    publish(workspace=workspace)
    return Demo(
        summary=summary,
        likely_orders=recommend(PNEUMONIA, workspace=workspace),
        typical_orders=recommend(PNEUMONIA, workspace=workspace, ranker="p-value"),
        order_set=order_set(PNEUMONIA, workspace=workspace),
        report=report(workspace=workspace),
    )


def _simulate(home: Workspace, hospital: Path, progress: Progress | None) -> None:
    if progress:
        progress("Simulating a hospital", 0)
    with home.scratch() as scratch:
        simulate(scratch / hospital.name)
        shutil.move(scratch / hospital.name, hospital)


def _write_example_guidelines(path: Path) -> None:
    entries = read_entries(EXAMPLE)
    with path.open("w", newline="", encoding="utf-8") as file:
        writer = csv.DictWriter(file, list(entries[0]))
        writer.writeheader()
        writer.writerows(entries)
