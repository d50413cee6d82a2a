"""Time commands, and print the rows of a Markdown table."""

import os
import subprocess
import sys
import time
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path
from typing import Any

HEADER = "| What | Seconds | Ratio | Goal | Peak GB |\n|---|---|---|---|---|"


def apart(function: Callable[..., Any], *arguments: Any) -> Any:
    """Call in another process, or each later command would inherit this one's peak memory."""
    with ProcessPoolExecutor(1) as pool:
        return pool.submit(function, *arguments).result()


def measure(*arguments: str | Path) -> tuple[float, float]:
    """The seconds and peak gigabytes of one command, with its child processes."""
    started = time.perf_counter()
    command = [sys.executable, "-m", "ordermine", *map(str, arguments)]
    process = subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
    _, status, usage = os.wait4(process.pid, 0)
    if status:
        raise SystemExit(f"This failed: {' '.join(command)}")
    return time.perf_counter() - started, usage.ru_maxrss * 1024 / 1e9


def print_row(
    what: str, seconds: float, peak: float = 0, against: tuple[float, str] | None = None, goal: float | None = None
) -> float:
    """`goal` is the most that the ratio should be, or without `against` the seconds."""
    figure = seconds / against[0] if against else seconds
    ratio = f"{figure:.2f} of {against[1]}" if against else ""
    verdict = f"{goal:g}{'' if against else ' s'}, {'met' if figure <= goal else 'missed'}" if goal else ""
    cells = [what, f"{seconds:.{1 if seconds >= 1 else 2}f}", ratio, verdict, f"{peak:.1f}" if peak else ""]
    print(f"| {' | '.join(cells)} |", flush=True)
    return seconds
