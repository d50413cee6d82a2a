"""A build of the same input keeps the last one, and any change at all is noticed."""

import os
import shutil
from datetime import UTC, datetime, timedelta

import duckdb
import pytest

import ordermine
from ordermine.core.workspace import Workspace
from ordermine.engines import unchanged
from support import ROOT, TIMELINE_COLUMNS, run, sql, write_csv

pytestmark = pytest.mark.slow

TODAY = datetime.now(UTC).date()
ROWS = [(patient, "2011-01-01", "lab", code) for patient in "AB" for code in "ab"]
ROWS += [("C", TODAY + timedelta(days=100), "lab", "a")]


class Started(Exception):
    """The build went on to start dbt."""


@pytest.fixture(scope="module")
def built(tmp_path_factory):
    folder = tmp_path_factory.mktemp("unchanged") / "site"
    write_csv(folder / "in" / "timeline" / "one.csv", TIMELINE_COLUMNS, ROWS)
    write_csv(folder / "in" / "notes" / "large.csv", "text", [("unread",)])
    write_csv(folder / "elsewhere" / "_stays.csv", "patient_id,encounter_id,arrival_time", [("A", 1, "2011-01-01")])
    write_csv(folder / "in" / "item_merges.csv", "old_item,new_item", [("lab:c", "lab:a")])
    shutil.copytree(ROOT / "seeds", folder / "seeds")
    config = {"min_item_instances": 1, "max_set_aside_share": 1, "files": {"encounters": "../elsewhere/*.csv"}}
    # A workspace may be inside the input.
    ordermine.build("timeline", folder / "in", workspace=folder / "in" / "w", config=config)
    return folder, config, shutil.copytree(folder, folder.with_name("saved"))


@pytest.fixture
def site(built, monkeypatch):
    """The built folder as it was. A build that does not keep the last one raises Started."""

    def start(*_):
        raise Started

    shutil.rmtree(built[0])
    monkeypatch.setattr("ordermine.engines.building.Dbt", start)
    return shutil.copytree(built[2], built[0])


def build(site, **options):
    return ordermine.build("timeline", site / "in", workspace=site / "in" / "w", **options)


def rewrite(path, old, new):
    """With the same size and time."""
    before, content = path.stat(), path.read_bytes()
    assert old in content
    assert len(old) == len(new)
    path.write_bytes(content.replace(old, new))
    os.utime(path, ns=(before.st_atime_ns, before.st_mtime_ns))


def edit_warehouse(site, statement):
    path = site / "in" / "w" / "warehouse.duckdb"
    before = path.stat()
    with duckdb.connect(path) as warehouse:
        warehouse.execute(statement)
    os.utime(path, ns=(before.st_atime_ns, before.st_mtime_ns))


def move_today(monkeypatch, days):
    class Later(datetime):
        @classmethod
        def now(cls, zone):
            return datetime.now(zone) + timedelta(days=days)

    monkeypatch.setattr(unchanged, "datetime", Later)


def test_the_command_says_that_nothing_changed_and_gives_the_same_summary(site):
    workspace = site / "in" / "w"
    before = (workspace / "warehouse.duckdb").stat()
    finished = run("build", "--source", "timeline", "--input", site / "in", "--workspace", workspace)
    name = sql(workspace, "from build_info")[0]["built_at"].strftime("%Y%m%dT%H%M%SZ")
    assert f"Nothing has changed since build {name}" in finished.stderr
    assert "Kept 2 of 2 items" in finished.stdout
    assert (workspace / "warehouse.duckdb").stat().st_ino == before.st_ino


def test_what_a_build_does_not_depend_on_is_no_change(site, built, monkeypatch):
    (site / "in" / "timeline" / "one.csv").touch()
    (site / "in" / "notes" / "large.csv").write_text("other words")
    Workspace(site / "in" / "w").studies.touch()
    move_today(monkeypatch, 30)
    assert "Nothing has changed" in build(site, config=built[1]).files.notes[-1]


