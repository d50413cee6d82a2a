"""The child process in which dbt runs: it takes arguments on standard input, and reports in JSON lines."""

import gc
import json
import os
import sys
import threading
from typing import Any


def report(**event: Any) -> None:
    # One write, so that threads cannot mix their lines.
    print(json.dumps(event) + "\n", end="", flush=True)


def exit_with_parent() -> None:
    """A killed command must not leave a writer behind."""
    os.read(sys.stdin.fileno(), 1)
    os._exit(1)


def relay(event: Any) -> None:
    if event.info.name == "JinjaLogInfo":
        report(message=event.data.msg)
    elif event.info.name == "LogStartLine":
        report(node=event.data.node_info.node_path, index=event.data.index, total=event.data.total)


def main() -> None:
    # dbt makes millions of objects that live as long as it does; collecting often costs a fifth of its time.
    gc.set_threshold(200_000, 50, 100)
    from dbt.cli.main import dbtRunner

    request = json.loads(sys.stdin.readline())
    threading.Thread(target=exit_with_parent, daemon=True).start()
    outcome = dbtRunner(callbacks=[relay]).invoke(request["arguments"])
    if outcome.exception:
        report(error=str(outcome.exception))
    results = getattr(outcome.result, "results", [])
    for result in results:
        if result.status == "fail":
            report(error=f"The test {result.node.name} failed on {result.failures} rows.")
        elif result.status == "error":
            report(error=result.message)
    if outcome.success and request["fetch"]:
        from ordermine.spark_fetch import fetch_results

        report(message="Fetching the results")
        fetch_results([result.node for result in results], request["fetch"])
    # Each statement was committed, and the parent checkpoints: tearing dbt down would only take time.
    os._exit(0 if outcome.success else 1)


if __name__ == "__main__":
    main()
