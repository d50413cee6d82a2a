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


def time_small_inputs(demos: Path | None) -> None:
    inputs = {"the sample": ("extract", PROJECT / "sample", 4)}
    inputs |= {"the MIMIC-IV demo": ("mimic-iv", demos / "mimic-iv", 6)} if demos else {}
    for what, (source, folder, goal) in inputs.items():
        with tempfile.TemporaryDirectory() as scratch, mock.patch.dict(os.environ, ORDERMINE_CACHE=f"{scratch}/cache"):
            for when in ("with an empty code cache", "again, in a new workspace"):
                options = ("--source", source, "--input", folder, "--workspace", Path(scratch, when))
                print_row(f"`build` of {what}, {when}", *measure("build", *options), goal=goal)
    with tempfile.TemporaryDirectory() as scratch:
        print_row("`demo`", *measure("demo", "--workspace", scratch), goal=30)


def time_short_commands(workspace: Arguments) -> None:
    def median(*arguments: str | Path) -> float:
        return statistics.median(measure(*arguments)[0] for _ in range(5))

    items = [f"lab_result:C{code}" for code in range(200) if 44 <= code * 37 % 100 < 80][:30]
    print_row("`--help`", median("--help"))
    print_row("`search`", median("search", "C12", *workspace))
    print_row("`recommend`, 1 item", median("recommend", items[0], *workspace))
    print_row("`recommend`, 30 items", median("recommend", *items, *workspace))
    learned: Arguments = ("recommend", *items, "--ranker", "learned", *workspace)
    print_row("The first `recommend --ranker learned`, which fits it", *measure(*learned))
    print_row("Later ones, 30 items", median(*learned))
    for command in ("publish", "report"):
        print_row(f"`{command}`", *measure(command, *workspace))
    queries = apart(time_queries, Path(workspace[1], "published", "ordermine.duckdb"))
    print_row(f"SQL on the published file, 30 items: the slowest of {len(queries)}", max(queries))


def time_workload(scratch: Path, patients: int, seed: int, tenfold: bool) -> None:
    workload, workspace = scratch / "workload", ("--workspace", scratch / "workspace")

    def build(folder: Path) -> tuple[float, float]:
        return measure("build", "--source", "timeline", "--input", folder, *workspace)

    apart(write_workload, workload, patients, seed)
    baseline = print_row("The baseline", apart(time_plain_self_join, workload, scratch)), "the baseline"
    full = print_row("`build`", *build(workload), against=baseline, goal=0.4), "`build`"
    shutil.rmtree(scratch / "workspace")
    whole, counting = bare_dbt_build(workload, scratch / "dbt")
    print_row("`dbt build --threads 1`", whole, against=baseline)
    print_row("Its pair counting alone", counting, against=baseline, goal=0.143)

    nightly = scratch / "nightly"
    apart(write_all_but_the_last_day, workload, nightly)
    build(nightly)
    shutil.copytree(workload, nightly, dirs_exist_ok=True)
    print_row("`build` of one more day", *build(nightly), against=full, goal=0.2)
    print_row("`tune`", *measure("tune", *workspace), against=baseline, goal=0.6)
    time_short_commands(workspace)
    for command in ("window-study", "decay-study", "evaluate"):
        print_row(f"`{command}`", *measure(command, *workspace), against=baseline)
    print_row("`check`", *measure("check", "--source", "timeline", "--input", workload, *workspace))
    if tenfold:
        shutil.rmtree(scratch / "workspace")
        apart(write_workload, scratch / "tenfold", 10 * patients, seed)
        print_row("`build` of ten times the patients", *build(scratch / "tenfold"), against=full)


def main(
    patients: int = PAPER_PATIENTS,
    seed: int = 1,
    tenfold: Annotated[bool, typer.Option(help="Also build ten times the patients, on 40 GB of disk.")] = False,
    demos: Demos = None,
    full_size: FullSize = False,
) -> None:
    print(HEADER)
    time_small_inputs(demos)
    time_sources(demos, full_size, list(COPIES))
    with tempfile.TemporaryDirectory() as scratch:
        time_workload(Path(scratch), patients, seed, tenfold)


if __name__ == "__main__":
    typer.run(main)
