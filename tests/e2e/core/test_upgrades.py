"""A workspace that each released format's own code wrote opens, answers, keeps its results and builds on."""

import json
import shutil
from functools import partial

import pytest

import ordermine
from support import RELEASES, released_command, run_json, sql

pytestmark = pytest.mark.slow
QUERY = ["admission_diagnosis:icd9/486", "lab:CBC"]
CONFIG = {"association_models": [{"name": "recent", "decay_window_days": 365}, {"name": "all"}]}
ANSWERS = [("search", "culture"), ("recommend", QUERY[0]), ("recommend", *QUERY, "--ranker", "learned")]


@pytest.fixture(scope="module", params=RELEASES)
def released(request, tmp_path_factory):
    """The input, the workspace, and a function that runs the release's command line on it."""
    folder = tmp_path_factory.mktemp("release")
    old = released_command(RELEASES[request.param], folder)
    (folder / "config.yml").write_text(json.dumps(CONFIG))
    old("simulate", "in", "--patients", 800)
    old("build", "--source", "extract", "--input", "in", "--config", "config.yml")
    assert sql(folder / "workspace", "from build_info")[0]["format_version"] == request.param
    old("window-study", "--months", "6,24")
    old("recommend", *QUERY, "--ranker", "learned")
    return folder / "in", folder / "workspace", old


def test_it_answers_as_it_did_and_keeps_its_fit(released):
    _, workspace, old = released
    before = {path: path.read_bytes() for path in workspace.rglob("*.duckdb")}
    for arguments in ANSWERS:
        found, expected = (
            run_json(*arguments, "--workspace", workspace),
            json.loads(old(*arguments, "--format", "json")),
        )
        for row, expected_row in zip(found, expected, strict=True):
            for name, value in expected_row.items():
                assert row[name] == (pytest.approx(value, rel=1e-9) if isinstance(value, float) else value)
    assert ordermine.export("486", workspace=workspace)["entry"][0]["resource"]["action"]
    published = {row["table"]: row["rows"] for row in ordermine.publish(workspace=workspace)}
    assert all(published[f"learned_{name}"] for name in ("items", "weights", "order_sets"))
    ask = partial(sql, workspace / "published", database="ordermine.duckdb")
    scored = ask("from recommend_learned(?)", QUERY)
    assert scored and ask("from recommend_learned(?, site := 'Main', hours_since_arrival := 2)", QUERY) == scored
    assert "Is recent data better than more data?" in ordermine.report(workspace=workspace).read_text("utf-8")
    assert {path: path.read_bytes() for path in before} == before


def test_studies_run_on_it_and_a_build_goes_on_from_it(released, tmp_path):
    source, original, _ = released
    workspace = shutil.copytree(original, tmp_path / "workspace")
    accuracy = "from accuracy where study = 'window-study' order by method"
    stored = sql(workspace, accuracy, database="studies.duckdb")
    assert ordermine.compare("attending-only", "teaching", resamples=100, workspace=workspace).tables["matching_pairs"]
    # The old fit knows no hours, so this one replaces it.
    timed = ordermine.recommend(QUERY, ranker="learned", hours_since_arrival=2, explain=True, workspace=workspace)
    assert "hours_since_arrival" in timed[0]["contributions"]
    assert ordermine.evaluate(workspace=workspace, rankers=["ppv"]).tables["accuracy"]
    assert ordermine.outcome_study(workspace=workspace, days=365, test_period="2012").answer

    for folder in (workspace, tmp_path / "fresh"):
        ordermine.build("extract", source, workspace=folder, config=CONFIG)
    tables = "select schema_name, table_name from duckdb_tables() order by all"
    for question in (tables, "from associations order by all", "from learned_order_sets order by all"):
        assert sql(workspace, question) == sql(tmp_path / "fresh", question)
    assert sql(workspace, accuracy, database="studies.duckdb") == stored
