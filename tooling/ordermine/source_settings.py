"""The settings of a command that reads a source."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from ordermine.config import Config, read_config
from ordermine.errors import OrdermineError

# How the dbt project begins a message about a setting, whose file it cannot know.
SETTING_FAULT = "In "


@contextmanager
def source_settings(source: str | None, input: Path | str | None, config: Config) -> Iterator[dict[str, Any]]:
    """The config's settings under the two arguments. The block's fault in a setting gets the file's name."""
    settings = read_config(config)
    settings |= read_config({key: value for key, value in {"source": source, "input": input}.items() if value})
    for key in ("source",) if settings.get("tables") else ("source", "input"):
        if not settings.get(key):
            raise OrdermineError(f"Give --{key}, or set {key} in the config file.")
    if settings.get("input") and not Path(str(settings["input"])).is_dir():
        raise OrdermineError(f"The input {settings['input']} is not a folder.")
    try:
        yield settings
    except OrdermineError as error:
        if isinstance(config, Path | str) and str(error).startswith(SETTING_FAULT):
            raise OrdermineError(f"{config}: {error}") from None
        raise
