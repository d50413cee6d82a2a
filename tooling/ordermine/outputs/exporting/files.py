"""Know an export again."""

import csv
import json
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from python_calamine import CalamineError, CalamineWorkbook

from ordermine.outputs.exporting.drafts import CAUTION
from ordermine.outputs.exporting.spreadsheets import ABOUT, BUILD


def earlier_exports(folder: Path, build: str) -> Iterator[Path]:
    """What `export` wrote there from another build, perhaps under looser settings."""
    readers = {".json": _read_fhir, ".csv": _read_csv, ".xlsx": _read_xlsx}
    for path in sorted(folder.glob("*.*")):
        # Any other file is the user's own.
        with suppress(OSError, ValueError, TypeError, LookupError, AttributeError, csv.Error, CalamineError):
            words, its_build = readers[path.suffix.lower()](path)
            if words.endswith(CAUTION) and its_build != build:
                yield path


def _read_fhir(path: Path) -> tuple[str, str]:
    resource = json.loads(path.read_bytes())
    # Earlier releases wrote the PlanDefinition alone.
    plan = resource["entry"][0]["resource"] if "entry" in resource else resource
    return plan["description"], plan.get("version")


def _read_csv(path: Path) -> tuple[str, str]:
    with path.open(encoding="utf-8-sig", newline="") as file:
        first = next(csv.DictReader(file), {})
    return first[ABOUT], first[BUILD]


def _read_xlsx(path: Path) -> tuple[str, str]:
    with CalamineWorkbook.from_path(path) as book:
        rows = book.get_sheet_by_name(ABOUT, load_merged_cells=False).to_python()
    *_, words, build = (str(row[0]) for row in rows)
    return words, build.removeprefix(f"{BUILD} ")
