"""The child process in which dbt runs. It reads and writes JSON lines.

A run is a line with its environment and folder, then a line for each request, and then null.
"""

import gc
import json
import os
import signal
import sys
import threading
import time
from collections.abc import Iterator
from importlib import import_module
from io import FileIO
from itertools import takewhile
from typing import Any, NoReturn

from ordermine.engines.parsed_projects import parsed_project

# None of these starts a thread, which a fork would lose.
ALWAYS_NEEDED = ("dbt.cli.main", "dbt.task.build", "dbt.adapters.sql")
OUTLINED = ("model", "seed", "source", "exposure")
ONE_LINE_AT_A_TIME = threading.Lock()


def report(**event: Any) -> None:
    with ONE_LINE_AT_A_TIME:
        print(json.dumps(event) + "\n", end="", flush=True)


def exit_with_parent() -> None:
    """A killed command must not leave a writer behind. Waiting on standard input instead would hang on Windows."""
    parent = os.getppid()
    try:
        while os.getppid() == parent:
            time.sleep(0.05)
            report()
    finally:
        os._exit(1)


def relay(event: Any) -> None:
    if event.info.name == "JinjaLogInfo":
        report(message=event.data.msg)
    elif event.info.name == "LogStartLine":
        report(node=event.data.node_info.node_path, index=event.data.index, total=event.data.total)


def outline(manifest: Any) -> dict[str, Any]:
    """The models, seeds, sources and exposures, disabled ones too, as manifest.json has them."""
    enabled = [*manifest.nodes.values(), *manifest.sources.values(), *manifest.exposures.values()]
    nodes = [*enabled, *(node for alike in manifest.disabled.values() for node in alike)]
    return {
        "engine": manifest.metadata.adapter_type,
        # A seed's root_path is the one mention of the workspace.
        "nodes": [node.to_dict() | {"root_path": None} for node in nodes if node.resource_type in OUTLINED],
    }


class FailedError(Exception):
    """A command failed. This is its first error, and the path of the node that had it."""

    def __init__(self, message: str, path: str = "") -> None:
        super().__init__(message)
        self.path = path


def invoke(runner: Any, arguments: list[str]) -> Any:
    outcome = runner.invoke(arguments)
    if outcome.success:
        return outcome.result
    if outcome.exception:
        raise FailedError(str(outcome.exception))
    # Results are in the order of their ending, so a model that was cancelled comes after the cause.
    for result in getattr(outcome.result, "results", []):
        if result.status == "error":
            raise FailedError(result.message, result.node.path)
        if result.status == "fail":
            raise FailedError(f"The test {result.node.name} failed on {result.failures} rows.")
    raise FailedError("It stopped early.")


def answer(runner: Any, arguments: list[str], kept_as: str | None = None) -> Any:
    """What is parsed serves the later commands. With `kept_as`, it serves later runs too."""
    if kept_as:
        runner.manifest = None
        runner.manifest = parsed_project(kept_as, lambda: invoke(runner, arguments))
        return None
    result = invoke(runner, arguments)
    if arguments[0] == "parse":
        runner.manifest = result
        return outline(result)
    return [list(row) for row in result.results[0].agate_table] if arguments[0] == "show" else None


def run(messages: Iterator[Any], environment: dict[str, str], folder: str) -> NoReturn:
    threading.Thread(target=exit_with_parent, daemon=True).start()
    os.chdir(folder)
    os.environ.clear()
    os.environ.update(environment)
    if sys.platform != "win32":
        time.tzset()
    from dbt.cli.main import dbtRunner

    from ordermine.engines.dbt_shortcuts import drop_debug_events, take_shortcuts

    kept = take_shortcuts()
    drop_debug_events()
    gc.enable()
    runner = dbtRunner(callbacks=[relay])
    for request in takewhile(bool, messages):
        try:
            event = {"answer": answer(runner, **request)}
        except FailedError as error:
            event = {"error": str(error), "node": error.path}
        kept.save()
        report(**event)
    # Each statement was committed, and checkpointed: tearing dbt down would only take time.
    os._exit(0)


def main() -> None:
    # Importing dbt makes no garbage to speak of.
    gc.disable()
    os.umask(0o077)
    for name in ALWAYS_NEEDED:
        import_module(name)
    # Unbuffered, so that a run's requests are left for that run to read.
    messages = map(json.loads, FileIO(0))
    for setting in messages:
        if sys.platform == "win32" or not (child := os.fork()):
            run(messages, **setting)
        if ending := os.waitstatus_to_exitcode(os.waitpid(child, 0)[1]):
            if ending < 0:
                os.kill(os.getpid(), signal.SIGKILL)
            break
        report(ended=True)
    os._exit(0)


if __name__ == "__main__":
    main()
