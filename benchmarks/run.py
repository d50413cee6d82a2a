"""Time ordermine against the plain self-join, and print a Markdown table. Run it alone on the machine."""

import json
import os
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from typing import Annotated
from unittest import mock

import typer

from baseline import time_plain_self_join
from ordermine.core.settings import PROJECT
from published_query import time_queries
from real_sources import COPIES, Demos, FullSize, time_sources
from timing import HEADER, apart, measure, print_row
from workload import PAPER_PATIENTS, write_all_but_the_last_day, write_workload

PAIR_COUNTING = ("ordermine__patient_versions", "ordermine__following_orders", "ordermine__pair_sums")
Arguments = tuple[str | Path, ...]


def bare_dbt_build(workload: Path, folder: Path) -> tuple[float, float]:
    """The seconds of a whole `dbt build`, and of its models that count pairs. One runs at a time."""
    folder.mkdir()
    settings = json.dumps({"source": "timeline", "input": str(workload)})
    command = [
        sys.executable,
        "-m",
        "dbt.cli.main",
        "build",
        *("--threads", "1"),
        "--vars",
        settings,
        "--target-path",
        folder,
        "--log-path",
        folder,
    ]
    environment = os.environ | {"ORDERMINE_WAREHOUSE": str(folder / "warehouse.duckdb")}
    started = time.perf_counter()
    subprocess.run(list(map(str, command)), cwd=PROJECT, env=environment, capture_output=True, check=True)
    seconds = time.perf_counter() - started
    results = json.loads((folder / "run_results.json").read_text())["results"]
    shutil.rmtree(folder)
    return seconds, sum(row["execution_time"] for row in results if row["unique_id"].split(".")[-1] in PAIR_COUNTING)


def main(
    patients: int = PAPER_PATIENTS,
    seed: int = 1,
    tenfold: Annotated[bool, typer.Option(help="Also build ten times the patients, on 40 GB of disk.")] = False,
    demos: Demos = None,
    full_size: FullSize = False,
) -> None:
    with tempfile.TemporaryDirectory() as name:
        scratch = Path(name)
        workload, workspace = scratch / "workload", ("--workspace", scratch / "workspace")
        apart(write_workload, workload, patients, seed)
        baseline = apart(time_plain_self_join, workload, scratch)

        def row(
            what: str, seconds: float, peak: float = 0, against: tuple[float, str] | None = (baseline, "the baseline")
        ) -> float:
            return print_row(what, seconds, peak, against)

        def build(source: str, folder: Path) -> tuple[float, float]:
            return measure("build", "--source", source, "--input", folder, *workspace)

        def clear() -> None:
            shutil.rmtree(scratch / "workspace")

        print(HEADER)
        row("The baseline", baseline, against=None)
        full = row("`build`", *build("timeline", workload)), "`build`"
        clear()
        whole, counting = bare_dbt_build(workload, scratch / "dbt")
        row("`dbt build --threads 1`", whole)
        row("Its pair counting alone", counting)

        nightly = scratch / "nightly"
        apart(write_all_but_the_last_day, workload, nightly)
        build("timeline", nightly)
        shutil.copytree(workload, nightly, dirs_exist_ok=True)
        row("`build` of one more day", *build("timeline", nightly), against=full)

        items = [f"lab_result:C{code}" for code in range(200) if 44 <= code * 37 % 100 < 80][:30]
        learned: Arguments = ("recommend", *items, "--ranker", "learned", *workspace)
        quick: dict[str, Arguments] = {
            "`--help`": ("--help",),
            "`search`": ("search", "C12", *workspace),
            "`recommend`, 1 item": ("recommend", items[0], *workspace),
            "`recommend`, 30 items": ("recommend", *items, *workspace),
        }
        for what, arguments in quick.items():
            row(what, statistics.median(measure(*arguments)[0] for _ in range(5)), against=None)
        row("The first `recommend --ranker learned`, which fits it", *measure(*learned), against=None)
        row("Later ones, 30 items", statistics.median(measure(*learned)[0] for _ in range(5)), against=None)
        for command in ("window-study", "decay-study", "tune"):
            row(f"`{command}`", *measure(command, *workspace))
        for command in ("evaluate", "publish", "report"):
            row(f"`{command}`", *measure(command, *workspace), against=None)
        queries = apart(time_queries, scratch / "workspace" / "published" / "ordermine.duckdb")
        row(f"SQL on the published file, 30 items: the slowest of {len(queries)}", max(queries), against=None)
        row("`check`", *measure("check", "--source", "timeline", "--input", workload, *workspace), against=None)
        clear()

        row("`demo`", *measure("demo", *workspace), against=None)
        clear()
        small = {"the sample": ("extract", PROJECT / "sample")}
        small |= {"the MIMIC-IV demo": ("mimic-iv", demos / "mimic-iv")} if demos else {}
        for what, source in small.items():
            for when in ("with an empty code cache", "again, in a new workspace"):
                with mock.patch.dict(os.environ, ORDERMINE_CACHE=str(scratch / f"cache of {what}")):
                    row(f"`build` of {what}, {when}", *build(*source), against=None)
                clear()
        if tenfold:
            apart(write_workload, scratch / "tenfold", 10 * patients, seed)
            row("`build` of ten times the patients", *build("timeline", scratch / "tenfold"), against=full)
    time_sources(demos, full_size, list(COPIES))


if __name__ == "__main__":
    typer.run(main)
