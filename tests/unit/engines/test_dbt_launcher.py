"""One import of dbt serves many runs, and no run outlives its caller's wish."""

import os
import signal
from contextlib import suppress
from pathlib import Path

import duckdb
import pytest

from ordermine.core.errors import OutOfMemoryError, SettingError
from ordermine.core.workspace import Workspace
from ordermine.engines.dbt_runner import Dbt
from support import ROOT

pytestmark = pytest.mark.slow
SAMPLE = {"source": "extract", "input": str(ROOT / "sample")}
SEED = ("--select", "ordermine__route_groups")


def dbt_in(folder, progress=None, **settings):
    folder.mkdir(exist_ok=True)
    return Dbt(Workspace(folder), folder / "warehouse.duckdb", SAMPLE | settings, progress)


def test_runs_share_a_process_but_not_a_database_or_a_failure(tmp_path):
    with pytest.raises(SettingError), dbt_in(tmp_path / "bad", source="nothing") as first:
        first.build(*SEED)
    for name in "ab":
        with dbt_in(tmp_path / name) as dbt:
            dbt.build(*SEED)
        assert dbt.process is first.process
        with duckdb.connect(tmp_path / name / "warehouse.duckdb") as warehouse:
            assert warehouse.sql("from main_rules.ordermine__route_groups").fetchall()


def test_an_interrupted_run_frees_its_database(tmp_path):
    def interrupt(*_):
        raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt), dbt_in(tmp_path, interrupt) as dbt:
        dbt.build()
    with duckdb.connect(tmp_path / "warehouse.duckdb") as warehouse:
        assert not warehouse.sql("from duckdb_tables() where table_name = 'associations'").fetchall()


def test_a_killed_run_says_so(tmp_path):
    def kill(*_):
        for process in Path("/proc").glob("[0-9]*/stat"):
            with suppress(OSError):
                if process.read_text().rpartition(")")[2].split()[1] == str(dbt.process.pid):
                    os.kill(int(process.parent.name), signal.SIGKILL)

    with pytest.raises(OutOfMemoryError), dbt_in(tmp_path, kill) as dbt:
        dbt.build()
