"""Options that several commands take."""

from enum import StrEnum
from pathlib import Path
from typing import Annotated

import typer


class Format(StrEnum):
    TABLE = "table"
    CSV = "csv"
    JSON = "json"


WorkspaceOption = Annotated[Path, typer.Option(metavar="DIR", help="The folder for everything that ordermine writes.")]
FormatOption = Annotated[Format, typer.Option("--format", case_sensitive=False, help="How to print the rows.")]
TopOption = Annotated[int, typer.Option(metavar="K", help="How many rows to give.")]
ModelOption = Annotated[str | None, typer.Option(metavar="NAME", help="An association model. [default: the first]")]
CategoryOption = Annotated[
    list[str] | None, typer.Option("--category", metavar="NAME", help="Only this category. May be repeated.")
]


def listed(values: list[str] | None) -> list[str]:
    """An option that may be repeated, or given once with commas."""
    return [part.strip() for value in values or [] for part in value.split(",") if part.strip()]
