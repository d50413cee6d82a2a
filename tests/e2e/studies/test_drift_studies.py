"""The studies find what the simulator planted, and nothing where it planted nothing."""

import pytest

import ordermine
from support import run_json

pytestmark = pytest.mark.slow
PNEUMONIA = "admission_diagnosis:icd9/486"
STILL = {"outbreak": False, "renamed_test": False}


def hospital(folder, config=None, **settings):
    ordermine.simulate(folder / "in", awkward=False, **settings)
    ordermine.build("extract", folder / "in", workspace=folder, config=config)
    return folder


def test_faster_drift_gives_a_shorter_window_and_none_gives_no_claim(tmp_path):
    still, slow, fast = (
        ordermine.tune(workspace=hospital(tmp_path / str(drift), seed=11, drift=drift, **STILL)).tables
        for drift in (0, 0.03, 0.5)
    )
    slow_best, fast_best = (next(row for row in tables["tuning"] if row["is_best"]) for tables in (slow, fast))
    assert fast_best["decay_window_days"] < slow_best["decay_window_days"]
    assert f"decay_window_days: {fast_best['decay_window_days']:.1f}" in fast["tuning_choice"][0]["config"]
    assert not still["tuning_choice"][0]["is_decayed"]

    rows = ordermine.stability(workspace=tmp_path / "0", categories=["admission_diagnosis"]).tables["stability"]
    assert sum(row["p_value"] <= 0.05 for row in rows) <= len(rows) / 4
    assert min(min(row["first_length"], row["second_length"]) for row in rows) >= 10
    keys = {row["item"] for row in rows}
    assert "admission_diagnosis:icd9/428.0" in keys
    assert "admission_diagnosis:icd9/428" not in keys

    flat = ordermine.decay_study(workspace=tmp_path / "0", months=[6, 48])
    assert flat.answer.finding.startswith("No gain from decay")
    recalls = {row["method"]: row["recall"] for row in flat.tables["accuracy"]}
    assert recalls["48-month decay, 4-week intervals"] == pytest.approx(recalls["last 48 months"], abs=0.002)


@pytest.fixture(scope="module")
def changing(tmp_path_factory):
    folder = tmp_path_factory.mktemp("changing")
    models = [{"name": "2009", "start": "2009-01-01", "end": "2010-01-01", "comparator": "any-time"}]
    return hospital(folder, {"association_models": models}, seed=14)


def test_the_outbreaks_diagnosis_is_among_the_least_stable(changing):
    study = ordermine.stability(workspace=changing, first="2009", second="2012")
    diagnoses = [row for row in study.tables["stability"] if row["category"] == "admission_diagnosis"]
    (pneumonia,) = (row for row in diagnoses[-3:] if row["item"] == PNEUMONIA)
    assert pneumonia["rbo"] < pneumonia["noise_lower"]


def test_the_papers_tables(changing):
    workspace = ("--workspace", changing)

    windows = {row["method"]: row for row in run_json("window-study", *workspace)}
    assert len(windows) == 11
    assert windows["last 3 months"]["recall"] > windows["first 12 months"]["recall"] > windows["popularity"]["recall"]
    assert windows["last 3 months"]["instances"] < windows["first 12 months"]["instances"]

    decays = {row["method"]: row["recall"] for row in run_json("decay-study", *workspace)}
    assert decays["6-month decay, 4-week intervals"] > decays["last 48 months"]

    side_by_side = run_json("stability", "--first", "2009", "--item", PNEUMONIA, *workspace)
    ranked = ordermine.recommend(PNEUMONIA, workspace=changing, ranker="p-value", top=20)
    assert [row["first_order"] for row in side_by_side] == [row["order_item"] for row in ranked]
    assert "medication:oseltamivir/oral" in [row["first_order"] for row in side_by_side[:5]]

    outcomes = run_json("outcome-study", *workspace)
    assert [row["model_name"] for row in outcomes if row["auc_lower"] > 0.6] == [
        "recent",
        "old",
        "concurrent",
        "risk model",
    ]
    assert outcomes[-1]["expected"] == pytest.approx(outcomes[-1]["events"], rel=0.35)
