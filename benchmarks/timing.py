"""Time commands, and print the rows of a Markdown table."""

import os
import subprocess
import sys
import time
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path
from typing import Any

HEADER = "| What | Seconds | Ratio | Peak GB |\n|---|---|---|---|"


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


def print_row(what: str, seconds: float, peak: float = 0, against: tuple[float, str] | None = None) -> float:
    ratio = f"{seconds / against[0]:.2f} of {against[1]}" if against else ""
    print(
        f"| {what} | {seconds:.{1 if seconds >= 1 else 2}f} | {ratio} | {f'{peak:.1f}' if peak else ''} |", flush=True
    )
    return seconds
