"""Build a workspace from a source."""

from pathlib import Path

from ordermine.config import Config
from ordermine.dbt_runner import Progress, Target, run_dbt
from ordermine.defaults import WORKSPACE
from ordermine.errors import OrdermineError
from ordermine.source_settings import source_settings
from ordermine.spark_build import build_on_spark
from ordermine.summary import BuildSummary, summarise
from ordermine.workspace import Workspace, replacing


def build(
    source: str | None = None,
    input: Path | str | None = None,
    *,
    workspace: Path | str = WORKSPACE,
    config: Config = None,
    full_refresh: bool = False,
    target: str | None = None,
    profiles_dir: Path | str | None = None,
    fetch_patient_rows: bool = False,
    progress: Progress | None = None,
) -> BuildSummary:
    """Turn the files in `input` into the workspace's warehouse. A build that fails leaves the last one in place.

    `config` is a YAML file or a mapping, and may itself give `source` and `input`. With `target`, a Spark output of
    the dbt profile, the build runs there; the studies then need `fetch_patient_rows`.
    """
    is_remote = target not in (None, "duckdb")
    if not is_remote and (profiles_dir or fetch_patient_rows):
        raise OrdermineError("--profiles-dir and --fetch-patient-rows are for a build with --target.")
    home = Workspace(workspace)
    with (
        source_settings(source, input, config) as settings,
        home.scratch() as scratch,
        replacing(home.warehouse, scratch, from_nothing=True) as draft,
    ):
        if target and is_remote:
            output = Target(target, Path(profiles_dir).absolute() if profiles_dir else None)
            options = {"full_refresh": full_refresh, "fetch_patient_rows": fetch_patient_rows}
            build_on_spark(home, draft, settings, output, progress=progress, **options)
        else:
            start_from = None if full_refresh else home.warehouse
            run_dbt(home, draft, settings, progress=progress, start_from=start_from)
    return summarise(home)
