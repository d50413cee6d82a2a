"""Matching any table, against MatchIt's pairs, scikit-learn, SciPy and brute force."""

import csv
import gzip

import duckdb
import numpy as np
import pytest
from scipy import stats
from scipy.special import expit, logit
from sklearn.linear_model import LogisticRegression

import ordermine
from ordermine import OrdermineError
from ordermine.statistics.matching.pairing import nearest_pairs
from support import CASES, needs_cases, run, run_json, write_csv

CASE = CASES / "matching"


def cohort(size=400, seed=1):
    rng = np.random.default_rng(seed)
    age, group = rng.normal(60, 15, size).round(2), rng.choice(["a", "b", "c"], size)
    treated = rng.random(size) < expit(-1 + (age - 60) / 25 + 0.5 * (group == "a"))
    ids = [f"{at:05d}" for at in range(size)]
    return {"id": np.array(ids), "treated": treated.astype(int), "age": age, "group": group}


def write(tmp_path, columns, **dialect):
    return write_csv(tmp_path / "cohort.csv", list(columns), zip(*columns.values(), strict=True), **dialect)


def match(path, covariates=("age", "group"), **options):
    return ordermine.match(path, id="id", treatment="treated", covariates=covariates, **options)


def pairs_of(study):
    return {(row["treated_id"], row["control_id"]) for row in study.tables["matching_pairs"]}


def scores_of(study):
    rows = study.tables["matching_pairs"]
    return {int(row[f"{side}_id"]): row[f"{side}_score"] for row in rows for side in ("treated", "control")}


def fitted(design, treated):
    return LogisticRegression(alpha=0, solver="newton-cg", tol=1e-12).fit(design, treated).decision_function(design)


@needs_cases
def test_it_makes_matchits_pairs():
    options = ("--id", "patient_id", "--treatment", "treated")
    covariates = "age,sex,ethnicity,income,temperature,pulse,diabetes"
    rows = run_json("match", "--table", CASE / "cohort.csv", *options, "--covariates", covariates)
    expected = list(csv.reader((CASE / "pairs.csv").read_text().splitlines()))[1:]
    assert len(expected) == 166
    assert [[row["treated_id"], row["control_id"]] for row in rows] == expected


@pytest.mark.parametrize("seed", range(30))
def test_pairs_are_those_of_brute_force(seed):
    rng = np.random.default_rng(seed)
    scores, is_treated, width = rng.normal(size=80), rng.random(80) < rng.random(), rng.choice([0.01, 0.2, 10])
    unused, expected = set(np.flatnonzero(~is_treated)), []
    for row in sorted(np.flatnonzero(is_treated), key=lambda row: -scores[row]):
        gap, nearest = min(((abs(scores[row] - scores[other]), other) for other in unused), default=(np.inf, None))
        if gap <= width:
            unused.remove(nearest)
            expected.append((row, nearest))
    assert list(zip(*nearest_pairs(scores, is_treated, width), strict=True)) == expected


def test_the_caliper_is_on_the_logit_scale_and_no_control_is_reused():
    assert not len(nearest_pairs(logit([0.01, 0.03]), np.array([True, False]), 0.18)[0])
    assert np.array(nearest_pairs(np.array([0.0, 0.1, 0.0]), np.array([True, True, False]), 1)).tolist() == [[1], [2]]


def test_scores_are_scikit_learns_with_a_flag_for_missing_values(tmp_path):
    columns = cohort()
    is_missing = np.arange(400) % 9 == 0
    design = [np.where(is_missing, 0, columns["age"]), is_missing, columns["group"] == "a", columns["group"] == "b"]
    expected = fitted(np.column_stack(design), columns["treated"])
    study = match(write(tmp_path, columns | {"age": np.where(is_missing, "NA", columns["age"].astype(str))}))
    scores = scores_of(study)
    assert list(scores.values()) == pytest.approx(expected[list(scores)], abs=1e-6)
    assert is_missing[list(scores)].any()
    assert max(abs(scores[int(one)] - scores[int(other)]) for one, other in pairs_of(study)) <= 0.2 * expected.std(
        ddof=1
    )
    assert any("Missing values: age 45" in note for note in study.notes)
    assert sum(row["patients"] for row in study.tables["matching_flow"]) == 400


