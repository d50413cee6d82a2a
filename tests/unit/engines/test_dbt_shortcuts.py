"""The patches to dbt give what dbt gives, and what they keep is private, optional and free of the user's values."""

import json
import os
import pickle
import sys
import zlib

import pytest
from dbt.compilation import inject_ctes_into_sql
from dbt.contracts.graph.manifest import Manifest
from dbt.contracts.graph.nodes import InjectedCTE

from ordermine.core.workspace import Workspace
from ordermine.engines.code_cache import CodeCache, kept_alone
from ordermine.engines.dbt_runner import Dbt, load_manifest
from ordermine.engines.dbt_shortcuts import inject_ctes
from support import DBT, ROOT, call, copy_project

CTES = [InjectedCTE("a", " a as (select 1)"), InjectedCTE("b", " b as (select 2)")]
QUERIES = [
    "select * from a",
    "\n\n  SELECT x from (with c as (select 1) from c)",
    "-- with a comment; and\n/* with\nanother */ select 'with' as x, cast(y as timestamp with time zone) from a",
    "-- select\r\n-- this\nWITH c as (select 1)\nselect * from c",
    "with\n-- a reason\nc as (select 1) select * from c",
    "with recursive c as (select 1) select * from c",
    "with\n-- a reason\nrecursive c as (select 1) select * from c",
    "with recursively_named as (select 1) select * from recursively_named",
    "(\n-- batch\nwith c as (select 1) select * from c) union all (select 2)",
    "select* from a",
    'with"c" as (select 1) select * from c',
]


@pytest.mark.parametrize("sql", QUERIES)
def test_ephemeral_models_go_where_dbt_puts_them(sql):
    assert inject_ctes_into_sql is not inject_ctes
    assert inject_ctes(sql, CTES) == inject_ctes_into_sql(sql, CTES)
    assert inject_ctes(sql, []) == sql


@pytest.fixture
def folder(tmp_path, monkeypatch):
    monkeypatch.setenv("ORDERMINE_CACHE", str(tmp_path / "cache"))
    return tmp_path / "cache"


def fill(most=9, **entries):
    cache = CodeCache("test", most)
    found = {key: cache.get(key, lambda value=value: value) for key, value in entries.items()}
    cache.save()
    return found


def test_runs_share_what_they_made_in_a_private_file(folder):
    fill(a=b"1")
    fill(b=b"2")
    assert fill(a=b"new", b=b"new", c=b"3") == {"a": b"1", "b": b"2", "c": b"3"}
    (file,) = folder.iterdir()
    assert [path.stat().st_mode & 0o077 for path in (file, folder)] == [0, 0]


@pytest.mark.parametrize(
    "spoil", [lambda file: file.write_bytes(file.read_bytes()[:-3]), lambda file: file.chmod(0o666)]
)
def test_a_damaged_file_or_one_that_others_could_write_is_made_again(folder, spoil):
    fill(a=b"old")
    spoil(*folder.iterdir())
    assert fill(a=b"new") == fill(a=b"newer") == {"a": b"new"}


@pytest.mark.parametrize("name", ["", "a file/cache"])
def test_the_cache_is_optional(tmp_path, monkeypatch, name):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("ORDERMINE_CACHE", name)
    (tmp_path / "a file").touch()
    assert [fill(a=value) for value in (b"1", b"2")] == [{"a": b"1"}, {"a": b"2"}]
    assert len(list(tmp_path.iterdir())) == 1


def test_a_full_cache_drops_what_the_last_run_did_not_use(folder):
    fill(2, a=b"1", b=b"2")
    fill(2, b=b"2", c=b"3")
    assert fill(2, a=b"new", b=b"new") == {"a": b"new", "b": b"2"}


def all_kept(folder):
    entries = [pickle.loads(zlib.decompress(file.read_bytes())) for file in folder.iterdir()]
    return b"".join(value for kept in entries for value in kept.values())


@pytest.mark.slow
def test_workspaces_share_the_manifest_which_names_none_of_them(folder, tmp_path, monkeypatch):
    (tmp_path / "SECRET_WARD").mkdir()
    first = load_manifest(Workspace(tmp_path / "SECRET_WARD"))
    monkeypatch.setattr("ordermine.engines.dbt_runner.Dbt", None)
    assert load_manifest(Workspace(tmp_path / "other")) == first
    assert b"SECRET_WARD" not in all_kept(folder)


