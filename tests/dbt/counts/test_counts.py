"""Counts and ranks against brute force, on random timelines."""

from collections import defaultdict
from datetime import datetime, timedelta

import duckdb
import pytest

import ordermine
import reference
from support import sql, write_timeline

CUT_OFF = 3
MODELS = [
    {"name": "plain"},
    {"name": "first", "pair_rule": "first"},
    {"name": "same instant", "window_hours": 0},
    {"name": "a year", "window_hours": 8760, "start": "2011-03-01"},
    {"name": "period", "start": "2011-02-07", "end": "2011-08-22", "window_hours": 1},
    {"name": "decayed", "decay_window_days": 182.6},
    {"name": "shares decayed's counts", "decay_window_days": 56},
    {"name": "forgets at once", "decay_window_days": 28, "end": "2011-05-04"},
    {"name": "first, decayed", "decay_window_days": 90, "interval_days": 7, "pair_rule": "first"},
    {"name": "clipped", "decay_window_days": 100, "start": "2011-02-09 06:00", "end": "2011-09-20"},
    {"name": "distant end", "decay_window_days": 60, "end": "2020-01-01"},
    {"name": "papers", "comparator": "any-time"},
    {"name": "papers, decayed", "comparator": "any-time", "decay_window_days": 182.6},
    {"name": "it's {{ 1 + 1 }}", "start": "2001-01-01", "end": "2002-01-01"},
]


@pytest.fixture(scope="module", params=[1, pytest.param(2, marks=pytest.mark.slow)])
def built(request, tmp_path_factory):
    folder = tmp_path_factory.mktemp("counts")
    instances = reference.random_timeline(request.param)
    config = {"min_item_instances": CUT_OFF, "min_cell_size": 1, "association_models": MODELS, "batch_instances": 700}
    ordermine.build("timeline", write_timeline(folder / "in", instances), workspace=folder, config=config)
    return folder, instances


def test_items_are_those_with_enough_distinct_instances(built):
    workspace, instances = built
    found = {row["item"]: row["instance_count"] for row in sql(workspace, "from items")}
    assert found == reference.kept_items(instances, CUT_OFF)
    assert "lab:rare" not in found


@pytest.mark.parametrize("model", MODELS, ids=[model["name"] for model in MODELS])
def test_counts_equal_brute_force(built, model):
    workspace, instances = built
    n, singles, pairs, patients = reference.count(instances, CUT_OFF, model)
    rows = sql(workspace, "from associations where model_name = ?", model["name"])
    assert sorted((row["query_item"], row["order_item"]) for row in rows) == sorted(pairs)
    for row in rows:
        pair = row["query_item"], row["order_item"]
        expected = (pairs[pair], singles[pair[0]], singles[pair[1]], n)
        assert all(
            abs(row[name] - value) <= 1e-12 * value + 1e-16 * n
            for name, value in zip(("n_ab", "n_a", "n_b", "n"), expected, strict=True)
        )
        assert row["patients_ab"] == len(patients[pair]) or model["name"] == "forgets at once"


@pytest.mark.parametrize(
    "model", [MODELS[0], MODELS[5], MODELS[8], MODELS[11], MODELS[12]], ids=lambda model: model["name"]
)
def test_both_comparators_equal_brute_force(built, model):
    workspace, instances = built
    counts = reference.count(instances, CUT_OFF, model)
    rows = sql(
        workspace, "from associations where model_name = ? and hash(query_item, order_item) % 9 = 0", model["name"]
    )
    assert len(rows) > 100
    for row in rows:
        cells = (
            row["n_ab"],
            row["n_a"] - row["n_ab"],
            *reference.comparator(counts, model, row["query_item"], row["order_item"]),
        )
        a, b, c, d = cells = [0 if abs(cell) <= 1e-9 * row["n"] else cell for cell in cells]
        if d < 0 or c + d == 0:
            assert (row["relative_risk"], row["odds_ratio"], row["chi_square"]) == (None, None, None)
            continue
        margins, total = (a + b) * (c + d) * (a + c) * (b + d), sum(cells)
        chi_square = total * max(abs(a * d - b * c) - total / 2, 0) ** 2 / margins if margins else None
        a, b, c, d = (cell + 0.5 * (0 in cells) for cell in cells)
        assert (row["relative_risk"], row["odds_ratio"]) == pytest.approx((a / (a + b) / (c / (c + d)), a * d / b / c))
        assert row["chi_square"] == pytest.approx(chi_square, abs=1e-6)


def test_a_decayed_interval_has_the_effective_sample_size(built):
    workspace, instances = built
    # A window whose weights are the squares of the other's.
    squared = {"decay_window_days": 28 / (1 - (1 - 28 / 182.6) ** 2)}
    squares = reference.count(instances, CUT_OFF, squared)[1]
    rows = sql(workspace, "from associations where model_name = 'decayed' and query_item = 'problem:038'")
    assert rows
    for row in rows:
        assert row["ppv_lower"] == pytest.approx(
            reference.wilson_lower(row["ppv"], row["n_a"] ** 2 / squares["problem:038"])
        )


def test_models_that_differ_only_in_decay_are_counted_once(built):
    plans = {
        row["model_name"]: row["definition_key"] for row in sql(built[0], "from main_work.ordermine__model_settings")
    }
    assert plans["decayed"] == plans["shares decayed's counts"] != plans["plain"]