def test_balance_is_scipys(tmp_path):
    columns = cohort()
    study = match(write(tmp_path, columns), plot=tmp_path / "balance.png")
    kept = np.isin(np.arange(400), list(scores_of(study)))
    assert [row["level"] for row in study.tables["matching_balance"]] == [None, "a", "b", "c"]
    for row in study.tables["matching_balance"]:
        values = (columns["group"] == row["level"]).astype(float) if row["level"] else columns["age"]
        for stage, among in {"before": True, "after": kept}.items():
            one, other = (values[(columns["treated"] == side) & among] for side in (1, 0))
            pooled = np.sqrt((one.var(ddof=1) + other.var(ddof=1)) / 2)
            assert row[f"smd_{stage}"] == pytest.approx((one.mean() - other.mean()) / pooled)
            assert row[f"p_value_{stage}"] == pytest.approx(stats.ttest_ind(one, other, equal_var=False).pvalue)
    assert (tmp_path / "balance.png").read_bytes().startswith(b"\x89PNG")


def test_row_order_layout_and_repeated_covariates_change_nothing(tmp_path):
    columns = cohort()
    columns["age"] = columns["age"].round(-1) + 0.5
    path = write(tmp_path, columns)
    expected = pairs_of(match(path))
    (tmp_path / "a[1].gz").write_bytes(gzip.compress(b"Exported today\r\n\r\n" + path.read_bytes()))
    duckdb.sql(f"copy (from '{path}' order by age) to '{tmp_path}/b.parquet'")
    assert pairs_of(match(tmp_path / "a[1].gz")) == pairs_of(match(tmp_path / "b.parquet")) == expected

    columns |= {"months": columns["age"] * 12, "site": np.full(400, "x"), "empty": np.full(400, "")}
    columns["age"] = np.char.replace(columns["age"].astype(str), ".", ",")
    columns["treated"] = np.where(columns["treated"], "Private", "teaching")
    path = write(tmp_path, {name.upper(): values[::-1] for name, values in columns.items()}, delimiter=";")
    study = match(path, ["age", "group", "months", "site", "empty"], treated="private")
    assert pairs_of(study) == expected
    assert study.notes[:2] == ["Left out as missing for every patient: empty.", "Left out as constant: site."]


@pytest.mark.parametrize("size", [150, 3000])
def test_pairs_stay_within_a_diagnosis(tmp_path, size):
    columns = cohort(size)
    study = match(write(tmp_path, columns), ["age"], within="group")
    assert all(columns["group"][int(one)] == columns["group"][int(other)] for one, other in pairs_of(study))
    assert {row["diagnosis"] for row in study.tables["matching_balance"]} == {None, "a", "b", "c"}
    if size > 1000:
        rows = np.flatnonzero(columns["group"] == "b")
        own = dict(zip(rows, fitted(columns["age"][rows, None], columns["treated"][rows]), strict=True))
        assert all(score == pytest.approx(own.get(row, score), abs=1e-6) for row, score in scores_of(study).items())


def test_a_level_in_one_cohort_only_leaves_its_patients_unmatched(tmp_path):
    columns = cohort()
    rare = np.flatnonzero(columns["treated"])[:3]
    expected = pairs_of(match(write(tmp_path, {name: np.delete(values, rare) for name, values in columns.items()})))
    columns["group"][rare] = "A"
    study = match(write(tmp_path, columns))
    assert pairs_of(study) == expected
    assert any(note.startswith("Separation by group: 3 patients") for note in study.notes)


def test_a_tiny_cohort_is_matched_with_a_warning(tmp_path):
    study = match(write(tmp_path, {"id": "abc", "treated": [1, 1, 0], "age": [1, 3, 2]}), ["age"])
    assert pairs_of(study) == {("a", "c")}
    assert "too small" in " ".join(study.notes)
    assert "Imbalance remains" in study.notes[-1]


