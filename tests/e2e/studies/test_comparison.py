"""The comparison's metrics against scikit-learn, and the whole study on simulated and real data."""

import html
from dataclasses import replace

import numpy as np
import pytest
from scipy import sparse
from sklearn.metrics import cohen_kappa_score, roc_auc_score, roc_curve

import ordermine
from browser import opened
from ordermine import OrdermineError
from ordermine.statistics.auc import resampled_aucs
from ordermine.statistics.estimates import Estimate, bootstrapped
from ordermine.studies.comparison import guidelines, metrics
from ordermine.studies.comparison.contrast import Design, contrast
from ordermine.studies.comparison.practice import OrderSet, Practice
from support import needs_public_data, run, sql, write_csv

PNEUMONIA = "admission_diagnosis:icd9/486"
PLANTED = {f"admission_diagnosis:icd9/{code}" for code in ("486", "428", "780.2")}
ITEMS = [f"lab:{at:03d}" for at in range(300)]
GUIDELINE_COLUMNS = "diagnosis,item,direction,source,reviewer"


@pytest.mark.parametrize("seed", range(5))
def test_roc_and_auc_are_scikit_learns(seed):
    rng = np.random.default_rng(seed)
    is_for = rng.random(200) < 0.2
    scores = (rng.normal(size=200) + is_for).round()
    auc = bootstrapped(resampled_aucs(scores, is_for, metrics.resampled_orders(is_for, 100, rng)))
    assert auc.value == pytest.approx(roc_auc_score(is_for, scores))
    expected = np.column_stack(roc_curve(is_for, scores, drop_intermediate=False)[:2])
    assert np.array(list(metrics.roc_points(scores, is_for))) == pytest.approx(expected)


def test_the_bootstrap_is_paired_and_has_delongs_error():
    rng = np.random.default_rng(1)
    is_for = np.arange(400) < 100
    scores = rng.normal(size=400) + is_for
    weights = metrics.resampled_orders(is_for, 4000, rng)
    first, second = (resampled_aucs(values, is_for, weights) for values in (scores, 2 * scores))
    wins = scores[is_for, None] > scores[~is_for]
    error = np.sqrt(wins.mean(axis=1).var(ddof=1) / 100 + wins.mean(axis=0).var(ddof=1) / 300)
    found, gap = bootstrapped(first), bootstrapped(first - second)
    assert (found.lower, found.upper) == pytest.approx((first[0] - 1.96 * error, first[0] + 1.96 * error), abs=0.005)
    assert (gap.lower, gap.upper, gap.p_value) == (0, 0, 1)


@pytest.mark.parametrize(("lower", "upper", "expected"), [(0.61, 0.93, True), (0.59, 0.9, False), (0.7, 0.95, False)])
def test_bioequivalence_needs_both_intervals_within_80_to_125_percent(lower, upper, expected):
    one, other = Estimate(0.8, lower, upper, 0), Estimate(0.75, 0.75, 0.75, 0)
    assert metrics.is_bioequivalent(one, other) == metrics.is_bioequivalent(other, one) == expected


def practice(seed, treated=60, shift=0):
    rng = np.random.default_rng(seed)
    rates = np.tile(0.9 * 0.95 ** np.arange(300), (treated + 90, 1))
    rates[:treated] = np.roll(rates[:treated], shift, axis=1)
    orders = sparse.csr_array((rng.random(rates.shape) < rates).astype(float))
    return Practice("dx", "Diagnosis", False, ITEMS, np.arange(treated + 90) < treated, orders, np.arange(treated + 90))


def test_random_halves_find_a_difference_and_seldom_a_false_one():
    design = Design(("a", "b"), 1, 100, 1, 11)
    assert contrast(practice(0, shift=4), {}, None, design).summary["lists_differ"]
    p_values = [contrast(practice(seed), {}, None, design).summary["rbo_p_value"] for seed in range(40)]
    assert 0.35 < np.mean(p_values) < 0.65
    assert sum(p_value < 0.05 for p_value in p_values) <= 5


