"""Run the dbt project. It gets a process of its own, because dbt keeps global state and locks between runs."""

import json
import os
import re
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, Self

from ordermine.core.errors import InputError, OrdermineError, OutOfMemoryError, SettingError, system_error
from ordermine.core.settings import PROJECT, Progress
from ordermine.core.workspace import Workspace
from ordermine.engines.code_cache import kept_alone
from ordermine.engines.dbt_launcher import begin_run, end_run, send, stop
from ordermine.engines.manifest import Manifest
from ordermine.engines.parsed_projects import shaping_settings
from ordermine.engines.project_files import copy_project, parse_stamp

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

    name: str | None = None
    profiles_dir: Path | None = None


class Dbt:
    """dbt with these settings, on `database` or else on `target`. It loads while its caller does other work.

    Only if it `is_whole`, or on a target, does it know the models that the settings leave out.
    """

    def __init__(
        self,
        workspace: Workspace,
        database: Path,
        settings: Mapping[str, Any],
        progress: Progress | None = None,
        target: Target | None = None,
        is_whole: bool = False,
    ) -> None:
        self.database, self.settings, self.progress, self.target = database, settings, progress, target
        profiles = target and target.profiles_dir
        workspace.dbt_cache.mkdir(mode=0o700, exist_ok=True)
        project = workspace.dbt_cache / "project"
        self.options = [
            *("--project-dir", str(project), "--profiles-dir", str(profiles or PROJECT)),
            *(("--threads", "1") if str(settings.get("threads")) == "1" and not target else ()),
            *(("--target", target.name) if target and target.name else ()),
            *("--target-path", str(workspace.dbt_cache), "--no-write-json", "--no-version-check"),
            # dbt's log would repeat DuckDB's errors, which can quote a row.
            *("--log-path", str(workspace.dbt_cache), "--log-level", "none", "--log-level-file", "none"),
        ]
        # A user's own profile may take its secrets from dbt's variables, and its paths from the current folder.
        environment = {name: value for name, value in os.environ.items() if profiles or not name.startswith("DBT_")}
        environment |= {"ORDERMINE_WAREHOUSE": str(database), "DO_NOT_TRACK": "1", "PYTHONUTF8": "1"}
        self.process, self.is_busy = begin_run(environment, Path.cwd() if profiles else database.parent), False
        copy_project(project, None if is_whole or target else shaping_settings(settings))

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        (stop if self.is_busy else end_run)(self.process)

    def build(self, *selection: str) -> None:
        """Build and test the selected models, or raise the first error."""
        if not self.target:
            shaping = shaping_settings(self.settings)
            key = json.dumps([parse_stamp(), self.database.name, shaping], default=str)
            self._ask("parse", settings=shaping, kept_as=key)
        self._ask("build", "--fail-fast", "--exclude-resource-type", "unit_test", *selection)

    def parse(self) -> Manifest:
        outline = self._ask("parse")
        return Manifest(outline["engine"], outline["nodes"])

    def show(self, sql: str) -> list[list[str]]:
        return list(self._ask("show", "--inline", sql, "--limit", "-1", "--output", "json"))

    def _ask(self, *command: str, settings: Mapping[str, Any] | None = None, kept_as: str | None = None) -> Any:
        assert self.process.stdout
        variables = json.dumps(self.settings if settings is None else settings, default=str, ensure_ascii=False)
        self.is_busy = True
        send(self.process, {"arguments": [*command, "--vars", variables, *self.options], "kept_as": kept_as})
        done, last_words = 0.0, ""
        for line in self.process.stdout:
            if not line.startswith(('{"', "{}")):
                last_words = line.strip() or last_words
            elif "answer" in (event := json.loads(line)):
                self.is_busy = False
                return event["answer"]
            elif "error" in event:
                self.is_busy = False
                raise _typed_error(event["error"], _stage_of(event["node"]), self.database)
            elif event:
                activity = event.get("message") or _stage_of(event["node"])
                done = (event["index"] - 1) / event["total"] if "node" in event else done
                if self.progress and activity:
                    self.progress(activity, done)
        if self.process.wait() < 0:
            raise OutOfMemoryError("dbt was killed, perhaps for lack of memory. Lower memory_gb.")
        raise _typed_error(f"It stopped early. {last_words}", "", self.database)


def _stage_of(node_path: str) -> str:
    return STAGES.get(next(iter(Path(node_path).parts), ""), "")


def load_manifest(workspace: Workspace) -> Manifest:
    """That of the whole project with no settings. It is kept until the project changes, in the code cache too."""
    stamp, file = parse_stamp(), workspace.dbt_cache / "outline.json"
    with suppress(OSError, ValueError):
        if (kept := json.loads(file.read_bytes())).pop("stamp") == stamp:
            return Manifest(**kept)

    def parse() -> bytes:
        # The caller may hold no lock, and a build may be using the workspace's copy of the project.
        workspace.dbt_cache.mkdir(mode=0o700, exist_ok=True)
        with (
            TemporaryDirectory(dir=workspace.dbt_cache) as folder,
            Dbt(Workspace(folder), Path(folder) / "unused", {}, is_whole=True) as dbt,
        ):
            manifest = dbt.parse()
        file.write_text(json.dumps({"stamp": stamp, "engine": manifest.engine, "entries": manifest.entries}), "utf-8")
        return file.read_bytes()

    kept = json.loads(kept_alone("outline", stamp, parse, most=5))
    return Manifest(kept["engine"], kept["entries"])


def _typed_error(message: str, activity: str, database: Path) -> OrdermineError:
    if refusal := re.search(r"ordermine \((setting|input)\): (.*?)(?: SQLSTATE.*)?$", message, re.MULTILINE):
        return {"setting": SettingError, "input": InputError}[refusal[1]](refusal[2])
    if "Could not find adapter type" in message:
        return SettingError('Spark is an extra. In the project\'s folder, run: pip install ".[spark]"')
    # DuckDB's later lines can quote a row.
    lines = [line.strip() for line in message.splitlines() if line.strip()]
    cause = next((line for line in lines if not re.match(r"(Runtime|Database|Compilation) Error", line)), lines[0])
    return system_error(cause, database.parent) or OrdermineError(f"{activity or 'dbt'}: {cause}")
