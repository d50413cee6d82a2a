"""The ranker `learned`: examples against brute force, algebra against scikit-learn, and its life in a workspace."""

import random
import shutil
from collections import defaultdict
from datetime import datetime, timedelta
from itertools import product

import duckdb
import numpy as np
import pytest
from scipy import sparse, special
from sklearn.linear_model import LogisticRegression, Ridge

import ordermine
import reference
from ordermine.core.database import query
from ordermine.engines.working_copy import working_copy
from ordermine.ranking.counts import ModelCounts
from ordermine.ranking.learned import blending, regressions
from ordermine.ranking.learned.contexts import ContextWeights
from ordermine.ranking.learned.examples import SELECTION, CaseExamples, WeightedExamples, load_examples
from ordermine.ranking.learned.fitting import fit
from ordermine.ranking.learned.trial import without_fold
from ordermine.ranking.learned.weights import Weights
from ordermine.ranking.situations import Situation, as_contexts
from ordermine.studies.prediction.contest import train
from reference import is_order, is_validation
from support import needs_public_data, run, run_json, sql, write_csv, write_timeline

HOUR = timedelta(hours=1)
MODEL = {"name": "m", "decay_window_days": 400}
CONFIG = {"min_item_instances": 1, "association_models": [MODEL]}
QUERY = ["problem:0", "lab:first", "lab_result:noise1"]


def hospital(patients=300):
    """Each problem has its own orders. Everyone gets 15 routine ones on day three, too late for any case's window."""
    rng, instances = random.Random(0), []
    for patient in range(patients):
        arrival, problem = datetime(2011, 1, 3) + timedelta(days=patient * 2), patient % 4
        events = [(0, f"problem:{problem}"), (1, "lab:first")]
        events += [(0.5, f"lab_result:noise{number}") for number in range(8) if rng.random() < 0.5]
        events += [(rng.randint(2, 5), f"lab:{problem}-{number}") for number in range(6) if rng.random() < 0.7]
        events += [(40, "lab_result:noise0"), *((60, f"lab:routine{number}") for number in range(15))]
        events += [(3, "imaging:rare"), (0, "problem:rare")] * (patient % 30 == 0)
        instances += [(f"P{patient}", arrival + hours * HOUR, item) for hours, item in events]
    return instances


def build(folder, instances, config=CONFIG):
    source = write_timeline(folder / "in", instances)
    ordermine.build("timeline", source, workspace=folder, config=config, accept_changes=True)
    return folder


@pytest.fixture(scope="module")
def fitted(tmp_path_factory):
    workspace = build(tmp_path_factory.mktemp("learned"), hospital())
    unfitted = ordermine.recommend(QUERY, workspace=workspace)
    assert unfitted[0]["ranker"] == "ppv"
    assert "not fitted" in unfitted.notes[0]
    assert not (workspace / "learned").exists()
    run_json("recommend", *QUERY, "--ranker", "learned", "--workspace", workspace)
    return workspace


@pytest.fixture(scope="module")
def sample():
    rng = np.random.default_rng(0)
    items = sparse.csr_array(rng.random((300, 12)) < np.geomspace(0.6, 0.01, 12))
    truth, weights, folds = sparse.csr_array(rng.random((300, 3)) < 0.3), rng.random(300), np.arange(300) % 5
    cases, orders = CaseExamples(items, weights, folds, truth, folds, folds, weights), np.array([1, 4, 10])
    inputs = items.toarray() / np.sqrt(np.maximum(items.sum(axis=1), 1))[:, None]
    return cases, WeightedExamples(items, weights, folds), orders, inputs


def test_the_ridge_regressions_without_a_fold_equal_scikit_learns(sample):
    cases, charts, orders, inputs = sample
    kept = cases.folds != 0
    sums = regressions.Sums.of(cases, charts, orders) - regressions.Sums.of(
        cases.take(~kept), charts.take(~kept), orders
    )
    ridge = Ridge(alpha=2).fit(inputs[kept], cases.truth.toarray()[kept], cases.weights[kept])
    assert regressions.next_orders(sums, 2).slopes == pytest.approx(ridge.coef_.T, abs=1e-4)
    for slopes, order in zip(regressions.same_chart(sums, orders, 2).slopes.T, orders, strict=True):
        ridge = Ridge(alpha=2).fit(np.delete(inputs[kept], order, axis=1), inputs[kept, order], cases.weights[kept])
        assert slopes == pytest.approx(np.insert(ridge.coef_, order, 0), abs=1e-4)