def test_an_order_set_is_one_point_and_precision_runs_to_250():
    directions = dict.fromkeys(ITEMS[:20], "for") | {ITEMS[20]: "against"}
    order_set, design = OrderSet("Set", frozenset(ITEMS[15:25])), Design(("a", "b"), 1, 200, 1, 11)
    found = contrast(practice(1), directions, order_set, design)
    assert found == contrast(practice(1), directions, order_set, design)
    treated, _, listed = found.auc
    assert "auc" not in listed
    assert (listed["set_size"], listed["precision"], listed["recall"]) == (10, 0.5, 0.25)
    assert (treated["precision"], treated["recall"], treated["gain"]) == (1, 0.5, 0.25)
    assert [point["true_positive_rate"] for point in found.roc if point["name"] == "Set"] == [0.25]
    points = {(row["name"], row["k"]): (row["precision"], row["recall"]) for row in found.precision}
    assert len(points) == 250 + 250 + 10
    assert (points["a", 5], points["b", 250], points["Set", 10]) == ((1, 0.25), (0.08, 1), (0.5, 0.25))
    assert found.summary["verdict"] == "bioequivalent"
    for size in (0, 10):
        assert contrast(practice(1, size), directions, order_set, design).summary["verdict"] == "too few patients"


def test_a_list_gains_nothing_over_a_set_of_its_own_top_orders():
    own = practice(1)
    order_set = OrderSet("Set", frozenset(ITEMS[at] for at in metrics.ranked(own.counts[0])[:10]))
    found = contrast(own, dict.fromkeys(ITEMS[:40], "for"), order_set, Design(("a", "b"), 1, 200, 1, 11))
    assert found.auc[0]["auc"] > 0.95
    assert (found.auc[0]["gain"], found.auc[0]["gain_p_value"]) == (0, 1)


