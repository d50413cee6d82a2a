"""A spoilt export is refused or gives the good night's result, and a sound one passes."""

import json
import re
import shutil
import sys
from datetime import date, datetime, timedelta
from zoneinfo import ZoneInfo

import pytest

import ordermine
from nights import DAYS, TIMED, changed, day, hospital, kept, write_export
from ordermine.core.workspace import Workspace
from ordermine.engines.dbt_runner import Dbt
from support import ROOT, call, dbt, run, sql

pytestmark = pytest.mark.slow
CONFIG = {"min_cell_size": 12, "committee": {"period_months": 2, "review_days": 60}}
GATE = ("--select", "+ordermine__gate_failures", "ordermine__last_good", "--indirect-selection", "cautious")
MEDICATIONS = ["medication_orders"]
GOOD, NEXT = hospital(), hospital(DAYS + 7)
DRUG_ROWS = len(GOOD["medication_orders"])
FEED = r"medication \(medication_orders\)"
SPOILT = {
    "a file is absent": (
        NEXT | {"medication_orders": None},
        f"medication_orders is missing or empty, and had {DRUG_ROWS} rows",
    ),
    "a file ends early": (
        kept(NEXT, MEDICATIONS, lambda time: time < day(300)),
        rf"{FEED} has 0 rows from 2021-10-28 to 2021-12-26, and had \d+",
    ),
    "a file is last week's": (
        NEXT | {"medication_orders": GOOD["medication_orders"]},
        rf"{FEED} stops from 2021-12-27 to 2022-01-02, with 0 patient-days where about \d+ are usual",
    ),
    "only the last week": (kept(NEXT, TIMED, lambda time: time >= day(DAYS)), rf"{FEED} has 0 rows from 2021-02"),
    "a fortnight is lost": (
        kept(NEXT, TIMED, lambda time: not day(151) <= time < day(165)),
        rf"{FEED} has 0 rows from 2021-06-01 to 2021-06-14",
    ),
    "a fifth of a file is lost": (
        NEXT | {"medication_orders": [row for at, row in enumerate(NEXT["medication_orders"]) if at % 5]},
        rf"{FEED} has \d+ rows from 2021-02-\d+ to 2021-12-26, and had \d+",
    ),
    "a third of the ids change in some files": (
        changed(NEXT, [*MEDICATIONS, "diagnoses"], 0, "X{}".format, every=3),
        rf"\d+ of \d+ patients of {FEED} are in neither patients nor encounters, against 0 of",
    ),
    "a third of the encounter ids change": (
        changed(NEXT, MEDICATIONS, 1, "X{}".format, every=3),
        "encounter ids of the other tables are not in encounters",
    ),
    "more rows are set aside": (
        changed(NEXT, MEDICATIONS, 5, lambda _: "cancelled", every=12),
        rf"medication_orders has \d+ of \d+ rows set aside, and had 0 of {DRUG_ROWS}",
    ),
    "a file is on another clock": (
        changed(NEXT, MEDICATIONS, 2, lambda time: time + timedelta(minutes=30)),
        f"{FEED} has other times",
    ),
    "a file has offsets": (
        changed(NEXT, MEDICATIONS, 2, "{}-08:00".format),
        "UTC offset in medication_orders, and times without one in encounters.* Set time_zone",
    ),
    "another hospital of the same size, with the same kind of ids": (
        hospital(DAYS + 7, seed=2, admissions=lambda number: 8 if number else 30),
        "another hospital",
    ),
}


def results(workspace):
    tables = ("associations", "association_models", "learned_order_sets", "order_set_review", "drift_alerts")
    return {table: sql(workspace, f"from {table} order by all") for table in tables}


@pytest.fixture(scope="module")
def good(tmp_path_factory):
    folder = tmp_path_factory.mktemp("good")
    ordermine.build("extract", write_export(folder / "in", GOOD), workspace=folder / "w", config=CONFIG)
    return folder / "w"


@pytest.fixture
def workspace(good, tmp_path):
    return shutil.copytree(good, tmp_path / "w")


def gate_of(workspace, folder):
    home = Workspace(workspace)
    return Dbt(home, home.warehouse, CONFIG | {"source": "extract", "input": str(folder)})


