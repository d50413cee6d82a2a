"""The choice of clusters, the verdicts and the headline of `compare`, on arrays."""

import numpy as np
import pytest
from scipy import sparse

from ordermine.statistics.matching.balance import balance
from ordermine.statistics.matching.sample import Covariate, Sample
from ordermine.studies.comparison.answer import headline, outcome_notes, shown_range
from ordermine.studies.comparison.differences import (
    DEATHS,
    MEASURES,
    FirstDays,
    Outcomes,
    order_differences,
    outcome_differences,
)
from ordermine.studies.matching.answer import with_clustered_tests
from ordermine.studies.matching.clusters import UNKNOWN, choose_clusters

ROWS = np.arange(1200)
AT_RANDOM = np.random.default_rng(1).random(1200) < 0.5
NONE = np.full(1200, UNKNOWN)


def clustering(is_treated, site=NONE, clinician=NONE):
    units = {"site": site, "clinician": clinician, "period": ROWS // 60 + 1}
    return choose_clusters(units, is_treated, np.ones(1200, bool))


@pytest.mark.parametrize(
    ("is_treated", "site", "clinician", "unit", "note"),
    [
        (ROWS % 4 < 2, ROWS % 4, ROWS % 41, "site", "few sites"),
        (AT_RANDOM, ROWS % 3, ROWS % 41, "clinician", "one clinician's"),
        (AT_RANDOM, ROWS % 12, ROWS % 48, "site", "one site's"),
        (ROWS % 41 < 20, ROWS % 12, ROWS % 41, "clinician", "one clinician's"),
        (ROWS % 3 == 0, ROWS % 3, ROWS % 41, "clinician", "a single site"),
        (AT_RANDOM | (ROWS % 6 == 0), ROWS % 3, NONE, "period", "unevenly"),
        (ROWS < 600, NONE, ROWS % 41, "period", "own history"),
        (AT_RANDOM, NONE, NONE, "period", "own history"),
    ],
)
def test_the_clusters_are_what_the_cohorts_are_made_of(is_treated, site, clinician, unit, note):
    found = clustering(is_treated, site, clinician)
    assert found.unit == unit
    assert note in " ".join(found.notes)


def test_balance_is_tested_by_cluster():
    sites = ROWS % 4
    age = np.array([50, 70, 55, 55])[sites] + np.random.default_rng(1).normal(0, 10, 1200)
    sample, kept = Sample([str(row) for row in ROWS], sites < 2, [Covariate("age", age)], {}), np.ones(1200, bool)
    (welchs,) = balance(sample, kept)
    (found,) = with_clustered_tests([welchs], sample, clustering(sites < 2, sites).groups, kept)
    assert welchs["p_value_after"] < 0.001 < 0.5 < found["p_value_after"]


def compared(size, *rates, direction="for"):
    """An order for each pair of rates."""
    is_treated = ROWS % 2 == 0
    chances = np.where(is_treated[:size, None], *np.transpose(rates))
    had = sparse.csr_array(np.random.default_rng(1).random(chances.shape) < chances)
    label = {"diagnosis": "d", "diagnosis_description": "Pneumonia", "direction": direction, "guideline_items": None}
    labels = [label | {"description": f"Order {at}"} for at in range(len(rates))]
    return order_differences([FirstDays(labels, ROWS[:size], had)], clustering(is_treated, clinician=ROWS % 41), 11)


def answer(rows):
    return headline(rows, ("a", "b"), "sample", 11)


def test_15_against_70_percent_is_the_headline():
    rows = compared(1200, (0.9, 0.9), (0.15, 0.7))
    assert [row["verdict"] for row in rows] == ["differs", "no difference found"]
    shares = f"{rows[0]['treated']:.0%} against {rows[0]['control']:.0%}"
    assert f"differ in 1 of 2 guideline entries; the clearest is Order 1 in Pneumonia, {shares}" in answer(rows).finding
    assert "95% interval" in answer(rows).finding


@pytest.mark.parametrize(
    ("size", "verdict", "start"),
    [
        (1200, "no difference found", "No difference"),
        (60, "too few to tell", "There are too few"),
        (20, "too few to tell", "There are too few"),
    ],
)
def test_no_difference_is_told_from_too_few(size, verdict, start):
    rows = compared(size, (0.8, 0.8))
    assert rows[0]["verdict"] == verdict
    assert answer(rows).finding.startswith(start)


def test_rare_orders_do_not_make_a_small_sample_conclusive():
    assert answer(compared(160, (0.5, 0.5), *[(0, 0)] * 5)).finding.startswith("There are too few")


def test_a_search_of_many_orders_sets_chance_findings_aside():
    rows = compared(1200, (0.2, 0.4), *[(0.3, 0.3)] * 300, (0.001, 0.001), direction=None)
    assert len(rows) == 301
    assert sum(row["p_value"] < 0.05 for row in rows) > 5
    assert (rows[0]["description"], rows[0]["verdict"]) == ("Order 0", "differs")
    assert sum(row["verdict"] == "differs" for row in rows) <= 2


def test_a_small_cell_is_published_only_as_a_range():
    rows = compared(400, (0.3, 0.98))
    assert shown_range(rows[0], "control", 11) == (0.9, 1)
    assert answer(rows).finding.endswith("against 90% to 100%")
    assert "95% interval" in answer(rows).sample


def test_deaths_that_are_left_out_lower_no_other_q_value():
    values = {name: np.full(1200, np.nan) for name in (*MEASURES, "orders")}
    values |= dict.fromkeys(DEATHS, AT_RANDOM.astype(float))
    values["stay_days"] = 4 + 0.1 * AT_RANDOM + np.random.default_rng(2).normal(size=1200)
    values["readmission"] = (ROWS % 7 == 0).astype(float)
    unknown = values | dict.fromkeys(DEATHS, np.full(1200, np.nan))
    found = outcome_differences([Outcomes({}, ROWS, values)], clustering(AT_RANDOM), 11, DEATHS)
    assert found == outcome_differences([Outcomes({}, ROWS, unknown)], clustering(AT_RANDOM), 11)
    assert "death" not in " ".join(outcome_notes(found, DEATHS))
