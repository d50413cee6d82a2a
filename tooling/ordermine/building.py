"""Build a workspace from a source."""

from pathlib import Path

from ordermine.config import Config
from ordermine.dbt_runner import Progress, run_dbt
from ordermine.defaults import WORKSPACE
from ordermine.source_settings import source_settings
from ordermine.summary import BuildSummary, summarise
from ordermine.workspace import Workspace, replacing


def build(
    source: str | None = None,
    input: Path | str | None = None,
    *,
    workspace: Path | str = WORKSPACE,
    config: Config = None,
    full_refresh: bool = False,
    progress: Progress | None = None,
) -> BuildSummary:
    """Turn the files in `input` into the workspace's warehouse. A build that fails leaves the last one in place.

    `config` is a YAML file or a mapping, and may itself give `source` and `input`.
    """
    home = Workspace(workspace)
    with (
        source_settings(source, input, config) as settings,
        home.scratch() as scratch,
        replacing(home.warehouse, scratch, from_nothing=full_refresh) as draft,
    ):
        run_dbt(home, draft, settings, progress=progress)
    return summarise(home)
