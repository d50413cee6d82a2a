"""Parsing takes a quarter of a small build. Its result depends on few settings, so it is kept in the code cache."""

import pickle
from collections.abc import Callable, Mapping
from typing import Any

from ordermine.core.settings import PROJECT
from ordermine.engines.code_cache import kept_alone


def shaping_settings(settings: Mapping[str, Any]) -> dict[str, Any]:
    """Those that decide which models and tests there are, and what each refs."""
    names = ["source", "tables", "cohorts", "matching", *["association_models"] * bool(settings.get("cohorts"))]
    shaping = {name: settings[name] for name in names if name in settings}
    if settings.get("input"):
        shaping["input"] = "any"
    if isinstance(study := settings.get("study"), Mapping) and study:
        shaping["study"] = {"moments": study.get("moments", "auto")}
    return shaping


def parsed_project(key: str, parse: Callable[[], Any]) -> Any:
    """dbt's own manifest, without any mention of the workspace in which it was parsed."""

    def pickled() -> bytes:
        manifest = parse()
        manifest.files = {}
        for node in manifest.nodes.values():
            if node.resource_type == "seed":
                node.root_path = str(PROJECT)
        manifest.build_flat_graph()
        return pickle.dumps(manifest)

    return pickle.loads(kept_alone("parsed", f"{PROJECT} {key}", pickled, most=50))
