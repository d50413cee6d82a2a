"""The dashboard's bundle, and what a real Superset asks for and gets when a browser opens it."""

import os
import shutil
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from datetime import UTC, datetime
from zipfile import ZipFile

import duckdb
import pytest
import yaml

import ordermine
from committee_support import PNEUMONIA, SCRIPT
from ordermine.reading.databases.addresses import PASSWORD_VARIABLE
from servers import USER, running
from superset_server import Dashboard, import_bundle, logged_in, running_superset
from support import run, sql

pytestmark = pytest.mark.slow
NAMED = "order_description || if(order_item like '%/prn', ', as needed', '')"
SUPERSET = os.environ.get("ORDERMINE_SUPERSET")
needs_superset = pytest.mark.skipif(
    not SUPERSET, reason="ORDERMINE_SUPERSET names no Superset: see .ci/install-superset"
)


@pytest.fixture(scope="module")
def starting(tmp_path_factory):
    """Superset sets itself up while the hospital is built."""
    with ExitStack() as stack, ThreadPoolExecutor() as pool:
        yield SUPERSET and pool.submit(stack.enter_context, running_superset(SUPERSET, tmp_path_factory.mktemp("home")))


@pytest.fixture(scope="module")
def workspace(starting, workspace_of):
    folder = workspace_of("decided hospital")
    ordermine.publish(workspace=folder)
    return folder


@pytest.fixture(scope="module")
def postgresql(workspace):
    with running("postgresql") as server, pytest.MonkeyPatch.context() as patch:
        patch.setenv(PASSWORD_VARIABLE, server.password)
        ordermine.publish(workspace=workspace, to=server.address("order_sets"))
        yield server


@pytest.fixture(scope="module")
def page(starting, workspace, postgresql):
    with logged_in(starting.result()) as page:
        postgresql.run(
            f"create user superset password '{postgresql.password}'",
            "grant usage on schema order_sets to superset",
            "grant select on all tables in schema order_sets to superset",
        )
        address = postgresql.address("order_sets").replace(USER, "superset")
        finished = run("superset", "--workspace", workspace, "--database", address)
        assert finished.returncode == 0, finished.stderr
        assert import_bundle(page, workspace / "published" / "superset.zip", postgresql.password).ok
        yield page


def configs(bundle, kind):
    with ZipFile(bundle) as archive:
        return [yaml.safe_load(archive.read(name)) for name in archive.namelist() if f"/{kind}/" in name]


def published(workspace, question):
    rows = sql(workspace / "published", question, database="ordermine.duckdb")
    assert rows, question
    return sorted((tuple(row.values()) for row in rows), key=str)


def shown(rows, *columns):
    def value(row, column):
        is_day = column in ("period_start", "decided_on")
        return datetime.fromtimestamp(row[column] / 1000, UTC).date() if is_day else row[column]

    return sorted((tuple(value(row, column) for column in columns) for row in rows), key=str)