@pytest.mark.slow
def test_dbt_compiles_the_same_sql_with_the_shortcuts_and_keeps_no_setting(folder, tmp_path):
    project = copy_project(tmp_path / "clone")
    output = {"type": "duckdb", "path": "warehouse.duckdb", "schema": "{{ 'SECRET_SCHEMA' }}"}
    (project / "profiles.yml").write_text(json.dumps({"ordermine": {"target": "t", "outputs": {"t": output}}}))
    settings = {"source": "eicu", "input": str(ROOT / "SECRET"), "association_models": [{"name": "SECRET"}]}
    command = ["compile", "--no-partial-parse", "--vars", json.dumps(settings)]

    def compiled(target):
        run = json.loads((project / target / "manifest.json").read_text())
        return {
            key: (
                node["depends_on"],
                node["config"],
                node["columns"],
                node.get("compiled_code", "").replace(invocation, ""),
            )
            for key, node in run["nodes"].items()
            for invocation in [run["metadata"]["invocation_id"]]
            # It holds the time of the run.
            if node["name"] != "ordermine__build_info"
        }

    # An empty module of the hook's name leaves dbt as it is.
    (tmp_path / "dbt_ordermine.py").touch()
    call(DBT, *command, "--target-path", "plain", cwd=project, env=os.environ | {"PYTHONPATH": str(tmp_path)})
    assert not folder.exists()
    call(DBT, *command, "--target-path", "cold", cwd=project)
    kept = all_kept(folder)
    setting = {"environment": dict(os.environ), "folder": str(project)}
    arguments = [*command, "--target-path", "warm", "--log-level", "none"]
    request = "".join(json.dumps(line) + "\n" for line in (setting, {"arguments": arguments}, None))
    call(sys.executable, "-m", "ordermine.engines.dbt_process", input=request, cwd=project)
    assert compiled("cold") == compiled("warm") == compiled("plain")
    assert b"ordermine__instances" in kept
    assert b"SECRET_SCHEMA" not in kept
    assert str(ROOT / "SECRET").encode() not in kept


@pytest.mark.slow
def test_the_kept_parse_is_that_of_all_the_settings_and_holds_none(folder, tmp_path):
    settings = {
        "source": "eicu",
        "input": "SECRET",
        "vocabulary": "SECRET",
        "files": {"lab": "SECRET"},
        "min_cell_size": 1,
        "last_date": "2011-01-01",
        "committee": {"review_days": 90},
        "study": {"moments": "first-day", "outcome": "outcome:SECRET", "follow_up_hours": 2},
        "cohorts": [{"name": "SECRET", "item": "team:SECRET"}, {"name": "b", "service": "SECRET"}],
        "matching": {"treated": "SECRET", "control": "b", "diagnoses": ["problem:SECRET"]},
        "association_models": [{"name": "SECRET", "cohort": "SECRET/matched"}],
    }
    (tmp_path / "SECRET_WARD").mkdir()
    home = Workspace(tmp_path / "SECRET_WARD")
    with Dbt(home, home.warehouse, settings) as dbt:
        dbt.parse()
        whole = Manifest.from_msgpack((home.dbt_cache / "partial_parse.msgpack").read_bytes())
        dbt.build("--select", "tag:nothing")
    (file,) = folder.glob("parsed-*")
    (kept,) = map(pickle.loads, pickle.loads(zlib.decompress(file.read_bytes())).values())

    def graph(manifest):
        return {key: (set(node.depends_on_nodes), node.config.to_dict()) for key, node in manifest.nodes.items()}

    assert graph(kept) == graph(whole)
    assert b"SECRET" not in all_kept(folder)


def test_only_the_newest_large_entries_stay_and_no_other_file_goes(folder):
    folder.mkdir(exist_ok=True)
    (folder / "parsed-notes").touch()
    for key in "abc":
        assert kept_alone("parsed", key, key.encode, most=2) == key.encode()
        for file in folder.iterdir():
            os.utime(file, (0, file.stat().st_mtime - 10))
    assert [kept_alone("parsed", key, lambda: b"again", most=9) for key in "cba"] == [b"c", b"b", b"again"]
    assert (folder / "parsed-notes").exists()