CHANGES = {
    "a row": lambda site: rewrite(site / "in/timeline/one.csv", b"B,", b"D,"),
    "a rule": lambda site: rewrite(site / "in/item_merges.csv", b"lab:c", b"lab:b"),
    "a file that a setting names": lambda site: rewrite(site / "elsewhere/_stays.csv", b"A,1", b"A,2"),
    "a new match of its pattern": lambda site: (site / "elsewhere/more.csv").touch(),
    "a new part of a table": lambda site: (site / "in/timeline/two.csv").touch(),
    "a new table": lambda site: (site / "in/review_decisions.csv").touch(),
    "a removed file": lambda site: (site / "in/item_merges.csv").unlink(),
    "an edited warehouse": lambda site: edit_warehouse(site, "update build_info set item_count = 9"),
    "an unfinished build": lambda site: edit_warehouse(site, "drop table main_work.ordermine__finished"),
    "a killed writer's log": lambda site: (site / "in/w/warehouse.duckdb.wal").touch(),
    "no warehouse": lambda site: (site / "in/w/warehouse.duckdb").unlink(),
    "a damaged record": lambda site: Workspace(site / "in/w").last_build.write_text("[]"),
}


@pytest.mark.parametrize("change", CHANGES.values(), ids=CHANGES)
def test_a_changed_file_is_noticed(site, change):
    change(site)
    with pytest.raises(Started):
        build(site)


@pytest.mark.parametrize("options", [{"full_refresh": True}, {"accept_changes": True}, {"config": {}}], ids=str)
def test_other_options_build(site, options):
    with pytest.raises(Started):
        build(site, **options)


@pytest.mark.parametrize("days", [-2, 99, 200])
def test_a_day_on_which_other_rows_are_in_the_future_builds(site, monkeypatch, days):
    move_today(monkeypatch, days)
    with pytest.raises(Started):
        build(site)


def test_another_release_of_a_library_builds(site, monkeypatch, tmp_path):
    (tmp_path / "duckdb-9.0.dist-info").mkdir()
    monkeypatch.syspath_prepend(tmp_path)
    with pytest.raises(Started):
        build(site)


def basis(site, **settings):
    return unchanged.Basis(Workspace(site / "in" / "w"), {"source": "timeline", "input": str(site / "in")} | settings)


@pytest.mark.parametrize(
    ("name", "old", "new"), [("seeds/ordermine__item_merges.csv", b"old", b"new"), ("in/notes/large.csv", b"un", b"re")]
)
def test_an_edited_seed_or_vocabulary_is_noticed(site, monkeypatch, tmp_path, name, old, new):
    for file in ("dbt_project.yml", "profiles.yml"):
        shutil.copy(ROOT / file, site)
    monkeypatch.setattr("ordermine.engines.project_files.PROJECT", site)
    settings = {"vocabulary": str(site / "in" / "notes")}
    basis(site, **settings).record(tmp_path)
    assert basis(site, **settings).same_build(None)
    rewrite(site / name, old, new)
    assert not basis(site, **settings).same_build(None)


def test_a_file_that_changes_during_a_build_is_not_taken_for_built(site, tmp_path):
    before = basis(site)
    rewrite(site / "in" / "timeline" / "one.csv", b"B,", b"D,")
    before.record(tmp_path)
    assert not basis(site).same_build(None)


@pytest.mark.parametrize(
    ("condition", "is_kept"), [("age > 1", True), ("at < now()", False), ("at < CURRENT_DATE", False)]
)
def test_a_query_that_reads_the_clock_is_always_run(site, tmp_path, condition, is_kept):
    settings = {"files": {"timeline": {"select": f"from timeline where {condition}"}}}
    basis(site, **settings).record(tmp_path)
    assert bool(basis(site, **settings).same_build(None)) == is_kept
