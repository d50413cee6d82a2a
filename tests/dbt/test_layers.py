"""dbt's folders depend one way, and Python reads only what has a contract. import-linter checks Python's own layers."""

import json
import re

import pytest

from support import EVERY_MODEL, ROOT, dbt

LAYERS = ["staging", "input", "items", "cohorts", "counts", "comparison", "evaluation", "marts", "quality", "published"]
# The loader makes the sources' tables, so everything comes after it.
LOADER = "ordermine__source_files"


@pytest.fixture(scope="module")
def manifest(tmp_path_factory):
    folder = tmp_path_factory.mktemp("layers")
    dbt(folder, "parse", settings=EVERY_MODEL)
    return json.loads((folder / "target" / "manifest.json").read_text())


@pytest.fixture(scope="module")
def models(manifest):
    nodes = [*(node for alike in manifest["disabled"].values() for node in alike), *manifest["nodes"].values()]
    return {node["name"]: node for node in nodes if node["resource_type"] == "model"}


def backward_refs(models):
    layer = {name: -1 if name.startswith(LOADER) else LAYERS.index(node["fqn"][1]) for name, node in models.items()}
    return [
        (name, ref["name"])
        for name, node in models.items()
        for ref in node["refs"]
        if layer.get(ref["name"], -1) > layer[name]
    ]


def test_no_model_refs_a_later_folder(models):
    assert len(models) == len([*(ROOT / "models").rglob("*.sql"), *(ROOT / "models").rglob("*.py")])
    assert backward_refs(models) == []
    wrong = models["ordermine__patients"] | {"refs": [{"name": "ordermine__items"}]}
    assert backward_refs(models | {"ordermine__patients": wrong}) == [("ordermine__patients", "ordermine__items")]


def test_only_staging_reads_a_sources_own_tables(models):
    readers = {name for name, node in models.items() for source, _ in node["sources"] if source != "reference"}
    assert {models[name]["fqn"][1] for name in readers} == {"staging", "input"}


def test_python_reads_only_contracted_models(models):
    # The upgrades name the tables of earlier formats.
    files = [file for file in (ROOT / "tooling").rglob("*.py") if file.name != "upgrades.py"]
    source = "\n".join(file.read_text("utf-8") for file in files)
    read = set(re.findall(r"(?:from|join)\s+(?:main_\w+\.)?(ordermine__\w+)", source)) - {"ordermine__finished"}
    assert len(read) > 20
    assert [name for name in read if not models[name]["config"]["contract"]["enforced"]] == []


def test_every_public_model_has_a_contract(models):
    public = [node for node in models.values() if node["schema"] in ("main", "main_input")]
    stored = [node for node in public if node["config"]["materialized"] != "ephemeral"]
    assert len(stored) > 25
    assert [node["name"] for node in stored if not node["config"]["contract"]["enforced"]] == []


def test_each_layer_tests_its_grain(manifest):
    tests = [node for node in manifest["nodes"].values() if node["resource_type"] == "test"]
    tested = {node["fqn"][1] for node in tests if node["test_metadata"]["name"].endswith("grain")}
    assert tested == set(LAYERS) - {"staging"}


def test_what_is_fetched_from_spark_names_no_patient(models):
    fetched = [node for node in models.values() if "aggregate" in node["config"]["tags"] and node["columns"]]
    assert len(fetched) > 25
    assert not [node["name"] for node in fetched if {"patient_id", "patient_key", "encounter_id"} & {*node["columns"]}]
