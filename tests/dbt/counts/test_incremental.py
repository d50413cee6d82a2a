"""A second build counts only what changed, equals a full rebuild, and survives being killed."""

import json
import os
import random
import re
import resource
import shutil
import signal
import subprocess
import sys
import time
from datetime import datetime, timedelta

import duckdb
import pytest

import ordermine
import reference
from ordermine.core.workspace import Workspace
from support import DBT, ROOT, call, run, sql, write_csv, write_timeline

TABLES = ("items", "association_models", "associations", "recommendations", "set_aside_rows")


def settings():
    models = [{"name": "plain"}, {"name": "decayed", "decay_window_days": 100}]
    return {"min_item_instances": 3, "min_cell_size": 2, "association_models": models, "batch_instances": 900}


def results(workspace):
    return {table: sql(workspace, f"from {table} order by all") for table in TABLES}


def build_command(kind, folder, workspace, config):
    """The command line and environment of a build by the tool, or by dbt alone."""
    workspace.mkdir(exist_ok=True)
    config = json.dumps(config | {"source": "timeline", "input": str(folder)})
    if kind == "ordermine":
        (workspace / "settings.yml").write_text(config)
        options = ["--config", workspace / "settings.yml", "--workspace", workspace]
        return [sys.executable, "-m", "ordermine", "build", *options], None
    project = ["--project-dir", ROOT, "--profiles-dir", ROOT]
    output = ["--target-path", workspace / "target", "--log-path", workspace]
    command = [DBT, "build", "--exclude-resource-type", "unit_test", "--vars", config, *project, *output]
    return command, os.environ | {"ORDERMINE_WAREHOUSE": str(workspace / "warehouse.duckdb")}


def build(kind, folder, workspace, config):
    command, environment = build_command(kind, folder, workspace, config)
    call(*command, env=environment)
    return results(workspace)


def rebuilt(folder, workspace, config):
    ordermine.build("timeline", folder, workspace=workspace, config=config, full_refresh=True)
    return results(workspace)


def late_row(rng, instances, config, folder):
    patient, when, _ = rng.choice(instances)
    instances.append((patient, when + timedelta(hours=3), "imaging:38"))


def corrected_row(rng, instances, config, folder):
    patient, when, item = instances.pop(rng.randrange(len(instances)))
    instances.append((patient, when - timedelta(hours=30), item))


def deleted_patient(rng, instances, config, folder):
    gone = rng.choice([max(instances, key=lambda row: row[1]), rng.choice(instances)])[0]
    instances[:] = [row for row in instances if row[0] != gone]


def new_interval(rng, instances, config, folder):
    when = max(row[1] for row in instances) + timedelta(days=30)
    instances += [(f"new {when}", when, item) for item in ("lab:38", "problem:38")]


def item_crosses_the_cut_off(rng, instances, config, folder):
    instances.append(("P2", datetime(2011, 6, 1) + timedelta(minutes=rng.randrange(999)), "lab:rare"))


def new_cut_off(rng, instances, config, folder):
    config["min_item_instances"] = rng.choice([1, 4, 40])


def new_decay(rng, instances, config, folder):
    config["association_models"][-1]["decay_window_days"] = rng.randrange(30, 400)


def new_model(rng, instances, config, folder):
    model = rng.choice([{"pair_rule": "first"}, {"end": "2011-07-01"}, {"decay_window_days": 50}, {"window_hours": 2}])
    config["association_models"].insert(0, model | {"name": f"model {len(config['association_models'])}"})


def new_rules(rng, instances, config, folder):
    write_csv(folder / "item_merges.csv", "old_item,new_item", [(f"lab:many{rng.randrange(99)}", "lab:038")])
    write_csv(
        folder / "process_orders.csv", "category,words,is_process", [("nursing", rng.choice(["38", "038"]), "yes")]
    )


CHANGES = (
    late_row,
    corrected_row,
    deleted_patient,
    new_interval,
    item_crosses_the_cut_off,
    new_cut_off,
    new_decay,
    new_model,
    new_rules,
)


@pytest.mark.slow
def test_a_second_build_counts_only_the_changed_patients(tmp_path):
    instances, config, folder = reference.random_timeline(1), settings(), tmp_path / "in"
    build("ordermine", write_timeline(folder, instances), tmp_path, config)
    instances = [row for row in instances if row[0] != "P7"]
    instances += [("P3", datetime(2011, 2, 1), "lab:38"), ("P2", datetime(2011, 6, 9), "lab:rare")]
    found = build("ordermine", write_timeline(folder, instances), tmp_path, config)["associations"]

    recounted = sql(
        tmp_path,
        """select distinct patient_id from main_work.ordermine__version_changes
        join main_work.ordermine__patient_versions using (version_key)
        join main_work.ordermine__patients using (patient_key) where sign = 1""",
    )
    # P1 and "rare only" have the item that P2 took over the cut-off.
    assert {row["patient_id"] for row in recounted} == {"P1", "P2", "P3", "rare only"}
    for model in config["association_models"]:
        counts = {
            (row["query_item"], row["order_item"]): row["n_ab"] for row in found if row["model_name"] == model["name"]
        }
        assert counts == pytest.approx(reference.count(instances, 3, model)[2])


@pytest.mark.slow
@pytest.mark.parametrize(("seed", "kind"), [(1, "ordermine"), (2, "dbt")])
def test_any_sequence_of_changes_equals_a_full_rebuild(tmp_path, seed, kind):
    rng, instances, config, folder = random.Random(seed), reference.random_timeline(seed), settings(), tmp_path / "in"
    build(kind, write_timeline(folder, instances), tmp_path / "kept", config)
    changes = rng.sample(CHANGES, len(CHANGES))
    while changes:
        step = [changes.pop() for _ in range(3)]
        for change in step:
            change(rng, instances, config, folder)
        write_timeline(folder, instances)
        assert build(kind, folder, tmp_path / "kept", config) == rebuilt(folder, tmp_path / "fresh", config), step


