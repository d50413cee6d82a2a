"""The site, the hours and the calibration curve of `learned`, on arrays with known probabilities."""

from dataclasses import replace
from datetime import datetime

import numpy as np
import pytest
from scipy import sparse, special
from sklearn.linear_model import Ridge

from ordermine.core.errors import OrdermineError
from ordermine.ranking.learned import context_views
from ordermine.ranking.learned.contexts import KNOTS, Contexts, freshness
from ordermine.ranking.learned.curves import fit_curve
from ordermine.ranking.learned.examples import CaseExamples, Examples, WeightedExamples
from ordermine.ranking.learned.fitting import fit
from ordermine.ranking.learned.saving import save
from ordermine.ranking.learned.storage import FIT_VERSION, StoredFit, Summary
from ordermine.ranking.situations import Situation, as_contexts, read_cases

CUES, ORDERS = 6, 8
BY_SITE, BY_RECENCY, BY_HOUR = 0, 1, 2


def planted(count, seed):
    """Order 0 is a habit of one site, 1 follows a fresh cue, and 2 comes early. All are likelier at an order set."""
    rng = np.random.default_rng(seed)
    cues, ages = rng.random((count, CUES)) < 0.5, rng.exponential(3, (count, CUES))
    sites, hours, at_set = rng.choice(["a", "b", "c"], count), rng.uniform(0, 24, count), rng.random(count) < 0.3
    log_odds = np.full((count, ORDERS), -2.0) + at_set[:, None]
    log_odds[:, BY_SITE] += 3 * (sites == "a")
    log_odds[:, BY_RECENCY] += 3 * (cues[:, 0] & (ages[:, 0] < 1))
    log_odds[:, BY_HOUR] += 3 - np.log1p(hours)
    log_odds[:, 3:] += 2 * cues[:, 1:]
    truth = rng.random(log_odds.shape) < special.expit(log_odds)
    queries, charts = (sparse.csr_array(np.hstack([cues, orders])) for orders in (truth & False, truth))
    places, ones = np.arange(count), np.ones(count)
    return Examples(
        "m",
        [{"item": f"lab:{place:02}", "category": "lab"} for place in range(CUES + ORDERS)],
        CUES + np.arange(ORDERS),
        CaseExamples(queries, ones, places % 5, sparse.csr_array(truth), places, ones.astype(int), ones),
        WeightedExamples(charts, ones, places % 5),
        Contexts(sites, hours, at_set, ones > 0, freshness(ages[cues], *cues.nonzero(), queries.shape)),
        sites,
    )


@pytest.fixture(scope="module")
def fitted():
    return fit(planted(3000, 0))


@pytest.fixture(scope="module")
def unseen():
    return planted(6000, 1)


def loss(chances, examples):
    truth = examples.cases.truth.toarray()
    return -np.log(np.where(truth, chances, 1 - chances)).mean(axis=0)


def test_the_context_regression_without_a_fold_equals_scikit_learns_and_collapses_to_its_terms():
    examples = planted(300, 0)
    layout, kept, rates = context_views.Layout.of(examples), examples.cases.folds != 0, np.full(ORDERS, 0.25)
    sums = context_views.ContextSums.of(examples, layout) - context_views.ContextSums.of(examples.of_fold(0), layout)
    views = context_views.ContextViews.of(sums, layout, (rates, rates), 2)
    contexts, truth = examples.contexts, examples.cases.truth.toarray()
    terms = np.array(list(views.terms(contexts, np.ones(truth.shape, bool)))).reshape(-1, *truth.shape)

    inputs = layout.inputs(contexts).toarray()
    theirs = Ridge(alpha=2).fit(inputs[kept], truth[kept]).predict(inputs)
    ours = terms[1] + terms[3] + terms[5] - terms[5][kept].mean(axis=0) + truth[kept].mean(axis=0)
    assert ours == pytest.approx(theirs, abs=1e-4)
    at_a = kept & (contexts.sites == "a")
    shrunk = (truth[at_a].sum(axis=0) + 5 * 0.25) / (at_a.sum() + 5)
    assert terms[0][at_a][0] == pytest.approx(special.logit(shrunk) - special.logit(0.25), abs=1e-5)

    coefficients = np.arange(1.0, 9)
    sites, recent, intercepts, hours = views.collapse(coefficients)
    collapsed = contexts.site_inputs(layout.sites) @ sites + contexts.recent_inputs(layout.timed) @ recent + intercepts
    assert collapsed + np.outer(contexts.hour_inputs, hours) == pytest.approx(
        np.tensordot(coefficients, terms, 1), abs=1e-4
    )