def test_the_blend_equals_scikit_learns_and_collapses_to_the_same_sum(sample):
    cases, charts, orders, inputs = sample
    blend = blending.Blend.of(regressions.Sums.of(cases, charts, orders), orders, 2)
    terms = np.array([term.ravel() for term in blend.terms(cases.items)], float)
    outcomes, weights = cases.truth.toarray().ravel(), np.repeat(cases.weights, 3)
    coefficients, _ = blending.fit_logistic(terms, outcomes, weights)
    theirs = LogisticRegression(alpha=blending.BLEND_PENALTY, fit_intercept=False, solver="newton-cholesky", tol=1e-10)
    assert coefficients @ terms == pytest.approx(
        theirs.fit(terms.T, outcomes, weights).decision_function(terms.T), abs=1e-3
    )
    pairs, intercepts, size_weight = blend.collapse(coefficients)
    collapsed = inputs @ pairs + intercepts + size_weight * np.log(np.maximum(cases.items.sum(axis=1), 1))[:, None]
    assert collapsed.ravel() == pytest.approx(coefficients @ terms, abs=1e-4)


@pytest.mark.slow
def test_it_finds_the_planted_orders_at_their_true_probability_and_explains_them(fitted):
    rows = ordermine.recommend(QUERY, workspace=fitted, ranker="learned", top=6, explain=True)
    assert {row["order_item"] for row in rows} == {f"lab:0-{number}" for number in range(6)}
    assert np.mean([row["score"] for row in rows]) == pytest.approx(0.7, abs=0.15)
    for row in rows:
        assert next(iter(row["contributions"])) == "problem:0"
        assert special.expit(row["baseline"] + sum(row["contributions"].values())) == pytest.approx(row["score"])


@pytest.mark.slow
def test_it_is_the_default_for_several_items_only_while_it_is_current_and_better(fitted, tmp_path):
    rows = ordermine.recommend_cases({"one": QUERY[:1], "several": QUERY, "none": ["a", "b"]}, workspace=fitted, top=1)
    assert [row["ranker"] for row in rows] == ["ppv", "learned", "popularity"]
    assert "learned beat ppv on 300 held-back patients" in rows.notes[-1]
    assert ordermine.recommend(QUERY, workspace=fitted, ranker="ppv")[0]["ranker"] == "ppv"

    changes = {"gain_lower = -0.01": "did not clearly beat", "built_at = '2020-01-01'": "not fitted", "": "not fitted"}
    for change, reason in changes.items():
        stored = shutil.copytree(fitted, tmp_path, dirs_exist_ok=True) / "learned" / "model_1.duckdb"
        if change:
            with duckdb.connect(stored) as database:
                database.execute(f"update fit set {change}")
        else:
            stored.write_text("damaged")
        rows = ordermine.recommend(QUERY, workspace=tmp_path)
        assert rows[0]["ranker"] == "ppv"
        assert reason in rows.notes[-1]


def publish(workspace, file):
    notes = ordermine.publish(workspace=workspace, out=file.with_suffix("")).notes
    (file.with_suffix("") / "ordermine.duckdb").rename(file)
    return notes[1:]


