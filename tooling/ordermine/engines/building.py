"""Build a workspace from a source."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any

from ordermine.core.database import copy_database, open_database, replacing
from ordermine.core.errors import SettingError
from ordermine.core.settings import WORKSPACE, Progress
from ordermine.core.workspace import Workspace
from ordermine.engines.checking import FINDINGS
from ordermine.engines.dbt_runner import Dbt, Target
from ordermine.engines.inputs import LocalInput, local_input
from ordermine.engines.memory import copy_baseline, remember_settings, remembered_settings
from ordermine.engines.other_targets import build_on_target
from ordermine.engines.summary import BuildSummary, summarise
from ordermine.engines.unchanged import Basis
from ordermine.reading.config import Config, Input, source_settings


def build(
    source: str | None = None,
    input: Input = None,
    *,
    workspace: Path | str = WORKSPACE,
    config: Config = None,
    full_refresh: bool = False,
    accept_changes: bool = False,
    target: str | None = None,
    profiles_dir: Path | str | None = None,
    fetch_patient_rows: bool = False,
    progress: Progress | None = None,
) -> BuildSummary:
    """Turn `input` into the workspace's warehouse. A build that fails leaves the last one in place.

    `input` is a folder, a database's address, or a mapping of table names to pandas, Polars or Arrow tables.
    `config` is a YAML file or a mapping, and may itself give `source` and `input`. Without one, the workspace keeps
    the settings of its last build. `accept_changes` lets this one build through the gate. With `target`, another output
    of the dbt profile, the build runs there; the studies then need `fetch_patient_rows`. If nothing has changed since
    the last build, that one stands, unless `full_refresh` is given.
    """
    is_elsewhere = bool(profiles_dir) or target not in (None, "duckdb")
    if fetch_patient_rows and not is_elsewhere:
        raise SettingError("--fetch-patient-rows is for a build with --target.")
    home = Workspace(workspace)
    kept = remembered_settings(home, source) if config is None else {}
    target_output = Target(target, Path(profiles_dir).absolute() if profiles_dir else None) if is_elsewhere else None
    with source_settings(source, input, kept or config) as settings, home.scratch() as scratch:
        given = _for_this_build(settings, accept_changes)
        basis = None if is_elsewhere else Basis(home, given)
        same = basis.same_build(progress) if basis and not full_refresh else None
        labels: Mapping[str, str] | None = None
        if not same:
            with (
                local_input(home, given, progress) as local,
                replacing(home.warehouse, scratch, from_nothing=True) as draft,
            ):
                if target_output:
                    options = {"full_refresh": full_refresh, "fetch_patient_rows": fetch_patient_rows}
                    build_on_target(home, draft, local.settings, target_output, progress=local.progress, **options)
                else:
                    _build_here(home, draft, local, full_refresh)
                if local.origin:
                    labels = local.labels
                    with open_database(draft, read_only=False) as warehouse:
                        warehouse.execute("update build_info set input_folder = ?", [local.origin])
            if basis:
                basis.record(scratch)
        remember_settings(home, settings, scratch)
    summary = summarise(home)
    if same:
        summary.files.notes.append(f"Nothing has changed since build {same}, so it stands. --full-refresh builds anew.")
    if kept:
        summary.files.notes.append(
            f"Kept this workspace's settings: {', '.join(sorted(kept))}. Give --config to replace them."
        )
    if labels is not None:
        summary.files.columns.insert(1, "read_from")
        for row in summary.files:
            row["read_from"] = labels.get(row["input"])
    return summary


def _build_here(home: Workspace, draft: Path, local: LocalInput, full_refresh: bool) -> None:
    with Dbt(home, draft, local.settings, local.progress) as dbt:
        if full_refresh:
            copy_baseline(home, draft)
        else:
            copy_database(home.warehouse, draft)
        dbt.build("--exclude", FINDINGS)


def _for_this_build(settings: dict[str, Any], accept_changes: bool) -> dict[str, Any]:
    if "accept_changes" in settings:
        raise SettingError("accept_changes in the settings would open the gate every night. Give --accept-changes.")
    return settings | {"accept_changes": True} if accept_changes else settings
