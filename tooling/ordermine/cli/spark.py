"""The command that starts a Spark server for trials."""

import signal
import sys
from typing import Annotated

import typer

from ordermine import defaults
from ordermine.cli.options import WorkspaceOption


def spark_server(
    workspace: WorkspaceOption = defaults.WORKSPACE,
    port: Annotated[int, typer.Option(help="Workers and their master take the next few.")] = defaults.SPARK_PORT,
    workers: Annotated[int, typer.Option(help="Run a standalone master with this many workers.")] = 0,
    memory_gb: Annotated[int, typer.Option(help="For the driver, and for each worker.")] = defaults.SPARK_MEMORY_GB,
) -> None:
    """Run a Spark Thrift server on 127.0.0.1 until interrupted.

    It has no password: any user of this machine can query it.

    Example: ordermine spark-server --workers 2
    """
    from ordermine.spark_server import HOST, spark_server

    signal.signal(signal.SIGTERM, lambda *_: sys.exit(0))
    with spark_server(workspace=workspace, port=port, workers=workers, memory_gb=memory_gb) as server:
        print(f"Listening on {HOST}:{port}, with no password. Build with: ordermine build --target spark", flush=True)
        server.wait()


COMMANDS = (spark_server,)
