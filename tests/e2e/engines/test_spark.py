"""The same models on Spark give the same results as on DuckDB."""

import os
import subprocess
import sys
from datetime import timedelta
from importlib.util import find_spec

import pytest

import ordermine
import reference
from servers import free_port
from support import dbt, sql, write_csv

pytestmark = [pytest.mark.slow, pytest.mark.skipif(not find_spec("pyspark"), reason="the extra spark is not installed")]
MODELS = [{"name": "plain"}, {"name": "decayed", "decay_window_days": 365}]
CONFIG = {
    "association_models": MODELS + [m | {"name": f"papers {m['name']}", "comparator": "any-time"} for m in MODELS]
}
# With so few rows, compiling and planning take longer than running. Planning makes much garbage, and Spark prints
# each plan again after every stage.
FOR_SMALL_DATA = (
    "-XX:TieredStopAtLevel=1 -XX:ReservedCodeCacheSize=400m "
    "-XX:+UseSerialGC -XX:InitialRAMPercentage=15 -XX:+UseTransparentHugePages "
    "-Dspark.sql.codegen.wholeStage=false -Dspark.sql.codegen.cache.maxEntries=2000 "
    "-Dspark.sql.constraintPropagation.enabled=false "
    "-Dspark.sql.ui.explainMode=simple -Dspark.sql.maxPlanStringLength=8192"
)
COUNTING = ("--target", "spark", "--select", "+ordermine__associations", "--exclude-resource-type", "test")
KEYS = "model_name, query_item, order_item"


@pytest.fixture(scope="module")
def port(tmp_path_factory):
    """SPARK_WORKERS=2 runs these tests on a standalone master."""
    port, folder, workers = free_port(), tmp_path_factory.mktemp("server"), os.environ.get("SPARK_WORKERS", "0")
    options = ["--workspace", folder, "--port", port, "--workers", workers]
    command = [sys.executable, "-m", "ordermine", "spark-server", *options]
    environment = os.environ | {"JAVA_TOOL_OPTIONS": FOR_SMALL_DATA}
    with (
        subprocess.Popen(list(map(str, command)), stdout=subprocess.PIPE, text=True, env=environment) as server,
        pytest.MonkeyPatch.context() as patch,
    ):
        try:
            assert "Listening" in server.stdout.readline()
            patch.setenv("ORDERMINE_SPARK_PORT", str(port))
            yield port
        finally:
            server.terminate()
    for worker in range(1, int(workers) + 1):
        assert any("Finished task" in log.read_text() for log in folder.glob(f"spark/worker-{worker}/*/*/stderr"))


def on_spark(port, query):
    from pyhive import hive

    with hive.connect("127.0.0.1", port) as connection:
        cursor = connection.cursor()
        cursor.execute(query)
        names = [column[0] for column in cursor.description]
        return [dict(zip(names, row, strict=True)) for row in cursor.fetchall()]


def assert_alike(found, expected):
    assert len(found) == len(expected) > 0
    for row, expected_row in zip(found, expected, strict=True):
        assert row == {
            name: pytest.approx(value, rel=1e-9) if isinstance(value, float) else value
            for name, value in expected_row.items()
        }


def test_both_engines_agree(port, tmp_path):
    source, workspaces = tmp_path / "in", (spark := tmp_path / "spark", duck := tmp_path / "duck")
    ordermine.simulate(source, patients=300)
    decisions = [("PNA", "add", "lactate", outcome, "2010-01-01") for outcome in ("rejected", "accepted")]
    decisions += [("pna", "remove", "Oseltamivir (oral)", "accepted", ""), ("gone", "retire", "", "deferred", "")]
    write_csv(source / "review_decisions.csv", "order_set_id,decision,item,outcome,decided_on", decisions)
    advice = [(code, "lab:CBC", direction) for code, direction in (("786", "for"), ("780", "against"), ("486", "for"))]
    write_csv(source / "guidelines.csv", "diagnosis,item,direction", advice)
    expected = ordermine.build("extract", source, workspace=duck, config=CONFIG)
    found = ordermine.build("extract", source, workspace=spark, config=CONFIG, target="spark", fetch_patient_rows=True)

    assert (found.files, found.set_aside, found.items) == (expected.files, expected.set_aside, expected.items)
    associations = on_spark(port, f"select * from ordermine.associations order by {KEYS}")
    assert_alike(associations, sql(duck, f"from associations order by {KEYS}"))
    for question in (f"from recommendations order by {KEYS}", "from learned_order_sets order by all"):
        assert_alike(*(sql(workspace, question) for workspace in workspaces))
    query = ["admission_diagnosis:icd9/486", "lab:CBC"]
    assert_alike(*(ordermine.recommend(query, workspace=workspace, model="decayed") for workspace in workspaces))
    assert_alike(*(ordermine.publish(workspace=workspace) for workspace in workspaces))
    for table in (
        *("learned_order_sets", "order_set_usage", "order_set_decisions", "order_set_details", "guideline_checks"),
        *("order_trends", "subjects", "query_items", "data_quality"),
    ):
        every_row = f"from {table} order by all"
        assert_alike(*(sql(folder / "published", every_row, database="ordermine.duckdb") for folder in workspaces))
    assert "Rows set aside" in ordermine.report(workspace=spark).read_text("utf-8")

    compared = [ordermine.compare("attending-only", "teaching", workspace=one, resamples=100) for one in workspaces]
    assert_alike(*(study.tables["comparison_summary"] for study in compared))
    scores = [ordermine.evaluate(workspace=one, rankers=["ppv"]).tables["accuracy"] for one in workspaces]
    assert_alike(*([{name: row[name] for name in ("method", "recall", "auc")} for row in rows] for rows in scores))


def test_a_table_in_the_warehouse_is_counted_and_then_only_its_changes(port, tmp_path, monkeypatch):
    def add(instances, statement):
        rows = [(patient, *item.split(":", 1), time) for patient, time, item in instances]
        values = ", ".join("('{}', '{}', '{}', timestamp '{}')".format(*row) for row in rows)
        on_spark(port, f"{statement} select * from values {values} as t (mrn, category, code, item_time)")

    monkeypatch.setenv("ORDERMINE_SPARK_SCHEMA", "from_tables")
    model = MODELS[1]
    settings = {
        "source": "timeline",
        "tables": {"timeline": "spark_catalog.default.events"},
        "files": {"timeline": {"columns": {"patient_id": "mrn"}}},
        "min_item_instances": 3,
        "association_models": [model],
    }
    instances = reference.random_timeline(1)
    late = [(instances[0][0], time + timedelta(hours=1), item) for _, time, item in instances[-5:]]
    add(instances, "create table default.events as")
    dbt(tmp_path, "build", *COUNTING, settings=settings)
    add(late, "insert into default.events")
    dbt(tmp_path, "build", *COUNTING, settings=settings)

    (recount,) = on_spark(port, "select avg(abs(sign)) as share from from_tables_work.ordermine__version_changes")
    assert 0 < recount["share"] < 0.2
    found = on_spark(port, "select * from from_tables.associations")
    counts = {(row["query_item"], row["order_item"]): row["n_ab"] for row in found}
    assert counts == pytest.approx(reference.count(instances + late, 3, model)[2])
