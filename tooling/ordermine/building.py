"""Build a workspace from a source."""

from pathlib import Path

from ordermine.config import Config, read_config
from ordermine.dbt_runner import Progress, run_dbt
from ordermine.defaults import WORKSPACE
from ordermine.errors import OrdermineError
from ordermine.summary import BuildSummary, summarise
from ordermine.workspace import Workspace, replacing

# How the dbt project begins a message about a setting, whose file it cannot know.
SETTING_FAULT = "In "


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
    settings = read_config(config)
    settings |= read_config({key: value for key, value in {"source": source, "input": input}.items() if value})
    for key in ("source", "input"):
        if not settings.get(key):
            raise OrdermineError(f"Give --{key}, or set {key} in the config file.")
    if not Path(str(settings["input"])).is_dir():
        raise OrdermineError(f"The input {settings['input']} is not a folder.")

    home = Workspace(workspace)
    with home.scratch() as scratch, replacing(home.warehouse, scratch, from_nothing=full_refresh) as draft:
        try:
            run_dbt(home, draft, settings, progress=progress)
        except OrdermineError as error:
            if isinstance(config, Path | str) and str(error).startswith(SETTING_FAULT):
                raise OrdermineError(f"{config}: {error}") from None
            raise
    return summarise(home)
