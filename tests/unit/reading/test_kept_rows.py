"""A load that builds on the last one's rows gives what a load from nothing does, and reads only what it must."""

import os
from dataclasses import replace

import duckdb
import pytest

from ordermine.core.errors import InputError
from ordermine.reading import tables
from ordermine.reading.conventions import Conventions
from ordermine.reading.declarations import FileSettings
from ordermine.reading.guessing import declared_tables
from ordermine.reading.sources import load_source
from reading_support import write_files

(ENCOUNTERS,) = (table for table in declared_tables("extract") if table.name == "encounters")
HEADER = "patient_id,encounter_id,arrival_time\n"
FIRST, SECOND = "encounters/1.csv", "encounters/2.csv"


def stay(patient, time="2011-03-14 08:00:00"):
    return f"{HEADER}{patient},e,{time}\n"


def load(connection, folder, table=ENCOUNTERS, **options):
    read = load_source(connection, "main", [table], folder, **options)
    return read, connection.execute("from encounters order by all").fetchall()


@pytest.fixture
def reload(tmp_path, monkeypatch):
    """Writes files and loads again. Gives the names of the files that were read."""
    connection, read, relations = duckdb.connect(), set(), tables.relations

    def noting(scans):
        read.update(scan.path.name for scan in scans)
        return relations(scans)

    def reload(files, **options):
        write_files(tmp_path, files)
        read.clear()
        loaded, names = load(connection, tmp_path, **options), sorted(read)
        assert loaded == load(duckdb.connect(), tmp_path, **options)
        return names

    monkeypatch.setattr(tables, "relations", noting)
    assert reload({FIRST: stay("a")}) == ["1.csv"]
    return reload


def test_only_new_files_are_read(reload):
    assert reload({FIRST: stay("a")}) == []
    assert reload({SECOND: stay("b")}) == ["2.csv"]
    assert reload({"encounters/3.csv": stay("b")}) == ["3.csv"]
    assert reload({}) == []


def test_a_file_rewritten_with_the_same_size_and_time_is_noticed(reload, tmp_path):
    before = (tmp_path / FIRST).stat()
    write_files(tmp_path, {FIRST: stay("z")})
    os.utime(tmp_path / FIRST, ns=(before.st_atime_ns, before.st_mtime_ns))
    assert reload({}) == ["1.csv"]


def test_the_rows_of_a_removed_file_go(reload, tmp_path):
    reload({SECOND: stay("a")})
    (tmp_path / FIRST).unlink()
    assert reload({}) == ["2.csv"]


def test_other_settings_read_the_files_again(reload):
    assert reload({}, table=replace(ENCOUNTERS, config=FileSettings(defaults={"site": "north"}))) == ["1.csv"]
    assert reload({}, conventions=Conventions(time_zone="America/Chicago")) == ["1.csv"]
    assert reload({}, headers_only=True) == []
    assert reload({}) == ["1.csv"]


def test_a_new_file_can_change_how_the_dates_of_all_are_read(reload):
    assert reload({SECOND: stay("b", "14/03/2011 08:00")}) == ["1.csv", "2.csv"]
    assert reload({}) == []
    assert reload({"encounters/3.csv": stay("c", "01/02/2011 08:00")}) == ["1.csv", "2.csv", "3.csv"]


@pytest.mark.parametrize("fault", ["b,e\n", "b,e,soon\n"])
def test_a_refused_file_is_refused_again_and_leaves_no_row(reload, tmp_path, fault):
    for _ in range(2):
        with pytest.raises(InputError, match=r"2\.csv, line 3"):
            reload({SECOND: stay("b") + fault})
    (tmp_path / SECOND).unlink()
    assert reload({}) == ["1.csv"]


def test_a_file_that_changes_while_it_is_read_is_not_trusted(reload, tmp_path, monkeypatch):
    signature, connection = tables.signature, duckdb.connect()
    with monkeypatch.context() as patch:
        patch.setattr(
            tables, "signature", lambda *given: (signature(*given), write_files(tmp_path, {FIRST: stay("z")}))[0]
        )
        load(connection, tmp_path)
    write_files(tmp_path, {FIRST: stay("a")})
    assert load(connection, tmp_path) == load(duckdb.connect(), tmp_path)


def test_the_rows_of_another_source_are_dropped(tmp_path):
    connection = duckdb.connect().execute("create table labevents__rows as select 1; create view labevents as select 1")
    load(connection, write_files(tmp_path, {FIRST: stay("a")}))
    assert connection.execute("show tables").fetchall() == [("encounters",), ("encounters__rows",)]
