"""The command line: thin wrappers over the API, which they import only when they run."""

import gc
import os
import sys

import typer

from ordermine.cli import building, comparing, publishing, querying, spark, starting, studying
from ordermine.core.errors import OrdermineError, system_error

app = typer.Typer(
    help="Learn clinical order sets from a hospital's own records. Start with: ordermine demo",
    no_args_is_help=True,
    add_completion=False,
    rich_markup_mode=None,
    # Typer's tracebacks can print variables, and so patient data.
    pretty_exceptions_enable=False,
)
for command in (
    *building.COMMANDS,
    *starting.COMMANDS,
    *querying.COMMANDS,
    *studying.COMMANDS,
    *comparing.COMMANDS,
    *publishing.COMMANDS,
    *spark.COMMANDS,
):
    app.command()(command)


def main() -> None:
    # Starting BLAS's threads takes longer than a query does.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    # Imports make many objects and little garbage, so the usual collections only slow a short command.
    gc.set_threshold(200_000)
    # Windows would write a pipe or a file in its own code page, which lacks most of the world's letters.
    sys.stdout.reconfigure(encoding="utf-8")  # type: ignore[union-attr]
    try:
        app(prog_name="ordermine")
    except OrdermineError as error:
        sys.exit(f"Error: {error}")
    except OSError as error:
        place = error.filename or "the folder"
        sys.exit(f"Error: {system_error(error, place) or f'{place}: {error.strerror}.'}")
    finally:
        # Spares the exit a search of every module for garbage.
        gc.freeze()