@needs_superset
def test_every_chart_gets_the_published_figures(page, workspace):
    board, checked = Dashboard(page), set()

    def check(chart, columns, question):
        checked.add(chart)
        assert shown(board.rows(chart), *columns.split()) == published(workspace, f"select {question}"), chart

    def check_lines(chart, subject):
        lines = board.rows(chart)[0].keys() - {"period_start"}
        points = {name: shown(board.rows(chart), "period_start", name) for name in lines}
        for name in lines:
            trend = f"order_trends where subject_item = '{subject}' and {NAMED} = '{name}'"
            assert points[name] == published(workspace, f"select period_start, rate from {trend}")
        assert None in dict(points["OLD test"]).values() and None in dict(points["NEW test"]).values()
        checked.add(chart)

    # It opens at the commonest diagnosis.
    learned = f"from learned_order_sets where subject_item = '{PNEUMONIA}' and part_of_item is null"
    check("About these figures", "data_up_to counts_rounded_to", "as_of_date::varchar, rounding_step from publication")
    check("Learned order set", "order_item rate admissions", f"order_item, rate, admissions {learned}")
    check(
        "Commonest first-day orders",
        "order_description Rate",
        f"{NAMED}, rate {learned} and not is_group and not is_routine",
    )
    check_lines("Orders that moved most for this diagnosis", PNEUMONIA)
    alerts, own = "period_start, change, rate_before, rate from drift_alerts", f"where diagnosis_item = '{PNEUMONIA}'"
    check("Drift for this diagnosis", "period_start change rate_before rate", f"{alerts} {own}")
    check("Guideline for this diagnosis", "finding rate", f"finding, rate from guideline_checks {own}")
    page.get_by_text("Common is not correct.").first.wait_for()
    page.locator("td", has_text=SCRIPT).first.wait_for()

    board.choose("Diagnosis or team", "786.50")
    check("Learned order set", "order_item rate", f"order_item, rate {learned.replace('486', '786.50')}")

    board.open("Order sets")
    check("Suggestions", "suggestion status rate", "decision, status, rate from order_set_review")
    check("Orders now in the set", "order_item rate", "order_item, rate from order_set_usage")
    hidden = next(row for row in board.rows("Orders now in the set") if row["order_item"] == "lab:STALE")
    assert hidden["rate"] is None and hidden["interval"].startswith("Hidden: at most")
    standing = "from order_set_decisions where is_latest or problem is not null"
    check("Latest decisions", "decided_on decision outcome", f"decided_on, decision, outcome {standing}")
    board.choose("Order set", "IDLE")
    check("Suggestions", "suggestion", "decision from order_set_review where order_set_id = 'IDLE'")

    board.open("Drift")
    check_lines("Orders that moved most in all admissions", "all admissions")
    check("Drift alerts, latest and largest first", "period_start change rate_before rate", alerts)
    assert checked == set(board.names.values())


@needs_superset
def test_a_bundle_for_another_schema_replaces_the_dashboard(page, workspace, postgresql, tmp_path):
    ordermine.publish(workspace=workspace, to=(address := postgresql.address("moved")))
    postgresql.run("update moved.publication set rounding_step = 99")
    bundle = ordermine.superset(workspace=workspace, database=address, out=tmp_path / "moved.zip")
    assert import_bundle(page, bundle, postgresql.password).ok
    assert page.request.get("/api/v1/dashboard/").json()["count"] == 1
    assert Dashboard(page).rows("About these figures")[0]["counts_rounded_to"] == 99


def test_the_bundle_for_a_file_has_queries_that_run_and_no_figures(workspace, tmp_path):
    bundle = ordermine.superset(workspace=workspace, out=tmp_path / "a.zip", seen_as="/srv/dashboards/")
    (database,) = configs(bundle, "databases")
    assert database["sqlalchemy_uri"] == "duckdb:////srv/dashboards/ordermine.duckdb"
    options = database["extra"]["engine_params"]["connect_args"]
    with duckdb.connect(workspace / "published" / "ordermine.duckdb", **options) as tables:
        assert all(tables.execute(dataset["sql"]).fetchall() for dataset in configs(bundle, "datasets"))
        with pytest.raises(duckdb.PermissionException):
            tables.execute("from read_text(?)", [str(bundle)])
    with ZipFile(bundle) as archive:
        assert not [name for name in archive.namelist() if b"PNA" in archive.read(name)]


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"database": "postgresql://ann:hunter2@127.0.0.1/a?schema=b"}, "holds a password"),
        ({"database": "mysql://ann@127.0.0.1/a?schema=b"}, "reads PostgreSQL"),
        ({"database": "postgresql://ann@127.0.0.1/a"}, "user, host and schema"),
        ({"database": "postgresql://ann@[/a"}, "user, host and schema"),
        ({"database": "postgresql://ann@127.0.0.1/a?schema=b", "seen_as": "/srv"}, "only one"),
        ({"seen_as": "srv"}, "whole path"),
        ({"seen_as": "/why?"}, "question mark"),
        ({"out": "dashboard.json"}, "must end in .zip"),
        ({"published": "nowhere"}, "Run ordermine publish"),
    ],
)
def test_bad_options_are_refused(workspace, options, message):
    with pytest.raises(ordermine.OrdermineError, match=message):
        ordermine.superset(workspace=workspace, **options)


def test_an_older_published_file_is_refused(workspace, tmp_path):
    with duckdb.connect(shutil.copy(workspace / "published" / "ordermine.duckdb", tmp_path)) as tables:
        tables.execute("drop table order_set_decisions")
    with pytest.raises(ordermine.WorkspaceError, match="publish again"):
        ordermine.superset(published=tmp_path)
