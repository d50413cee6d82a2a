"""Time ordermine against the plain self-join, and print a Markdown table. Run it alone on the machine."""

import os
import statistics
import subprocess
import sys
import tempfile
import time
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

import typer

from baseline import time_plain_self_join
from workload import PAPER_PATIENTS, write_workload


def measure(*arguments: str | Path) -> tuple[float, float]:
    """The seconds and peak gigabytes of one command, with its child processes."""
    started = time.perf_counter()
    command = [sys.executable, "-m", "ordermine", *map(str, arguments)]
    process = subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
    _, status, usage = os.wait4(process.pid, 0)
    if status:
        raise SystemExit(f"This failed: {' '.join(command)}")
    return time.perf_counter() - started, usage.ru_maxrss * 1024 / 1e9


def main(patients: int = PAPER_PATIENTS, seed: int = 1) -> None:
    with tempfile.TemporaryDirectory() as name:
        scratch = Path(name)
        workload, workspace = scratch / "workload", ("--workspace", scratch / "workspace")
        # In another process, or each command would inherit this one's peak memory.
        with ProcessPoolExecutor(1) as pool:
            pool.submit(write_workload, workload, patients, seed).result()
            baseline = pool.submit(time_plain_self_join, workload, scratch).result()
        print("| What | Seconds | Against the baseline | Peak GB |\n|---|---|---|---|")
        print(f"| Plain self-join, counting only | {baseline:.1f} | 1 | |", flush=True)

        seconds, peak = measure("build", "--source", "timeline", "--input", workload, *workspace)
        print(f"| `build` | {seconds:.1f} | {seconds / baseline:.2f} | {peak:.1f} |", flush=True)

        thirty_items = [f"lab_result:C{code}" for code in range(200) if 44 <= code * 37 % 100 < 80][:30]
        queries: dict[str, tuple[str | Path, ...]] = {
            "`--help`": ("--help",),
            "`search`": ("search", "C12", *workspace),
            "`recommend`, 1 item": ("recommend", thirty_items[0], *workspace),
            "`recommend`, 30 items": ("recommend", *thirty_items, *workspace),
        }
        for label, arguments in queries.items():
            print(f"| {label} | {statistics.median(measure(*arguments)[0] for _ in range(5)):.2f} | | |", flush=True)


if __name__ == "__main__":
    typer.run(main)