def sites_with_habits(seed, count):
    rng = np.random.default_rng(seed)
    sites = np.repeat(np.arange(count), 240 // count)
    rates = 0.6 * 0.95 ** np.arange(300) * rng.uniform(0.2, 1.6, (count, 300))
    orders = sparse.csr_array((rng.random((240, 300)) < rates[sites]).astype(float))
    return Practice("dx", "Diagnosis", False, ITEMS, sites % 2 == 0, orders, sites)


def test_sites_habits_are_no_difference_between_cohorts_of_sites():
    design, practices = Design(("a", "b"), 1, 100, 1, 11), [sites_with_habits(seed, 12) for seed in range(20)]
    assert sum(contrast(own, {}, None, design).summary["lists_differ"] for own in practices) <= 3
    as_patients = [replace(own, clusters=np.arange(240)) for own in practices[:5]]
    assert all(contrast(own, {}, None, design).summary["lists_differ"] for own in as_patients)


def test_two_sites_against_two_are_too_few_for_the_lists():
    own, directions = sites_with_habits(1, 4), dict.fromkeys(ITEMS[:40:2], "for")
    found, as_patients = (
        contrast(replace(own, clusters=clusters), directions, None, Design(("a", "b"), 1, 200, 1, 11)).summary
        for clusters in (own.clusters, np.arange(240))
    )
    assert found["lists_differ"] is None
    assert found["rbo_p_value"] >= 1 / 3
    assert found["auc_difference_upper"] > as_patients["auc_difference_upper"]


def test_kappa_is_scikit_learns():
    lists = {"r1": "+a +b +c -d ?e", "r2": "+a +b +d +e", "r3": "+a -c -d"}
    directions = {"+": "for", "-": "against", "?": "both"}
    votes = {name: {word[1]: directions[word[0]] for word in words.split()} for name, words in lists.items()}
    rows = list(guidelines.agreement(votes, 10))
    assert len(rows) == 3
    for row in rows:
        labels = ([votes[row[who]].get(item, "") for item in "abcdefghij"] for who in ("reviewer", "other_reviewer"))
        assert row["kappa"] == pytest.approx(cohen_kappa_score(*labels))


def test_a_faulty_guideline_names_its_line(tmp_path):
    rows = [("486", "lab:B", "For", "", "r1"), ("486", "lab:A", "maybe", "", "r1")]
    path = write_csv(tmp_path / "guidelines.csv", GUIDELINE_COLUMNS, rows)
    with pytest.raises(OrdermineError, match="line 3: direction"):
        guidelines.read_entries(path)


@pytest.fixture(scope="module")
def hospital(tmp_path_factory):
    """Its services differ in three diagnoses, and practise alike in the others."""
    folder = tmp_path_factory.mktemp("hospital")
    ordermine.simulate(folder / "extract", patients=6000, service_difference=1, awkward=False)
    config = {
        "cohorts": [{"name": "attending", "service": "attending-only"}, {"name": "teaching", "service": "teaching"}],
        "matching": {"treated": "attending", "control": "teaching"},
        "association_models": [
            {
                "name": f"{cohort} {flag}",
                "cohort": f"{cohort}/matched",
                "without_order_sets": flag,
                "comparator": "any-time",
            }
            for cohort, flag in [("attending", False), ("teaching", True)]
        ],
    }
    ordermine.build("extract", folder / "extract", workspace=folder / "workspace", config=config)
    return folder / "workspace"


@pytest.fixture(scope="module")
def study(hospital):
    return ordermine.compare(workspace=hospital, guidelines="example", top=1000)


@pytest.mark.slow
def test_confounded_cohorts_end_balanced(study):
    rows = [row for row in study.tables["matching_balance"] if row["diagnosis"] is None]
    unbalanced = {row["covariate"] for row in rows if abs(row["smd_before"]) > 0.1}
    assert unbalanced >= {"age", "sex", "ethnicity", "income", "temperature", "pulse", "respiration"}
    assert max(abs(row["smd_after"]) for row in rows) < 0.1


@pytest.mark.slow
def test_the_planted_difference_is_found_and_the_rest_is_bioequivalent(study):
    rows = study.tables["comparison_summary"]
    assert len(rows) == 12
    for row in rows:
        is_planted = row["diagnosis"] in PLANTED
        assert row["verdict"] == ("not bioequivalent" if is_planted else "bioequivalent")
        assert row["lists_differ"] == is_planted
        assert row["auc_difference_p_value"] < 0.01 or not is_planted
    assert not [
        row for row in study.tables["comparison_guidelines"] if row["status"] not in ("used", "too rare to be kept")
    ]
    assert len([path for path in study.figures if path.exists()]) == 10


@pytest.mark.slow
def test_what_patients_got_is_counted_again_from_their_orders(hospital, study):
    rows = {(row["diagnosis"], row["order_item"]): row for row in study.tables["comparison_orders"]}
    row = rows[PNEUMONIA, "group:antibiotic"]
    names = "ceftriaxone/iv azithromycin/iv azithromycin/oral levofloxacin/iv doxycycline/oral piperacillin/iv"
    listed = [f"medication:{name}" for name in f"{names} tazobactam/iv vancomycin/iv".split()]
    assert set(row["guideline_items"].split()) == set(listed)
    counted = sql(
        hospital,
        """
        with stays as (
            select
                is_treated, bool_or(item = $1) as has_it, bool_or(
                    item in $2 and item_time between arrival_time - interval 6 hour and arrival_time + interval 1 day
                ) as had
            from main_work.ordermine__compared_encounters
            join main_work.ordermine__instances using (patient_key)
            join main_work.ordermine__item_catalog using (item_key)
            where item_time between first_time and last_time group by encounter_key, is_treated
        )
        select count(*) as patients, count_if(had) as had
        from stays where has_it group by is_treated order by is_treated
        """,
        PNEUMONIA,
        listed,
    )
    sides = ("control", "treated")
    assert counted == [{"patients": row[f"{side}_patients"], "had": row[f"{side}_with"]} for side in sides]
    assert (row["verdict"], row["clustered_by"]) == ("differs", "clinician")
    assert row["difference_upper"] < -0.5
    differing = [diagnosis for (diagnosis, _), row in rows.items() if row["verdict"] == "differs"]
    assert set(differing) >= PLANTED
    assert np.mean([diagnosis not in PLANTED for diagnosis in differing]) < 0.1


@pytest.mark.slow
def test_outcomes_are_alike_and_the_use_of_sets_differs(study):
    verdicts = {(row["diagnosis"], row["measure"]): row["verdict"] for row in study.tables["comparison_outcomes"]}
    assert len(verdicts) == 7 * 5
    assert {key for key, verdict in verdicts.items() if verdict == "differs"} == {
        (diagnosis, "set_orders") for diagnosis in (None, *PLANTED)
    }


@pytest.mark.slow
def test_the_report_leads_with_the_same_headline(hospital, study):
    assert study.answer.finding.startswith("On the first day, attending and teaching differ in")
    ordermine.publish(workspace=hospital)
    text = html.unescape(ordermine.report(workspace=hospital).read_text("utf-8"))
    parts = (study.answer.finding, "What patients got", "few or none", "Length of stay", "The paper's verdict on")
    places = [text.index(part, text.index("Do two groups of clinicians")) for part in parts]
    assert places == sorted(places)
    assert study.answer.sample not in text
    with opened(hospital / "published" / "report.html", address="studies/compare") as page:
        rows = page.get_by_role("group", name="Where the cohorts differ").locator("tbody tr")
        verdicts = {row.locator("td").first.inner_text(): row.locator("td").nth(1).inner_text() for row in rows.all()}
        assert "bioequivalent" not in page.inner_text("main")
    differing = {
        row["diagnosis_description"] for row in study.tables["comparison_orders"] if row["verdict"] == "differs"
    }
    assert {name for name, verdict in verdicts.items() if verdict == "differs"} == differing != set()


@pytest.mark.slow
def test_top_orders_are_those_of_a_model_trained_on_the_matched_cohort(hospital, study):
    stored = sql(hospital, "from comparison_top_orders where diagnosis = ?", PNEUMONIA, database="studies.duckdb")
    for cohort, flag in [("attending", False), ("teaching", True)]:
        for ranker in ("ppv", "p-value"):
            options = {"model": f"{cohort} {flag}", "ranker": ranker, "min_prevalence": 0.01, "top": 1000}
            expected = ordermine.recommend(PNEUMONIA, workspace=hospital, **options)
            rows = [
                row
                for row in stored
                if (row["cohort"], row["without_order_sets"], row["ranker"]) == (cohort, flag, ranker)
            ]
            for column in ("rank", "order_item", "ppv", "prevalence", "relative_risk", "p_value"):
                assert [row[column] for row in rows] == pytest.approx([row[column] for row in expected])
    marks = {row["order_item"]: (row["in_order_set"], row["guideline"]) for row in stored}
    assert [marks[item] for item in ("lab:BCX", "lab:LEGAG", "nursing:FOLEY")] == [
        (True, "for"),
        (False, "for"),
        (False, "against"),
    ]


@pytest.mark.slow
def test_the_command_takes_reviewers_lists_and_matches_within_diagnosis(hospital, study, tmp_path):
    entries = [("486", item, "for", "", name) for item in ("lab:BCX", "lab:cbc") for name in ("r1", "r2")]
    entries += [
        ("486", "lab:SPCX", "for", "", "r1"),
        ("486", "lab:NOPE", "for", "", "r2"),
        ("1", "lab:BCX", "for", "", "r1"),
    ]
    path = write_csv(tmp_path / "guidelines.csv", GUIDELINE_COLUMNS, entries)
    options = ("--guidelines", path, "--method", "within-diagnosis", "--order-set", "486=SEPSIS")
    cohorts = ("--treated", "team=Hospitalist *", "--control", "teaching")
    finished = run("compare", "--workspace", hospital, *cohorts, *options)
    assert finished.stdout.lstrip().startswith("What patients with Pneumonia"), finished.stderr
    assert finished.stderr.splitlines()[-1].startswith("On the first day, team=Hospitalist * and teaching differ")
    row, _ = sql(hospital, "from comparison_summary", database="studies.duckdb")
    assert row["treated_patients"] == row["control_patients"] > 50
    assert row["guideline_orders"] == 2

    def stored(query):
        return [tuple(found.values()) for found in sql(hospital, query, database="studies.duckdb")]

    assert stored("select items_listed, items_agreed from comparison_agreement") == [(3, 2)]
    assert stored("select distinct name from comparison_auc where method = 'order set'") == [("Sepsis Bundle",)]
    assert stored("select item, status from comparison_guidelines where status <> 'used'") == [
        ("lab:NOPE", "not an item"),
        ("lab:BCX", "diagnosis is not an item"),
    ]


@pytest.mark.slow
@needs_public_data
@pytest.mark.parametrize("method", ["overall", "none"])
def test_two_services_of_the_mimic_iv_demo(workspace_of, method):
    study = ordermine.compare("CMED", "MED", workspace=workspace_of("mimic-iv"), method=method)
    assert bool(study.tables["matching_pairs"]) == (method == "overall")
    assert study.tables["comparison_top_orders"]
    # Cardiology's patients do get more statins, and too few of them have a match to say more.
    expected = (
        "There are too few patients" if method == "overall" else "Statin in all admissions; the patients were not"
    )
    assert expected in study.answer.finding
    for words in ("The sample is small", "discharge code", "Imbalance remains", "missing for every patient: income"):
        assert words in " ".join(study.notes)