@pytest.mark.slow
def test_published_weights_obey_the_small_cell_rule_and_sql_scores_them(fitted, tmp_path):
    publish(fitted, tmp_path / "draft.duckdb")
    (tmp_path / "draft.duckdb").rename(tmp_path / "moved.duckdb")

    def ask(text, *parameters):
        return sql(tmp_path, text, *parameters, database="moved.duckdb")

    shown = ask(
        "select a.item as a, b.item as b, weight from learned_weights "
        "join learned_items a on query_id = a.item_id join learned_items b on order_id = b.item_id"
    )
    patients = defaultdict(set)
    events = defaultdict(list)
    for patient, time, item in hospital():
        events[patient].append((time, item))
    for patient, found in events.items():
        for (a_time, a), (b_time, b) in ((one, other) for one in found for other in found):
            if a != b and is_order(b) and timedelta() <= b_time - a_time <= 24 * HOUR:
                patients[a, b].add(patient)
    assert all(len(patients[row["a"], row["b"]]) >= 11 for row in shown)
    assert not ask("from learned_items where item like '%rare'")

    weights = {(row["a"], row["b"]): row["weight"] for row in shown}
    items = {row["item"]: row for row in ask("from learned_items")}
    scored = ask("from recommend_learned(?)", [*QUERY, "unknown"])
    assert {row["order_item"] for row in scored[:6]} == {f"lab:0-{number}" for number in range(6)}
    own = {row["order_item"]: row for row in ordermine.recommend(QUERY, workspace=fitted, top=99, explain=True)}
    curve = np.array([list(row.values())[2:] for row in ask("from learned_curves where inputs = 0 order by all")]).T
    for row in scored:
        order = items[row["order_item"]]
        parts = {item: weights[item, order["item"]] / 3**0.5 for item in QUERY if (item, order["item"]) in weights}
        assert parts == pytest.approx({item: own[order["item"]]["contributions"][item] for item in parts}, abs=0.005)
        log_odds = order["intercept"] + order["size_weight"] * np.log(3) + sum(parts.values())
        assert row["score"] == pytest.approx(special.expit(np.interp(log_odds, *curve)))


def published_weights(ask):
    """The published tables, in the form that Python scores."""
    items = ask("from learned_items join learned_item_contexts using (item_id) order by item_id")
    orders = [item for item in items if item["intercept"] is not None]
    timed = [place for place, item in enumerate(items) if item["is_timed"]]
    sites = [row["site"] for row in ask("select distinct site from learned_site_weights order by site")]

    def matrix(table, key, rows):
        found = {(row[key], row["order_id"]): row["weight"] for row in ask(f"from {table}")}
        return np.array([[found.get((row, order["item_id"]), 0) for order in orders] for row in rows])

    def column(name):
        return np.array([order[name] for order in orders])

    ids = [item["item_id"] for item in items]
    context = ContextWeights(
        sites,
        matrix("learned_site_weights", "site", sites),
        np.array(timed),
        matrix("learned_recent_weights", "query_id", ids)[timed],
        *map(column, ("recent_intercept", "hour_weight", "base")),
        np.array([list(row.values())[2:] for row in ask("from learned_blends order by inputs")]),
        np.array([row["calibrated"] for row in ask("from learned_curves order by all")]).reshape(16, -1),
    )
    pairs, keys = matrix("learned_weights", "query_id", ids), [item["item"] for item in items]
    return Weights(keys, column("item").tolist(), pairs, column("intercept"), items[0]["size_weight"], context)


@pytest.fixture(scope="module")
def with_sites(tmp_path_factory):
    """North has a habit that three patients at south share, and one that none do. A third site has five patients."""
    folder, instances, encounters = tmp_path_factory.mktemp("sites"), hospital(), []
    for patient in range(300):
        arrival = datetime(2011, 1, 3) + timedelta(days=patient * 2)
        site = "tiny" if patient < 5 else "north" if patient // 4 % 2 else "south"
        habits = ["few", "none"] if site == "north" else ["few"] * (patient in (288, 289, 290))
        instances += [(f"P{patient}", arrival + 6 * HOUR, f"imaging:{habit}") for habit in habits]
        encounters.append((f"P{patient}", f"E{patient}", arrival, site))
    write_csv(folder / "in" / "encounters.csv", ("patient_id", "encounter_id", "arrival_time", "site"), encounters)
    publish(
        build(folder, instances, {"min_item_instances": 1, "association_models": [{"name": "m"}]}), folder / "p.duckdb"
    )
    return folder


