"""Simulate a hospital, build it, and ask it about pneumonia."""

import shutil
from dataclasses import dataclass
from pathlib import Path

from ordermine.building import build
from ordermine.dbt_runner import Progress
from ordermine.defaults import WORKSPACE
from ordermine.errors import OrdermineError
from ordermine.recommending import recommend
from ordermine.rows import Rows
from ordermine.simulation import simulate
from ordermine.summary import BuildSummary
from ordermine.workspace import Workspace, query

PNEUMONIA = "admission_diagnosis:icd9/486"


@dataclass(frozen=True)
class Demo:
    summary: BuildSummary
    likely_orders: Rows
    typical_orders: Rows


def demo(*, workspace: Path | str = WORKSPACE, progress: Progress | None = None) -> Demo:
    home = Workspace(workspace)
    hospital = home.folder / "simulated_hospital"
    if home.warehouse.exists():
        with home.read() as warehouse:
            built_from = query(warehouse, "from build_info")[0]["input_folder"]
        if Path(built_from or "").name != hospital.name:
            raise OrdermineError(f"{home.folder} holds a build of other data. Give the demo another --workspace.")
    if not hospital.exists():
        if progress:
            progress("Simulating a hospital", 0)
        with home.scratch() as scratch:
            simulate(scratch / hospital.name)
            shutil.move(scratch / hospital.name, hospital)
    return Demo(
        summary=build("extract", hospital, workspace=workspace, progress=progress),
        likely_orders=recommend(PNEUMONIA, workspace=workspace),
        typical_orders=recommend(PNEUMONIA, workspace=workspace, ranker="p-value"),
    )
