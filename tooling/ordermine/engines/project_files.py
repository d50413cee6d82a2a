"""The dbt project's own files: their checksum, and the copy of them that a run reads."""

import hashlib
import shutil
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from ordermine.core.files import checksum
from ordermine.core.settings import PROJECT, RULES

FOLDERS = ("models", "macros", "seeds")


def copy_project(folder: Path, shaping: Mapping[str, Any] | None) -> None:
    """dbt takes as long to parse a disabled model as any other, so the copy lacks the bulk of those.

    `shaping` is from `shaping_settings`. Without it, every model is copied.
    """
    unused = ["_unit_tests.yml"]
    if shaping is not None:
        source = str(shaping.get("source")).strip().lower().replace("_", "-")
        unused += [name.replace("-", "_") for name in RULES["settings"]["source"]["of"] if name != source]
        unused += [name for name, key in {"evaluation": "study", "cohorts": "cohorts"}.items() if not shaping.get(key)]
    shutil.rmtree(folder, ignore_errors=True)
    for name in FOLDERS:
        shutil.copytree(
            PROJECT / name, folder / name, ignore=shutil.ignore_patterns(*unused), copy_function=shutil.copyfile
        )
    shutil.copyfile(PROJECT / "dbt_project.yml", folder / "dbt_project.yml")


def project_checksum() -> str:
    """Of the names and contents of the project's files, wherever the project is."""
    inside = sorted(path for name in FOLDERS for path in (PROJECT / name).rglob("*.*") if path.suffix != ".pyc")
    files = [PROJECT / "dbt_project.yml", PROJECT / "profiles.yml", *filter(Path.is_file, inside)]
    names = "\n".join(str(path.relative_to(PROJECT)) for path in files)
    return hashlib.sha256(names.encode(errors="surrogatepass")).hexdigest() + checksum(files)


def parse_stamp() -> str:
    """Changes with the project, and with the code that decides what is parsed and kept of it."""
    return project_checksum() + checksum(sorted(Path(__file__).parent.glob("*.py")))