@pytest.mark.parametrize("model", ["plain", "decayed"])
def test_ranks_follow_scores_and_then_keys(built, model):
    by_query = defaultdict(list)
    for row in sql(built[0], "from associations where model_name = ?", model):
        by_query[row["query_item"]].append(row)
    expected = defaultdict(lambda: [None, None])
    for query_item, rows in by_query.items():
        for rank, row in enumerate(sorted(rows, key=lambda row: (-row["ppv"], row["order_item"])), 1):
            expected[query_item, row["order_item"]][0] = rank
        positive = [row for row in rows if (row["odds_ratio"] or 0) > 1 and row["chi_square"] is not None]
        for rank, row in enumerate(sorted(positive, key=lambda row: (-row["chi_square"], row["order_item"])), 1):
            expected[query_item, row["order_item"]][1] = rank
    found = sql(built[0], "from recommendations where model_name = ?", model)
    assert {(row["query_item"], row["order_item"]): [row["ppv_rank"], row["p_value_rank"]] for row in found} == {
        pair: ranks for pair, ranks in expected.items() if min(filter(None, ranks)) <= 100
    }


@pytest.mark.parametrize("model", [MODELS[0], MODELS[5]], ids=["plain", "decayed"])
def test_mean_ppv_equals_brute_force(built, model):
    workspace, instances = built
    _, singles, pairs, _ = reference.count(instances, CUT_OFF, model)
    query = ["problem:038", "lab:38", "lab:many7"]
    orders = {b for a, b in pairs if a in query} - set(query)
    means = {b: sum(pairs.get((a, b), 0) / singles[a] for a in query) / 3 for b in orders}
    rows = ordermine.recommend(
        [*query, "lab:unheard-of"], workspace=workspace, model=model["name"], top=999, explain=True
    )
    assert [row["order_item"] for row in rows] == sorted(means, key=lambda b: (-round(means[b], 11), b))
    for row in rows:
        assert row["score"] == pytest.approx(means[row["order_item"]]) == sum(row["contributions"].values())


@pytest.mark.parametrize("model", [MODELS[0], MODELS[11]], ids=["peers", "any-time"])
def test_several_items_are_pooled_for_the_p_value_ranker(built, model):
    workspace, instances = built
    counts = _, singles, pairs, _ = reference.count(instances, CUT_OFF, model)
    query = ["problem:038", "lab:many7"]
    shares = {a: 1 / singles[a] / sum(1 / singles[a] for a in query) for a in query}
    expected = {}
    for order in {b for a, b in pairs if a in query} - set(query):
        tables = {
            item: (
                pairs.get((item, order), 0),
                singles[item] - pairs.get((item, order), 0),
                *reference.comparator(counts, model, item, order),
            )
            for item in query
        }
        a, b, c, d = cells = [sum(shares[item] * tables[item][cell] for item in query) for cell in range(4)]
        if a * d > b * c:
            margins = (a + b) * (c + d) * (a + c) * (b + d)
            expected[order] = sum(cells) * max(a * d - b * c - sum(cells) / 2, 0) ** 2 / margins
    rows = ordermine.recommend(query, workspace=workspace, model=model["name"], ranker="p-value", top=999)
    assert {row["order_item"]: row["score"] for row in rows} == pytest.approx(expected)
    assert [row["score"] for row in rows] == sorted((row["score"] for row in rows), reverse=True)


def test_an_empty_model_says_so(built):
    with pytest.raises(ordermine.OrdermineError, match="is empty"):
        ordermine.recommend("lab:38", workspace=built[0], model=MODELS[-1]["name"])


@pytest.mark.slow
def test_results_do_not_depend_on_threads_row_order_or_time_zone(tmp_path, monkeypatch):
    instances = reference.random_timeline(3, patients=1500)
    results = []
    for threads, zone in ((1, "Asia/Kolkata"), (8, "America/Los_Angeles")):
        monkeypatch.setenv("TZ", zone)
        instances.reverse()
        config = {"threads": threads, "association_models": [MODELS[5], MODELS[9]]}
        # In one workspace, the second build would reuse the counts of the first.
        folder = tmp_path / str(threads)
        ordermine.build("timeline", write_timeline(folder / "in", instances), workspace=folder, config=config)
        results.append([sql(folder, f"from {table} order by all") for table in ("associations", "recommendations")])
    assert results[0] == results[1]
    assert results[0][1]


@pytest.mark.slow
def test_the_default_model_decays_and_a_misdated_instance_does_not_age_it(tmp_path):
    day = datetime(2012, 5, 1)
    instances = [(f"P{n}", day - timedelta(days=n % 60), item) for n in range(1300) for item in ("lab:a", "lab:b")]
    instances += [("last believable", day + timedelta(days=90), "lab:a")]
    misdated = [("typo", day + timedelta(days=90, seconds=1), "lab:a")]
    instances += [(f"Q{n}", day, "lab:a") for n in range(900)]
    summary = ordermine.build("timeline", write_timeline(tmp_path / "in", instances + misdated), workspace=tmp_path)
    assert summary.models[0]["decay_window_days"] == 182.6
    assert summary.models[0]["n"] == pytest.approx(reference.count(instances, 5, {"decay_window_days": 182.6})[0])
    assert [row["patient_id"] for row in sql(tmp_path, "from set_aside_rows where reason like 'misdated%'")] == ["typo"]


@pytest.mark.slow
def test_set_aside_rows_outlast_their_files_and_the_warehouses_name(tmp_path):
    (file := tmp_path / "in" / "timeline.parquet").parent.mkdir()
    duckdb.sql("""
        select nullif('P' || n, 'P0') as patient_id, timestamp '2011-01-01' as item_time, 'lab' as category, 'a' as code
        from range(30) as rows (n)
    """).write_parquet(str(file))
    ordermine.build("timeline", file.parent, workspace=tmp_path)
    file.unlink()
    with duckdb.connect() as client:
        client.execute(f"attach '{tmp_path / 'warehouse.duckdb'}' as other (read_only)")
        assert client.execute("select reason from other.set_aside_rows").fetchall() == [("no patient id",)]