@pytest.mark.parametrize("seed", range(20))
def test_small_awkward_tables_give_pairs_or_a_message(tmp_path, seed):
    rng = np.random.default_rng(seed)
    columns = {"id": range(25), "treated": np.arange(25) % 2}
    columns |= {f"x{at}": (rng.random(25) < 0.15) * rng.choice([1, 1e-9, 1e9]) for at in range(seed % 12 + 1)}
    columns["age"] = rng.standard_cauchy(25)
    try:
        study = match(write(tmp_path, columns), list(columns)[2:])
    except OrdermineError as error:
        assert "Complete separation" in str(error) or "No overlap" in str(error)
    else:
        assert np.isfinite(list(scores_of(study).values())).all()


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"age": [1, 2, 3, 7, 8, 9]}, "Complete separation: the cohorts have no overlap in age"),
        ({"group": "aaabbc"}, "no overlap in group"),
        ({"age": [1, 2, 11, 3, 12, 13], "group": "aababb"}, "together the covariates"),
        ({"age": [1] * 6, "group": "aaaaaa"}, "nothing to match on"),
        ({"treated": [1] * 6}, "no patient as control"),
        ({"treated": [1, 1, "SECRET", 0, 0, 0]}, "line 4: treated is empty, or marks neither"),
        ({"id": ["SECRET", "b", "c", "SECRET", "e", "f"]}, "line 5: id repeats"),
        ({"id": ["a", " ", "c", "d", "e", "f"]}, "line 3: id is empty"),
        ({"age": [1, 2, 3, 1, "SECRET", "inf"]}, "line 6: age is not a number.*2 rows"),
    ],
)
def test_faults_get_one_message(tmp_path, change, message):
    columns = {"id": "abcdef", "treated": [1, 1, 1, 0, 0, 0], "age": [1, 2, 3, 1, 2, 4], "group": "ababab"}
    with pytest.raises(OrdermineError, match=message) as caught:
        match(write(tmp_path, columns | change))
    assert "SECRET" not in str(caught.value)


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (b"", "is empty"),
        (b"id,treated,age,group\n", "no rows"),
        (b"id,treated,age\n1,1,1\n", "no column group"),
        (b"id,treated,age,group\n1,1,1,a\nSECRET,1\n", "line 3: the row has fewer"),
        (b"id,treated,age,group\n1,1,1,\xe9\n", "line 2: the text is not UTF-8"),
        ("id,treated,age,group\n".encode("utf-16"), "not UTF-8"),
        (b"PAR1 cut short", "not valid Parquet"),
        (b"id,treated,age,group\n" + b"".join(b"%d,1,1,g%d\n" % (at, at) for at in range(201)), "200 categories"),
    ],
    ids=range(8),
)
def test_unreadable_files_get_one_message(tmp_path, content, message):
    (tmp_path / "cohort.csv").write_bytes(content)
    with pytest.raises(OrdermineError, match=message) as caught:
        match(tmp_path / "cohort.csv")
    assert "SECRET" not in str(caught.value)


def test_no_pair_within_the_caliper_is_refused(tmp_path):
    path = write(tmp_path, {"id": "abcd", "treated": [0, 1, 0, 1], "age": [1, 2, 3, 4]})
    with pytest.raises(OrdermineError, match="No overlap"):
        match(path, ["age"])


def test_the_command_shows_balance_beside_the_pairs(tmp_path):
    options = ("--id", "id", "--treatment", "treated", "--covariates", "age,group")
    finished = run("match", "--table", write(tmp_path, cohort()), *options)
    assert "treated_id" in finished.stdout
    assert "smd_after" in finished.stdout
    assert "SMD" in finished.stderr
    assert finished.stderr.splitlines()[-1].endswith("matched pairs).")


def test_the_answer_gives_the_largest_smd_with_welchs_interval(tmp_path):
    columns = cohort()
    study = match(write(tmp_path, columns), ["age"])
    kept = np.isin(np.arange(400), list(scores_of(study)))
    one, other = (columns["age"][(columns["treated"] == side) & kept] for side in (1, 0))
    scale = np.sign(one.mean() - other.mean()) / np.sqrt((one.var(ddof=1) + other.var(ddof=1)) / 2)
    lower, upper = sorted(scale * np.array(stats.ttest_ind(one, other, equal_var=False).confidence_interval()))
    smd = scale * (one.mean() - other.mean())
    assert f"SMD is {smd:.2f}, in age (95% interval {lower:.2f} to {upper:.2f})" in study.answer.finding
    assert study.answer.sample == f"{len(one)} matched pairs"