@pytest.fixture(scope="module")
def judge(good, tmp_path_factory):
    """One warehouse takes all the spoilt exports, since none may become its baseline."""
    folder = tmp_path_factory.mktemp("spoilt")
    with gate_of(shutil.copytree(good, folder / "w"), folder / "in") as process:
        yield lambda tables: (write_export(folder / "in", tables), process.build(*GATE))


@pytest.mark.parametrize("fault", SPOILT)
def test_a_spoilt_export_is_refused_with_its_feed_dates_and_sizes(judge, fault):
    tables, message = SPOILT[fault]
    with pytest.raises(ordermine.InputError, match=message):
        judge(tables)


def test_sound_nights_pass(workspace, tmp_path):
    holiday = hospital(DAYS + 10, admissions=lambda number: 8 if number <= DAYS else 1)
    corrected = changed(holiday, MEDICATIONS, 2, lambda time: time + timedelta(days=1), every=100)
    corrected = changed(corrected, MEDICATIONS, 5, lambda _: "cancelled", every=70)
    rolled = kept(corrected, TIMED, lambda time: time >= day(31))
    renamed = changed(rolled, [*TIMED, "patients"], 0, "X{}".format)
    with gate_of(workspace, tmp_path / "in") as process:
        for tables in (hospital(DAYS + 1), holiday, corrected, rolled, renamed):
            write_export(tmp_path / "in", tables)
            process.build(*GATE)
    (span,) = sql(workspace, "from main_work.ordermine__last_good where measure = 'span'")
    assert (span["first_day"], span["last_day"]) == (day(31).date(), day(DAYS + 9).date())


def test_a_refused_night_changes_nothing_and_the_flag_holds_for_one_build(workspace, tmp_path):
    def files():
        paths = [workspace / "warehouse.duckdb", workspace / ".settings.json", *workspace.glob("published/*")]
        return {path: path.read_bytes() for path in paths}

    ordermine.report(workspace=workspace)
    before, folder = files(), write_export(tmp_path / "in", NEXT | {"medication_orders": None})
    command = ("build", "--source", "extract", "--input", folder, "--workspace", workspace)
    refused = run(*command, "--full-refresh")
    assert refused.returncode == 1
    assert re.match("Error: .*medication_orders is missing.*--accept-changes", refused.stderr.splitlines()[-1])
    assert files() == before

    accepted = run(*command, "--accept-changes")
    assert accepted.returncode == 0, accepted.stderr
    assert "medication_orders is missing" in accepted.stdout
    assert "Kept this workspace's settings: committee, min_cell_size." in accepted.stderr
    assert sql(workspace, "from build_info")[0]["min_cell_size"] == 12

    write_export(folder, NEXT | {"medication_orders": None, "diagnoses": None})
    with pytest.raises(ordermine.InputError, match="gate: diagnoses is missing") as refusal:
        ordermine.build("extract", folder, workspace=workspace)
    assert "medication" not in str(refusal.value)
    with pytest.raises(ordermine.SettingError, match="every night"):
        ordermine.build("extract", folder, workspace=workspace, config={"accept_changes": True})


def test_dbt_alone_fails_each_time_until_the_var_accepts(workspace, tmp_path):
    folder = write_export(tmp_path / "in", NEXT | {"medication_orders": None})
    settings = CONFIG | {"source": "extract", "input": str(folder)}
    assert "medication_orders is missing" in dbt(workspace, "build", settings=settings, succeeds=False)
    dbt(workspace, "run", "--full-refresh", settings=settings)
    with pytest.raises(ordermine.WorkspaceError, match="no finished build"):
        ordermine.search("CBC", workspace=workspace)
    assert "medication_orders is missing" in dbt(workspace, "build", settings=settings, succeeds=False)
    dbt(workspace, "build", settings=settings | {"accept_changes": True})
    assert ordermine.search("CBC", workspace=workspace)


