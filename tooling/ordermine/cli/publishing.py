"""Commands that make what leaves the workspace."""

from pathlib import Path
from typing import Annotated

import typer

import ordermine
from ordermine import defaults
from ordermine.cli.options import Format, FormatOption, WorkspaceOption
from ordermine.cli.output import show


def publish(
    workspace: WorkspaceOption = defaults.WORKSPACE,
    out: Annotated[Path | None, typer.Option(metavar="DIR", help="Where to. [default: WORKSPACE/published]")] = None,
    output_format: FormatOption = Format.TABLE,
) -> None:
    """Write the aggregates for BI tools: a DuckDB file, Parquet and CSV.

    Example: ordermine publish --out /srv/dashboards
    """
    show(ordermine.publish(workspace=workspace, out=out), output_format)


COMMANDS = (publish,)