@pytest.mark.slow
def test_the_command_and_a_cases_file_take_the_site_and_hours(with_sites, tmp_path):
    options = "--ranker", "learned", "--top", 99, "--workspace", with_sites
    given = "--site", "north", "--hours-since-arrival", 2, "--hours-ago", "lab:first=1", "--explain"
    north = {row["order_item"]: row for row in run_json("recommend", *QUERY, *options, *given)}
    habit = north["imaging:none"]
    assert habit["score"] > 0.8 and next(iter(habit["contributions"])) == "site"
    assert special.expit(habit["baseline"] + sum(habit["contributions"].values())) == pytest.approx(habit["score"])

    sites = "north", "south", "west", ""
    rows = [(f"at {site}", item, site, 2, 1 if item == "lab:first" else "") for site in sites for item in QUERY]
    write_csv(tmp_path / "cases.csv", ("case_id", "item", "site", "hours_since_arrival", "hours_ago"), rows)
    found = ordermine.recommend_cases(tmp_path / "cases.csv", workspace=with_sites, ranker="learned", top=99)
    at_north, at_south, at_west, anywhere = (row["score"] for row in found if row["order_item"] == "imaging:none")
    assert at_north == pytest.approx(habit["score"]) and at_south < 0.2 < at_west == anywhere < 0.8
    assert "no weights for the site 'west'" in found.notes[-1]

    assert "Only --ranker learned" in ordermine.recommend(QUERY, workspace=with_sites, ranker="ppv", site="x").notes[-1]
    with pytest.raises(ordermine.OrdermineError, match="not among the items"):
        ordermine.recommend(QUERY, workspace=with_sites, hours_ago={"problem:1": 1})


@pytest.mark.slow
def test_a_small_site_is_not_published_and_a_few_patients_look_like_none(with_sites):
    shown = "select site, item, weight from learned_site_weights join learned_items on order_id = item_id"
    weights = {(row["site"], row["item"]): row["weight"] for row in sql(with_sites, shown, database="p.duckdb")}
    assert {site for site, _ in weights} == {"north", "south"}
    assert weights["north", "imaging:none"] > 1
    # On the true counts, 3 of 147 and 0 of 147, these would differ by a fifth or more.
    assert weights["south", "imaging:few"] == pytest.approx(weights["south", "imaging:none"], rel=0.07)


@pytest.mark.slow
def test_sql_scores_every_choice_of_inputs_as_python_does_under_any_alias(with_sites):
    weights = published_weights(lambda text: sql(with_sites, text, database="p.duckdb"))
    query_row = sparse.csr_array(np.isin(weights.items, QUERY)[None])
    with duckdb.connect() as client:
        client.execute(f"attach '{with_sites / 'p.duckdb'}' as other (read_only)")
        for site, hours, ages, at_set in product(
            [None, "south", "tiny"], [None, 30], [None, [9, 1, 0.5]], [False, True]
        ):
            scored = client.execute(
                "select order_item, score from other.recommend_learned("
                "?, site := ?, hours_since_arrival := ?, hours_ago := ?, at_order_set := ?)",
                [QUERY, site, hours, ages, at_set],
            ).fetchall()
            situation = Situation(site or "", hours, dict(zip(QUERY, ages or [], strict=False)), at_set)
            chances = weights.probabilities(query_row, as_contexts([situation], weights.rows))[0]
            expected = {order: at for order, at in zip(weights.orders, chances, strict=True) if order not in QUERY}
            assert dict(scored) == pytest.approx(expected, rel=1e-4)


