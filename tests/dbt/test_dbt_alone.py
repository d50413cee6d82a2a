"""What an analytics engineer does with any dbt project: defer, dry runs, other profiles and other engines."""

import json
import re
import shutil
import stat
import tomllib
from importlib.util import find_spec

import pytest
import yaml

import ordermine
import reference
from support import EVERY_MODEL, ROOT, dbt, run, sql, write_csv, write_timeline

NO_UNIT_TESTS = ("--exclude-resource-type", "unit_test")
MODELS = [{"name": "plain"}, {"name": "decayed", "decay_window_days": 100}]


def write_profile(folder, **outputs):
    folder.mkdir(exist_ok=True)
    (folder / "profiles.yml").write_text(json.dumps({"ordermine": {"target": next(iter(outputs)), "outputs": outputs}}))
    return folder


def everything_in(folder, schema):
    tables = sql(folder, "from duckdb_tables() where starts_with(schema_name, ?)", schema)
    names = sorted(f"{row['schema_name']}.{row['table_name']}" for row in tables)
    return {name: sql(folder, f"select count(*), sum(hash(t)) from {name} as t") for name in names}


def pair_counts(folder, table):
    return {
        (row["query_item"], row["order_item"]): row["n_ab"]
        for row in sql(folder, f"from {table} where model_name = 'plain'")
    }


def test_the_project_claims_only_the_dbt_that_it_installs():
    bounds = yaml.safe_load((ROOT / "dbt_project.yml").read_text())["require-dbt-version"]
    required = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]
    assert "dbt-core==" + bounds[0].removeprefix(">=") in required["dependencies"]
    assert required["requires-python"].startswith(">=" + (ROOT / ".python-version").read_text().strip())


@pytest.fixture(scope="module")
def production(tmp_path_factory):
    """Two nights in the target prod. The folders "first" and "second" hold what each left."""
    folder, instances = tmp_path_factory.mktemp("production"), reference.random_timeline(1)
    settings = {"source": "timeline", "input": str(folder / "in"), "batch_instances": 300}
    settings |= {"min_item_instances": 3, "association_models": MODELS}
    duck = {"type": "duckdb", "path": str(folder / "warehouse.duckdb")}
    write_profile(folder, prod=duck | {"schema": "prod"}, dev=duck | {"schema": "dev"})
    write_csv(folder / "in" / "process_orders.csv", "category,words,is_process", [("lab", "unheard of", "yes")])

    def run_dbt(*arguments, **changes):
        dbt(folder, *arguments, profiles=folder, settings=settings | changes)

    # The second night adds and deletes rows, and leaves changes that hold only against production's own sums.
    for name, night in {"first": instances[30:], "second": instances[:-25]}.items():
        write_timeline(folder / "in", night)
        run_dbt("build")
        shutil.copy(folder / "warehouse.duckdb", shutil.copytree(folder / "target", folder / name))
    return folder, night, run_dbt


@pytest.mark.slow
def test_a_deferred_build_writes_only_in_its_own_target(production):
    folder, instances, run_dbt = production
    before = everything_in(folder, "prod")
    defer = ("build", *NO_UNIT_TESTS, "--target", "dev", "--defer", "--state", folder / "second", "--select")

    run_dbt(*defer, "ordermine__pair_sums+")
    assert pair_counts(folder, "dev.associations") == pytest.approx(reference.count(instances, 3, {})[2])
    # Another cut-off gives the patients other versions, and the catalog reads the rule files.
    changed = ("ordermine__item_catalog", "ordermine__patient_versions", "ordermine__pair_sums")
    run_dbt(*defer, *changed, min_item_instances=40)
    run_dbt(*defer, "ordermine__item_catalog+", min_item_instances=4)
    assert pair_counts(folder, "dev.associations") == pytest.approx(reference.count(instances, 4, {})[2])
    assert everything_in(folder, "prod") == before


@pytest.mark.slow
@pytest.mark.parametrize("name", ["ordermine__patient_versions", "ordermine__following_orders", "ordermine__pair_sums"])
def test_compiled_sql_is_what_ran(production, name):
    first = production[0] / "first"
    text = (first / "compiled" / "ordermine" / "models" / "counts" / f"{name}.sql").read_text()
    assert ") union all (" in text
    again, stored = (
        sql(first, f"select columns(lambda name: name <> 'slots') from ({rows}) order by all")
        for rows in (text, f"from prod_work.{name}")
    )
    assert [list(row.values()) for row in again] == [list(row.values()) for row in stored] != []


