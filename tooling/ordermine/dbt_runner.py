"""Run the dbt project. It gets a process of its own, because dbt keeps global state and locks between runs."""

import json
import os
import re
import subprocess
import sys
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from ordermine.errors import OrdermineError
from ordermine.workspace import Workspace, copy_database

# Called with what is under way, and the share of dbt's steps that are done.
Progress = Callable[[str, float], None]

STAGES = {
    "input": "Preparing items",
    "items": "Preparing items",
    "counts": "Counting pairs",
    "evaluation": "Making cases",
    "marts": "Computing statistics",
}


@dataclass(frozen=True)
class Target:
    """An output of the dbt profile `ordermine`, in the project's own profiles.yml or in the user's."""

    name: str
    profiles_dir: Path | None = None


def project_folder() -> Path:
    package = Path(__file__).parent
    return package / "dbt_project" if (package / "dbt_project").is_dir() else package.parents[1]


def run_dbt(
    workspace: Workspace,
    database: Path,
    settings: Mapping[str, Any],
    selection: Sequence[str] = (),
    progress: Progress | None = None,
    target: Target | None = None,
    fetch: Mapping[str, Any] | None = None,
    start_from: Path | None = None,
) -> None:
    """Build and test the selected models in `database` or on `target`, or raise the first error.

    `start_from` is copied to `database` first, while dbt loads.
    """
    cache = workspace.folder / ".dbt"
    profiles = target.profiles_dir if target else None
    cache.mkdir(mode=0o700, exist_ok=True)
    arguments = [
        *("build", "--fail-fast", "--exclude-resource-type", "unit_test", *selection),
        *("--vars", json.dumps(settings, default=str, ensure_ascii=False)),
        *("--project-dir", str(project_folder()), "--profiles-dir", str(profiles or project_folder())),
        *(("--target", target.name) if target else ()),
        *("--target-path", str(cache), "--no-write-json", "--no-version-check"),
        # dbt's log would repeat DuckDB's errors, which can quote a row.
        *("--log-path", str(cache), "--log-level", "none", "--log-level-file", "none"),
    ]
    # A user's own profile may take its secrets from dbt's variables.
    environment = {name: value for name, value in os.environ.items() if profiles or not name.startswith("DBT_")}
    environment |= {"ORDERMINE_WAREHOUSE": str(database), "DO_NOT_TRACK": "1"}
    errors, activity, done = [], "", 0.0
    with subprocess.Popen(
        [sys.executable, "-m", "ordermine.dbt_process"],
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        cwd=database.parent,
        env=environment,
        text=True,
    ) as process:
        assert process.stdin and process.stdout
        if start_from:
            copy_database(start_from, database)
        print(json.dumps({"arguments": arguments, "fetch": fetch}), file=process.stdin, flush=True)
        last_words = ""
        for line in process.stdout:
            if not line.startswith('{"'):
                last_words = line.strip() or last_words
                continue
            event = json.loads(line)
            if "error" in event:
                errors.append(_users_message(event["error"], activity))
                continue
            if "node" in event:
                activity = STAGES.get(Path(event["node"]).parts[0], "")
                done = (event["index"] - 1) / event["total"]
            else:
                activity = event["message"]
            if progress and activity and not activity.startswith("Opening"):
                progress(activity, done)
        process.wait()
    if process.returncode:
        killed = "It was killed, perhaps for lack of memory: lower memory_gb." if process.returncode < 0 else last_words
        raise OrdermineError(errors[0] if errors else f"dbt stopped early. {killed}")


def _users_message(error: str, activity: str) -> str:
    if refusal := re.search(r"(?<!\w)ordermine: (.*?)(?: SQLSTATE.*)?$", error, re.MULTILINE):
        return refusal[1]
    # DuckDB's later lines can quote a row.
    lines = [line.strip() for line in error.splitlines() if line.strip()]
    cause = next((line for line in lines if not re.match(r"(Runtime|Database|Compilation) Error", line)), lines[0])
    if "Could not find adapter type" in error:
        cause = 'Spark is an extra. In the project\'s folder, run: pip install ".[spark]"'
    elif "state machine" in cause:
        cause = "the text is not valid CSV. Does it mix Windows and Unix line endings?"
    elif "Out of Memory" in cause:
        cause = "out of memory. Raise memory_gb, or lower threads."
    return f"{activity or 'dbt'}: {cause}"