@pytest.mark.slow
def test_examples_and_held_back_counts_equal_brute_force_and_nothing_leaks(tmp_path):
    end = datetime(2011, 9, 5, 3)
    model = MODEL | {"end": end}

    def learn(folder, instances):
        with working_copy(build(folder, instances)) as copy:
            train(copy, [model], None, {"moments": "auto"}, SELECTION)
            with copy.connect() as warehouse:
                examples = load_examples(warehouse, "m")
                rest = without_fold(ModelCounts(warehouse, "m", examples.keys), examples, 0)
                sources = query(
                    warehouse,
                    "select patient_id, offset_us from main_work.ordermine__learning_cases "
                    "join main_work.ordermine__patients using (patient_key) order by case_key",
                )
        return examples, rest, sources

    examples, rest, sources = learn(tmp_path / "a", hospital())
    training = [row for row in hospital() if not is_validation(row[0]) and row[1] < end]
    keys, cases = np.array(examples.keys), examples.cases
    arrivals = {patient: time for patient, time, _ in sorted(training, reverse=True)}
    moments = {(p, time) for p, time, item in training if is_order(item) and time < arrivals[p] + 24 * HOUR}
    assert len(sources) == len(moments)
    for place, source in enumerate(sources):
        patient = source["patient_id"]
        moment = arrivals[patient] + timedelta(microseconds=source["offset_us"])
        events = [(time, item) for owner, time, item in training if owner == patient]
        known = {item for time, item in events if time < moment}
        ordered = {item for time, item in events if is_order(item) and time < moment + 24 * HOUR}
        assert set(keys[cases.items[[place]].indices]) == known
        assert set(keys[examples.orders][cases.truth[[place]].indices]) == ordered - known
        hours_ago = {item: (moment - time) / HOUR for time, item in sorted(events, reverse=True) if time < moment}
        fresh = [max(1 - hours_ago.get(item, 4) / 4, 0) ** 2 for item in keys]
        assert examples.contexts.freshness[[place]].toarray()[0] == pytest.approx(fresh)
        assert examples.contexts.hours_since_arrival[place] == pytest.approx((moment - arrivals[patient]) / HOUR)
        age = (end - datetime(1970, 1, 5)).days // 28 - (arrivals[patient] - datetime(1970, 1, 5)).days // 28
        share = 1 / sum(owner == patient for owner, _ in moments)
        assert cases.weights[place] == pytest.approx((1 - 28 / 400) ** age * share)

    settings = {"decay_window_days": 400, "end": str(end)}
    _, singles, _, _ = reference.count(training, 1, settings)
    assert examples.charts.weights @ examples.charts.items == pytest.approx([singles[item] for item in keys])
    held_back = {source["patient_id"] for source, fold in zip(sources, cases.folds, strict=True) if fold == 0}
    _, singles, pairs, _ = reference.count([row for row in training if row[0] not in held_back], 1, settings)
    assert rest.n_a == pytest.approx([singles.get(item, 0) for item in keys])
    for (a, b), n_ab in pairs.items():
        assert rest.n_ab[rest.rows[a], rest.columns[b]] == pytest.approx(n_ab)
    assert np.count_nonzero(rest.n_ab) == len(pairs)

    changed = [(p, time, "lab:0-0" if is_validation(p) or time >= end else item) for p, time, item in hospital()]
    other = learn(tmp_path / "b", changed)[0]
    assert fit(other).weights.pairs == pytest.approx(fit(examples).weights.pairs, abs=1e-4)


@pytest.mark.slow
def test_publishing_fits_on_need_and_a_source_that_becomes_too_small_is_refused(tmp_path):
    build(tmp_path, hospital(40), CONFIG | {"min_cell_size": 1})
    assert publish(tmp_path, tmp_path / "published.duckdb") == []
    own = ordermine.recommend("lab:first", workspace=tmp_path, ranker="learned", top=1)
    assert own[0]["ranker"] == "learned"
    assert sql(tmp_path, "from recommend_learned(['lab:first'])", database="published.duckdb")

    build(tmp_path, hospital(12))
    assert "not fitted" in ordermine.recommend(QUERY, workspace=tmp_path).notes[-1]
    refused = run("recommend", *QUERY, "--ranker", "learned", "--workspace", tmp_path)
    assert refused.returncode == 1
    assert refused.stderr.splitlines()[-1].startswith("Error: The ranker 'learned' needs 20 patients")
    assert "needs 20 patients" in publish(tmp_path, tmp_path / "empty.duckdb")[0]
    assert sql(tmp_path, "from recommend_learned(['problem:0'])", database="empty.duckdb") == []


@needs_public_data
@pytest.mark.slow
def test_it_beats_ppv_on_real_orders_and_is_calibrated(workspace_of):
    workspace = workspace_of("eicu")
    study = ordermine.evaluate(workspace=workspace)
    ppv, learned, popularity = study.tables["accuracy"]
    assert ppv["end_time"] is None
    assert ppv["recall"] > popularity["recall"] > 0.1
    assert ppv["auc_lower"] < ppv["auc"] < ppv["auc_upper"]
    assert learned["recall"] - popularity["recall"] > 1.5 * (ppv["recall"] - popularity["recall"])
    assert learned["recall"] - popularity["recall"] > 0.085
    assert learned["auc"] >= ppv["auc"]
    bands = [band for band in study.tables["calibration"] if band["predicted"] * band["predictions"] > 200]
    assert [band["observed"] for band in bands] == pytest.approx([band["predicted"] for band in bands], rel=0.3)
    assert sql(workspace, "from study_runs", database="studies.duckdb")[0]["figures"] == ["evaluate", "calibration"]
