"""The child process in which dbt runs. It takes one command a line on standard input, and answers in JSON lines."""

import gc
import json
import os
import sys
import threading
import time
from typing import Any

OUTLINED = ("model", "seed", "source", "exposure")
ONE_LINE_AT_A_TIME = threading.Lock()


def report(**event: Any) -> None:
    with ONE_LINE_AT_A_TIME:
        print(json.dumps(event) + "\n", end="", flush=True)


def exit_with_parent() -> None:
    """A killed command must not leave a writer behind. Waiting on standard input instead would hang on Windows."""
    try:
        while True:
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


def main() -> None:
    # Importing dbt makes no garbage to speak of.
    gc.disable()
    os.umask(0o077)
    threading.Thread(target=exit_with_parent, daemon=True).start()
    from dbt.cli.main import dbtRunner

    from ordermine.engines.dbt_shortcuts import drop_debug_events, take_shortcuts

    kept = take_shortcuts()
    drop_debug_events()
    gc.enable()
    runner = dbtRunner(callbacks=[relay])
    for arguments in map(json.loads, sys.stdin):
        outcome = runner.invoke(arguments)
        kept.save()
        results = getattr(outcome.result, "results", [])
        errors = [str(outcome.exception)] if outcome.exception else []
        errors += [result.message for result in results if result.status == "error"]
        errors += [f"The test {r.node.name} failed on {r.failures} rows." for r in results if r.status == "fail"]
        if not outcome.success:
            report(error=errors[0] if errors else "It stopped early.")
        elif arguments[0] == "parse":
            runner.manifest = outcome.result  # type: ignore[assignment]
            report(answer=outline(outcome.result))
        else:
            report(answer=[list(row) for row in results[0].agate_table] if arguments[0] == "show" else None)
    # Each statement was committed, and the parent checkpoints: tearing dbt down would only take time.
    os._exit(0)


if __name__ == "__main__":
    main()