def test_offsets_and_misdated_rows_give_the_good_nights_result(good, workspace, tmp_path):
    chicago = ZoneInfo("America/Chicago")

    def in_utc(time):
        # The hour that the clocks skip has no offset.
        is_skipped = time.date() == date(2021, 3, 14)
        return time if is_skipped else time.replace(tzinfo=chicago).astimezone(ZoneInfo("UTC"))

    tables = changed(GOOD, MEDICATIONS, 2, in_utc)
    orders = GOOD["other_orders"]
    # A trail that starts the day after the end, a block of a fifth of the file, the future, and placeholders.
    trail = [(*row[:2], row[2] + timedelta(days=DAYS), *row[3:]) for row in orders[::60]]
    block = [(*row[:2], row[2] + timedelta(days=730), *row[3:]) for row in orders[-len(orders) // 5 :]]
    future = [(*row[:2], datetime(2091, 1, 1, 9), *row[3:]) for row in orders[:300]]
    placeholders = [(*orders[0][:2], text, *orders[0][3:]) for text in ("9999-12-31", "1900-01-01 00:00:00")]
    tables["other_orders"] = orders + trail + block + future + placeholders
    config = CONFIG | {"time_zone": "America/Chicago"}
    summary = ordermine.build("extract", write_export(tmp_path / "in", tables), workspace=workspace, config=config)
    assert {row["reason"].split(":")[0]: row["rows_set_aside"] for row in summary.set_aside} == {
        "misdated": len(trail + block + future),
        "no time": 2,
    }
    assert results(workspace) == results(good)
    assert summary.models[0]["decay_window_days"]


def test_a_first_build_says_nothing_of_the_time_that_a_feed_does_not_cover(tmp_path):
    tables = kept(GOOD, MEDICATIONS, lambda time: time < day(100) or day(170) <= time < day(290))
    tables["medication_orders"] += GOOD["medication_orders"][-200::70]
    summary = ordermine.build("extract", write_export(tmp_path / "in", tables), workspace=tmp_path, config=CONFIG)
    assert [(row["first_day"], row["last_day"]) for row in summary.feed_gaps] == [
        (day(100).date(), day(169).date()),
        (day(290).date(), day(DAYS - 1).date()),
    ]
    assert sql(tmp_path, "from drift_alerts") == []
    assert sql(tmp_path, "from order_set_review where order_category = 'medication'") == []
    rates = sql(tmp_path, "from learned_order_sets where order_item like 'medication:ceftriaxone%'")
    assert [row["rate"] for row in rates] == pytest.approx([0.85] * 3, abs=0.04)
    assert "from 2021-10-18 to 2021-12-26" in ordermine.report(workspace=tmp_path).read_text("utf-8")


def test_a_first_build_is_refused_if_its_ids_do_not_join(tmp_path):
    folder = write_export(tmp_path / "in", SPOILT["a third of the ids change in some files"][0])
    with pytest.raises(ordermine.InputError, match=f"patients of {FEED} are in neither"):
        ordermine.build("extract", folder, workspace=tmp_path / "w")


def test_results_name_their_build_and_are_not_shown_as_anothers(workspace, tmp_path):
    def built_at():
        return sql(workspace, "from build_info")[0]["built_at"].strftime("%Y%m%dT%H%M%SZ")

    first, study = built_at(), ordermine.evaluate(workspace=workspace, rankers=["ppv"])
    scored = "Accuracy on unseen patients"
    assert scored in ordermine.report(workspace=workspace).read_text("utf-8")
    assert all(first.encode() in path.read_bytes() for path in study.figures)

    folder = write_export(tmp_path / "in", hospital(seed=2, admissions=lambda _: 3))
    ordermine.build("extract", folder, workspace=workspace, config={}, accept_changes=True)
    page = ordermine.report(workspace=workspace).read_text("utf-8")
    assert scored not in page
    assert f"another build, {first}" in page
    assert f"(build {built_at()})" in page
    assert ordermine.export("PNA", workspace=workspace)["entry"][0]["resource"]["version"] == built_at()
    assert json.loads((workspace / ".settings.json").read_text()) == {"source": "extract"}


def test_some_simulated_weeks_pass():
    printed = call(sys.executable, ROOT / "benchmarks" / "gate_year.py", "--weeks", 4, "--patients", 1500)
    assert "refused 0 of 4" in printed