@pytest.fixture(scope="module")
def versions(tmp_path_factory):
    """Two versions of a source, each as a workspace that was built from nothing. Its input is in the folder "in"."""
    rng, instances, workspaces = random.Random(3), reference.random_timeline(3), []
    for changes in ((), (late_row, corrected_row, deleted_patient, item_crosses_the_cut_off)):
        for change in changes:
            change(rng, instances, None, None)
        workspaces.append(workspace := tmp_path_factory.mktemp("version"))
        ordermine.build("timeline", write_timeline(workspace / "in", instances), workspace=workspace, config=settings())
    return workspaces


def kill_a_build(kind, folder, workspace, cue):
    """Just after it prints a line that matches `cue`."""
    command, environment = build_command(kind, folder, workspace, settings())
    with subprocess.Popen(
        command, env=environment, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True
    ) as process:
        assert any(re.search(cue, line) for line in process.stdout)
        time.sleep(0.05)
        process.kill()
    assert process.returncode == -signal.SIGKILL


@pytest.mark.slow
@pytest.mark.parametrize(
    ("kind", "cues"),
    [
        ("ordermine", ["^Counting"]),
        ("dbt", [rf"START .*\.ordermine__{name} " for name in ("patient_versions", "following_orders", "pair_sums")]),
    ],
    ids=["ordermine", "dbt"],
)
def test_a_kill_while_counting_loses_nothing(versions, tmp_path, kind, cues):
    expected, version = [results(workspace) for workspace in versions], 0
    assert expected[0] != expected[1]
    workspace = shutil.copytree(versions[version], tmp_path / "kept")

    def input_of(version):
        return shutil.copytree(versions[version] / "in", workspace / "in", dirs_exist_ok=True)

    for moment, cue in enumerate(cues):
        kill_a_build(kind, input_of(1 - version), workspace, cue)
        try:
            ordermine.search("lab", workspace=workspace)
        except ordermine.OrdermineError as refusal:
            assert kind == "dbt"
            assert "no finished build" in str(refusal)
        else:
            assert results(workspace) in expected
        # Going back to the data from before the kill must work as well as going on.
        version = version if moment % 2 else 1 - version
        assert build(kind, input_of(version), workspace, settings()) == expected[version]


@pytest.fixture(scope="module")
def small(tmp_path_factory):
    workspace = tmp_path_factory.mktemp("faults")
    build(
        "ordermine", write_timeline(workspace / "in", reference.random_timeline(4, patients=20)), workspace, settings()
    )
    return workspace, ("build", "--config", workspace / "settings.yml", "--workspace", workspace)


@pytest.mark.slow
def test_a_second_writer_or_a_client_holding_the_file_gets_one_line(small):
    workspace, command = small
    with Workspace(workspace).scratch():
        assert run(*command).stderr == f"Error: Another ordermine command is writing in {workspace}. Wait for it.\n"
    with duckdb.connect(workspace / "warehouse.duckdb"):
        for arguments in (command, (*command, "--full-refresh"), ("search", "lab", "--workspace", workspace)):
            (line,) = run(*arguments).stderr.splitlines()
            assert "Another client has" in line


@pytest.mark.slow
@pytest.mark.parametrize("share", [0.5, 1.02])
def test_a_full_disk_keeps_the_last_results(small, share):
    workspace, command = small
    # Otherwise the build would find that nothing has changed.
    Workspace(workspace).last_build.unlink(missing_ok=True)
    before, room = results(workspace), int((workspace / "warehouse.duckdb").stat().st_size * share)
    finished = run(*command, preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (room, room)))
    assert finished.returncode == 1
    assert "Traceback" not in finished.stderr
    assert "File too large" in finished.stderr
    assert results(workspace) == before


@pytest.mark.slow
def test_a_failed_test_keeps_the_last_results(small, tmp_path, monkeypatch):
    project = tmp_path / "project"
    for folder in ("models", "macros", "seeds"):
        shutil.copytree(ROOT / folder, project / folder)
    for name in ("dbt_project.yml", "profiles.yml"):
        shutil.copy(ROOT / name, project)
    mart = project / "models" / "marts" / "ordermine__associations.sql"
    mart.write_text(mart.read_text().replace("    n_ab,", "    -n_ab as n_ab,"))
    monkeypatch.setattr("ordermine.engines.project_files.PROJECT", project)
    before = results(small[0])
    with pytest.raises(ordermine.OrdermineError, match="associations_are_coherent failed"):
        ordermine.build(config=small[0] / "settings.yml", workspace=small[0])
    assert results(small[0]) == before


@pytest.mark.slow
def test_20000_instances_in_one_day_build_in_2_gb(tmp_path):
    start = datetime(2011, 3, 1)
    instances = [("busy", start + timedelta(seconds=4 * n), f"lab:{n % 2000}") for n in range(20_000)]
    command, _ = build_command("ordermine", write_timeline(tmp_path / "in", instances), tmp_path, {"memory_gb": 1.4})
    _, status, usage = os.wait4(subprocess.Popen(command, stdout=subprocess.DEVNULL).pid, 0)
    assert status == 0
    assert usage.ru_maxrss * 1024 < 2e9
    assert sql(tmp_path, "from association_models")[0]["pair_count"] == 2000 * 1999