@pytest.mark.slow
def test_a_model_can_be_run_again(production):
    folder, instances, run_dbt = production
    run_dbt("run", "--select", "ordermine__following_orders", "ordermine__pair_sums+")
    assert pair_counts(folder, "prod.associations") == pytest.approx(reference.count(instances, 3, {})[2])


@pytest.mark.slow
def test_an_empty_build_is_a_dry_run(tmp_path):
    dbt(tmp_path, "build", "--empty", *NO_UNIT_TESTS, settings=EVERY_MODEL)
    assert sql(tmp_path, "from recommendations") == []
    with pytest.raises(ordermine.WorkspaceError, match="no finished build"):
        ordermine.search("culture", workspace=tmp_path)
    dbt(tmp_path, "build", *NO_UNIT_TESTS)
    built = sql(tmp_path, "from associations order by all")
    dbt(tmp_path, "build", "--empty", *NO_UNIT_TESTS)
    dbt(tmp_path, "build", *NO_UNIT_TESTS)
    assert sql(tmp_path, "from associations order by all") == built != []


@pytest.mark.slow
def test_a_bare_build_is_private_and_has_findings(tmp_path):
    settings = {"source": "extract", "input": str(ROOT / "sample")}
    dbt(tmp_path, "build", "--select", "+ordermine__findings", "--indirect-selection", "empty", settings=settings)
    for name in ("warehouse.duckdb", "logs", "logs/dbt.log", "target/run_results.json"):
        assert stat.S_IMODE((tmp_path / name).stat().st_mode) & 0o077 == 0, name
    assert sql(tmp_path, "from findings where finding = 'no order sets'")


@pytest.mark.slow
@pytest.mark.skipif(not find_spec("dbt.adapters.postgres"), reason="the extra clients is not installed")
def test_another_engine_gets_one_message(tmp_path):
    # It is refused while parsing, so nothing connects.
    postgres = {
        "type": "postgres",
        "host": str(tmp_path),
        "port": 5432,
        "user": "u",
        "password": "",
        "dbname": "d",
        "schema": "s",
    }
    printed = dbt(tmp_path, "build", profiles=write_profile(tmp_path, postgres=postgres), succeeds=False)
    assert len(re.findall(r"run on DuckDB and Spark, not on postgres", printed)) == printed.count("Error in") == 1


@pytest.mark.slow
def test_a_duckdb_target_of_your_own_profile_gives_a_whole_workspace(tmp_path):
    ordermine.simulate(tmp_path / "in", patients=400)
    profiles = write_profile(tmp_path, mine={"type": "duckdb", "path": "mine.duckdb", "schema": "ehr"})
    arguments = ("--source", "extract", "--input", "in", "--target", "mine", "--profiles-dir", profiles)
    finished = run("build", *arguments, "--fetch-patient-rows", cwd=tmp_path)
    assert finished.returncode == 0, finished.stderr
    ordermine.build("extract", tmp_path / "in", workspace=tmp_path / "usual")
    workspaces = tmp_path / "workspace", tmp_path / "usual"
    theirs = sql(tmp_path, "from ehr.associations order by all", database="mine.duckdb")
    assert [sql(workspace, "from associations order by all") for workspace in workspaces] == [theirs, theirs]
    fetched, usual = (
        ordermine.compare("attending-only", "teaching", guidelines="example", resamples=100, workspace=workspace)
        for workspace in workspaces
    )
    assert fetched.tables["comparison_summary"] == usual.tables["comparison_summary"]
    assert "Rows set aside" in ordermine.report(workspace=workspaces[0]).read_text("utf-8")


@pytest.mark.slow
def test_a_build_and_compare_refuse_the_same_guidelines(workspace_of, tmp_path):
    source, workspace = shutil.copytree(ROOT / "sample", tmp_path / "in"), workspace_of("sample")
    rows = [("486", "lab:BCX", "for", "r1"), ("486", "lab:CBC", "for", "")]
    path = write_csv(source / "guidelines.csv", "diagnosis,item,direction,reviewer", rows)
    with pytest.raises(ordermine.InputError, match="icd9/486 names no reviewer"):
        ordermine.build("extract", source, workspace=workspace)
    with pytest.raises(ordermine.InputError, match="icd9/486 names no reviewer"):
        ordermine.compare(
            config={key: EVERY_MODEL[key] for key in ("cohorts", "matching")}, guidelines=path, workspace=workspace
        )