@pytest.mark.parametrize(
    ("fields", "order"),
    [(["sites"], BY_SITE), (["has_hours_ago", "freshness"], BY_RECENCY), (["hours_since_arrival"], BY_HOUR)],
)
def test_each_input_helps_alone_with_the_order_that_depends_on_it(fitted, unseen, fields, order):
    queries = unseen.cases.items
    given = replace(Contexts.none(*queries.shape), **{field: getattr(unseen.contexts, field) for field in fields})
    alone, helped = (loss(fitted.weights.probabilities(queries, contexts), unseen) for contexts in (None, given))
    assert (alone - helped)[order] > 0.03
    assert np.delete(alone - helped, order) == pytest.approx(0, abs=0.01)


def test_no_context_or_an_unknown_site_ranks_as_the_items_alone_do(fitted, unseen):
    queries = unseen.cases.items
    none = Contexts.none(*queries.shape)
    plain, old = fitted.weights.probabilities(queries), replace(fitted.weights, context=None).probabilities(queries)
    at_set = fitted.weights.probabilities(queries, replace(none, at_order_set=~none.at_order_set))
    assert (plain.argsort() == old.argsort()).all() and (at_set.argsort() == old.argsort()).all()
    assert (fitted.weights.probabilities(queries, replace(none, sites=np.full(len(plain), "z"))) == plain).all()


def test_it_is_calibrated_at_order_sets_only_when_it_is_told_of_them(fitted, unseen):
    at_sets = unseen.with_cases(unseen.contexts.at_order_set)
    truth, untold = (
        at_sets.cases.truth.toarray(),
        replace(at_sets.contexts, at_order_set=~at_sets.contexts.at_order_set),
    )
    assert fitted.weights.probabilities(at_sets.cases.items, untold).mean() < truth.mean() - 0.1
    said = fitted.weights.probabilities(at_sets.cases.items, at_sets.contexts)
    for band in (said < 0.3, (said >= 0.3) & (said < 0.6), said >= 0.6):
        assert said[band].mean() == pytest.approx(truth[band].mean(), abs=0.03)


def test_a_curve_finds_a_known_bend_and_never_falls():
    rng = np.random.default_rng(0)
    log_odds = rng.uniform(-6, 4, 200_000)
    draws, ones = rng.random(len(log_odds)), np.ones(len(log_odds))
    curve = fit_curve(log_odds, draws < special.expit(np.minimum(log_odds, log_odds / 2) + 0.5), ones)
    assert curve[2:-1] == pytest.approx(np.minimum(KNOTS, KNOTS / 2)[2:-1] + 0.5, abs=0.15)
    assert (np.diff(fit_curve(log_odds, draws < special.expit(-log_odds), ones)) > 0).all()


def test_a_stored_fit_scores_and_explains_some_items_as_the_whole_fit_does(fitted, tmp_path):
    summary = Summary(FIT_VERSION, datetime(2020, 1, 1), "m", 2, fitted.weights.size_weight, 0, None, None, None)
    save(tmp_path / "fit" / "1.duckdb", tmp_path, fitted, summary, {"weight": np.zeros(0)})
    stored = StoredFit(tmp_path / "fit" / "1.duckdb", summary).weights(["lab:00", "lab:03"], ["b", "z"])
    situation = Situation("b", 2, {"lab:03": 1, "unknown": 0}, True)
    whole = sparse.csr_array(np.isin(np.arange(CUES + ORDERS), [0, 3])[None])
    expected = fitted.weights.probabilities(whole, as_contexts([situation], fitted.weights.rows))[0]
    parts, rest = stored.explain(sparse.csr_array([[True, True]]), as_contexts([situation], stored.rows))
    assert list(parts) == ["lab:00", "lab:03", "site", "hours_since_arrival"]
    assert special.expit(rest + sum(parts.values())) == pytest.approx(expected, abs=1e-5)


def cases_file(folder, *lines):
    (folder / "cases.csv").write_text(
        "\n".join(["case_id,item,site,hours_since_arrival,hours_ago,at_order_set", *lines])
    )
    return folder / "cases.csv"


def test_a_cases_own_values_come_before_the_shared_ones(tmp_path):
    file = cases_file(tmp_path, "1,a,,,1,", "1,b,north,0,,TRUE", "1,a,north,,0.5,", "2,a,,,,")
    shared = Situation("south", 3)
    assert read_cases(file, shared)[1] == [Situation("north", 0, {"a": 1}, True), shared]


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("1,b,south,,,", "site has two values"),
        ("1,b,,-1,,", "hours_since_arrival must be a number of hours"),
        ("1,b,,,soon,", "hours_ago must be a number of hours"),
        ("1,b,,,,perhaps", "must be true or false"),
    ],
)
def test_a_bad_value_is_refused_with_its_case(tmp_path, line, message):
    with pytest.raises(OrdermineError, match=f"case number 1.*{message}"):
        read_cases(cases_file(tmp_path, "1,a,north,,,", line), Situation())
