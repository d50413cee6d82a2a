"""The project as its users get it: a bare dbt build, the docs, and the installed package."""

import json
import os
import shutil
import sys
import zipfile

import pytest

from ordermine.cli import app
from ordermine.core.settings import RULES
from support import DBT, ROOT, call, commit_everything, copy_project, run, sql, write_timeline


@pytest.fixture(scope="module")
def clone(tmp_path_factory):
    folder = copy_project(tmp_path_factory.mktemp("project") / "clone")
    call(DBT, "build", cwd=folder)
    return folder


def test_a_bare_dbt_build_runs_its_unit_tests_and_recommends(clone):
    results = json.loads((clone / "target" / "run_results.json").read_text())["results"]
    assert sum(result["unique_id"].startswith("unit_test") and result["status"] == "pass" for result in results) >= 4
    assert sql(clone, "from recommendations where query_item = 'admission_diagnosis:icd9/486'")
    assert "lab:BCX" in run("recommend", "admission_diagnosis:icd9/486", "--workspace", clone).stdout


def test_every_model_and_every_public_column_is_described(clone):
    nodes = json.loads((clone / "target" / "manifest.json").read_text())["nodes"].values()
    for node in nodes:
        if node["resource_type"] == "model" and node["fqn"][1] != "staging":
            assert node["description"], node["name"]
            if node["schema"] in ("main", "main_input") and node["config"]["materialized"] != "ephemeral":
                stored = [row["column_name"] for row in sql(clone, f"describe {node['relation_name']}")]
                assert [name for name, column in node["columns"].items() if column["description"]] == stored


def test_the_worked_questions_run(clone):
    call(DBT, "compile", "--select", "path:analysis", "--no-write-json", cwd=clone)
    questions = list((clone / "target" / "compiled" / "ordermine" / "analysis").glob("*.sql"))
    assert len(questions) == len(list((ROOT / "analysis").glob("*.sql")))
    answers = {question.stem: sql(clone, question.read_text()) for question in questions}
    assert answers["orders_for_a_diagnosis"][0]["ppv_rank"] == 1


def test_every_command_and_setting_is_documented():
    docs = "".join(page.read_text() for page in (ROOT / "docs").glob("*.md"))
    for command in app.registered_commands:
        assert f"ordermine {command.callback.__name__.replace('_', '-')}" in docs
        assert "Example: ordermine" in command.callback.__doc__
    for key in (
        key
        for group in ("settings", "association_model", "cohort", "matching", "study", "committee", "file")
        for key in RULES[group]
    ):
        assert f"`{key}`" in docs


@pytest.mark.slow
def test_a_bare_dbt_build_takes_a_users_data_through_vars(tmp_path):
    write_timeline(tmp_path / "in", [("A", "2011-01-01", "lab:a"), ("A", "2011-01-01", "lab:b")])
    folder = copy_project(tmp_path / "clone")
    settings = (
        "{source: timeline, input: ../in, min_item_instances: 1, association_models: [{name: a, end: 2012-01-01}]}"
    )
    call(DBT, "build", "--vars", settings, cwd=folder)
    assert [row["model_name"] for row in sql(folder, "from associations")] == ["a", "a"]


@pytest.mark.slow
@pytest.mark.parametrize("way", ["wheel", "git"])
def test_an_installed_package_builds_publishes_and_reports(tmp_path, way):
    project, site, elsewhere = copy_project(tmp_path / "clone"), tmp_path / "site", tmp_path / "elsewhere"
    pip = (sys.executable, "-m", "pip")
    if way == "wheel":
        for stray in ("seeds/patients.csv", "models/patients.csv", "tooling/ordermine/patients.csv"):
            (project / stray).write_text("SECRET")
        call(*pip, "wheel", "--no-deps", "--wheel-dir", tmp_path, project)
        (package,) = tmp_path.glob("*.whl")
        assert not [name for name in zipfile.ZipFile(package).namelist() if name.endswith("patients.csv")]
    else:
        package = f"git+{commit_everything(project).as_uri()}"
    call(*pip, "install", "--no-deps", "--target", site, package)
    shutil.rmtree(project)
    elsewhere.mkdir()
    installed = set(site.rglob("*"))
    commands = [("build", "--source", "extract", "--input", ROOT / "sample"), ("publish",), ("report",)]
    for command in commands if way == "wheel" else commands[:1]:
        call(sys.executable, "-m", "ordermine", *command, cwd=elsewhere, env=os.environ | {"PYTHONPATH": str(site)})
    tracked = call("git", "ls-files", "tooling", cwd=ROOT).split()
    assert not [name for name in tracked if not (site / name.removeprefix("tooling/")).exists()]
    assert set(site.rglob("*")) == installed
    assert [path.name for path in elsewhere.iterdir()] == ["workspace"]
