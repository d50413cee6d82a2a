"""Commands that make what leaves the workspace."""

import json
from pathlib import Path
from typing import Annotated

import typer

import ordermine
from ordermine.cli.options import FormatOption, ModelOption, WorkspaceOption
from ordermine.cli.output import Format, show
from ordermine.core.rows import Rows
from ordermine.core.settings import WORKSPACE


def publish(
    workspace: WorkspaceOption = WORKSPACE,
    out: Annotated[Path | None, typer.Option(metavar="DIR", help="Where to. [default: WORKSPACE/published]")] = None,
    to: Annotated[
        str | None, typer.Option(metavar="ADDRESS", help="Also write the tables to this database's schema.")
    ] = None,
    output_format: FormatOption = Format.TABLE,
) -> None:
    """Write the aggregates for BI tools: a DuckDB file, Parquet and CSV.

    Example: ordermine publish --out /srv/dashboards
    """
    show(ordermine.publish(workspace=workspace, out=out, to=to), output_format)


def report(
    workspace: WorkspaceOption = WORKSPACE,
    out: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Where to. [default: WORKSPACE/published/report.html]")
    ] = None,
    model: ModelOption = None,
) -> None:
    """Write the committee's report, as one HTML file that works offline.

    Example: ordermine report --out review.html
    """
    print(ordermine.report(workspace=workspace, out=out, model=model))


def export(
    name: Annotated[str, typer.Argument(metavar="NAME", help="An order set's id or name, a diagnosis or a team.")],
    workspace: WorkspaceOption = WORKSPACE,
    out: Annotated[
        Path | None,
        typer.Option(metavar="FILE", help="A .json, .xlsx or .csv file. [default: FHIR on standard output]"),
    ] = None,
    model: ModelOption = None,
    include_open: Annotated[
        bool, typer.Option("--include-open", help="Also apply the suggestions that are not yet decided.")
    ] = False,
    local_system: Annotated[
        str | None, typer.Option(metavar="URI", help="The FHIR system of local codes. [default: urn:ordermine:item]")
    ] = None,
) -> None:
    """Write a learned or revised order set as a draft: a FHIR R4 Bundle, or a spreadsheet.

    Example: ordermine export admission_diagnosis:icd9/486 --out pneumonia.json
    """
    bundle = ordermine.export(
        name, workspace=workspace, out=out, model=model, include_open=include_open, local_system=local_system
    )
    print(out or json.dumps(bundle, indent=2))
    show(Rows([], notes=bundle["entry"][0]["resource"]["usage"].splitlines()))


def superset(
    workspace: WorkspaceOption = WORKSPACE,
    published: Annotated[
        Path | None, typer.Option(metavar="DIR", help="The folder that publish wrote. [default: WORKSPACE/published]")
    ] = None,
    database: Annotated[
        str | None, typer.Option(metavar="ADDRESS", help="The PostgreSQL schema of publish --to, for Superset to read.")
    ] = None,
    out: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Where to. [default: superset.zip in that folder]")
    ] = None,
    seen_as: Annotated[
        str | None, typer.Option(metavar="DIR", help="Without --database: that folder's path where Superset runs.")
    ] = None,
) -> None:
    """Write a Superset dashboard of the published tables, as a zip file to import.

    Example: ordermine superset --database "postgresql://superset@db.example.org/hospital?schema=order_sets"
    """
    print(ordermine.superset(workspace=workspace, published=published, database=database, out=out, seen_as=seen_as))
    if database is None:
        show(
            Rows(
                [], notes=["Superset refuses DuckDB files by default. If yours does, use publish --to and --database."]
            )
        )


COMMANDS = (publish, report, export, superset)
