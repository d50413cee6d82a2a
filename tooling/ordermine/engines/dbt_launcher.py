"""Importing dbt takes two seconds. So the process that has done it forks for each run, and then waits for the next."""

import atexit
import json
import os
import subprocess
import sys
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path

type Process = subprocess.Popen[str]
_waiting: list[Process] = []


def begin_run(environment: Mapping[str, str], folder: Path) -> Process:
    """A process that takes the requests of dbt_process.py."""
    try:
        process = _waiting.pop()
    except IndexError:
        process = subprocess.Popen(
            [sys.executable, "-P", "-m", "ordermine.engines.dbt_process"],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            env=environment,
            encoding="utf-8",
            errors="replace",
        )
    else:
        if process.poll() is not None:
            stop(process)
            return begin_run(environment, folder)
    send(process, {"environment": dict(environment), "folder": str(folder)})
    return process


def send(process: Process, message: object) -> None:
    """If the process has ended, its output says why."""
    with suppress(OSError):
        print(json.dumps(message), file=process.stdin, flush=True)


def end_run(process: Process) -> None:
    """For a run with no request under way. Once this returns, its database is free."""
    assert process.stdout
    send(process, None)
    if any(line.endswith('{"ended": true}\n') for line in process.stdout) and not _waiting:
        _waiting.append(process)
    else:
        stop(process)


def stop(process: Process) -> None:
    process.kill()
    # Its output closes only when the run that it forked has gone too.
    with suppress(OSError):
        process.communicate()


@atexit.register
def _stop_waiting() -> None:
    while _waiting:
        stop(_waiting.pop())


if sys.platform != "win32":
    os.register_at_fork(after_in_child=_waiting.clear)
