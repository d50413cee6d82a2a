"""Learned sets and trends against a brute-force count by admission."""

import json
import shutil
from datetime import date

import pytest

import first_days
import ordermine
from support import CASES, needs_cases, run, sql, write_csv

pytestmark = pytest.mark.slow
MODELS = [
    {"name": "plain"},
    {"name": "decayed", "decay_window_days": 300},
    {"name": "clipped", "decay_window_days": 200, "start": "2011-02-09", "end": "2012-09-01", "interval_days": 7},
    {"name": "free", "without_order_sets": True},
]
CONFIG = {"min_item_instances": 1, "min_cell_size": 1, "association_models": MODELS, "batch_instances": 300}
HEART = "admission_diagnosis:icd9/428"


@pytest.fixture(scope="module")
def built(tmp_path_factory):
    folder = tmp_path_factory.mktemp("first_days")
    admissions = first_days.write_hospital(folder / "in", 1)
    ordermine.build("extract", folder / "in", workspace=folder, config=CONFIG)
    return folder, admissions


@pytest.mark.parametrize("model", MODELS, ids=[model["name"] for model in MODELS])
def test_learned_sets_equal_brute_force(built, model):
    first_days.assert_learned_sets_are_right(*built, model)


def test_a_set_says_what_is_particular_and_how_it_is_ordered(built):
    rows = {
        row["order_item"]: row
        for row in sql(built[0], "from learned_order_sets where model_name = 'plain' and subject_item = ?", HEART)
    }
    drug, as_needed = rows["medication:furosemide/iv"], rows["medication:zzsecond/iv/prn"]
    assert (drug["group_item"], drug["is_routine"], rows["lab:B"]["is_routine"]) == ("group:loop-diuretic", False, True)
    assert (drug["usual_dose"], drug["usual_frequency"], drug["frequency_share"]) == ("1 g", "every 12 h", 1)
    assert drug["dose_share"] == pytest.approx(0.75, abs=0.1)
    assert (drug["usual_route"], drug["route_share"], drug["median_hours"]) == ("iv", 1, 0)
    assert (as_needed["section"], as_needed["is_prechecked"]) == ("As needed", False)
    coded = sql(built[0], "select distinct subject_item from learned_order_sets where is_coded_afterwards")
    assert coded == [{"subject_item": "problem:icd10/I10"}]


def test_the_command_and_the_export_put_alternatives_under_their_group(built):
    workspace, _ = built
    lines = run("order-set", "428", "--workspace", workspace).stdout.splitlines()
    group, member = (next(line for line in lines if name in line) for name in ("Loop diuretic (any)", "Bumetanide"))
    assert lines.index(group) < lines.index(member)
    assert group.index("[") < member.index("[")
    assert '"title": "As needed"' in (plan := json.dumps(ordermine.export("428", workspace=workspace)))
    assert "logical-group" in plan


def test_trends_are_the_same_count_by_period(built):
    workspace, admissions = built
    expected = first_days.tables(admissions, {"start": "2011-07-01", "end": "2012-01-01"}, None)
    rows = sql(workspace, "from order_trends where period_start = ? and subject_item = ?", date(2011, 7, 1), HEART)
    assert len(rows) >= 5
    for row in rows:
        a, b, *_ = expected[HEART, row["order_item"]]
        assert (row["patients_ordered"], row["patients"]) == (a, a + b)
        estimate = first_days.correlations(workspace)[row["order_item"], True]
        first_days.assert_interval_is_right(row, expected[HEART, row["order_item"]], estimate)


def test_a_habit_is_measured_and_no_other_order_is_taken_for_one(built):
    """Seven clinicians in twelve order it on 33% of first days, and the others never."""
    share, rate = 7 / 12, 1 - (1 - 0.25 * 8 / 11) ** 2
    truth = share * (1 - share) * rate**2 / (share * rate * (1 - share * rate))
    found = {
        item: row["correlation"] for (item, is_one), row in first_days.correlations(built[0]).items() if not is_one
    }
    assert found.pop(f"lab:{first_days.HABIT}") == pytest.approx(truth, abs=0.08)
    assert max(found.values()) < truth / 2


def test_a_second_build_equals_brute_force_too(built, tmp_path):
    workspace = shutil.copytree(built[0], tmp_path / "workspace")
    admissions = first_days.write_hospital(workspace / "in", 1, patients=275)
    ordermine.build("extract", workspace / "in", workspace=workspace, config=CONFIG)
    for model in MODELS:
        first_days.assert_learned_sets_are_right(workspace, admissions, model)


def test_distinct_patients_decide_what_is_shown(built, tmp_path):
    ordermine.build("extract", built[0] / "in", workspace=tmp_path, config=CONFIG | {"min_cell_size": 40})
    expected = first_days.tables(built[1], {}, None)
    common = {key: patients for key, (a, b, *_, patients) in expected.items() if a >= 0.2 * (a + b)}
    rows = sql(tmp_path, "from learned_order_sets where model_name = 'plain' and subject_item = ?", HEART)
    shown = {row["order_item"] for row in rows} - {"group:diuretic"}
    assert shown == {entry for (subject, entry), patients in common.items() if subject == HEART and patients >= 40}
    assert any(patients < 40 for (subject, _), patients in common.items() if subject == HEART)


def test_a_guideline_and_a_set_are_met_by_their_alternatives(tmp_path):
    """Everyone gets furosemide and, as needed, zzpain. Nobody gets bumetanide or zzother, but for one patient."""
    stays = [(f"P{n}", "E", f"2012-03-{1 + n % 28:02} 08:00") for n in range(200)]
    drugs = [(*stay, name, "IV", name == "zzpain", "HF") for stay in stays for name in ("furosemide", "zzpain")]
    drugs += [(*stays[0], name, "IV", False, "") for name in ("bumetanide", "zzother")]
    ids = "patient_id,encounter_id,"
    write_csv(tmp_path / "patients.csv", "patient_id", [stay[:1] for stay in stays])
    write_csv(tmp_path / "encounters.csv", ids + "arrival_time", stays)
    write_csv(
        tmp_path / "diagnoses.csv",
        ids + "diagnosis_type,icd_version,icd_code",
        [(*stay[:2], "admission", 9, "428") for stay in stays],
    )
    write_csv(tmp_path / "medication_orders.csv", ids + "order_time,medication_name,route,is_prn,order_set_id", drugs)
    names = ("furosemide", "bumetanide", "zzother", "zzpain")
    write_csv(
        tmp_path / "order_sets.csv",
        "order_set_id,category,code,name,route",
        [("HF", "medication", name, name, "IV") for name in names[:3]],
    )
    write_csv(
        tmp_path / "guidelines.csv",
        "diagnosis,item,direction",
        [("428", f"medication:{name}/iv", "for") for name in names],
    )
    ordermine.build("extract", tmp_path, workspace=tmp_path / "w", config={"min_item_instances": 1})

    assert [row["order_item"] for row in sql(tmp_path / "w", "from guideline_gaps")] == ["medication:zzother/iv"]
    review = sql(tmp_path / "w", "select decision, order_item, is_as_needed from order_set_review order by all")
    assert [tuple(row.values()) for row in review] == [
        ("add", "medication:zzpain/iv", True),
        ("pre-check", "medication:furosemide/iv", False),
        ("remove", "medication:zzother/iv", False),
    ]


@needs_cases
def test_the_same_rate_is_a_relative_risk_of_one(tmp_path):
    source = CASES / "sources" / "same-rate"
    ordermine.build("extract", source, workspace=tmp_path, config={"min_item_instances": 1, "min_cell_size": 1})
    for table, subject in {"associations": "query_item", "learned_order_sets": "subject_item"}.items():
        rows = sql(tmp_path, f"from {table} where {subject} like 'admission%' and order_item = 'imaging:CXR'")
        assert len(rows) >= 2
        assert [row["relative_risk"] for row in rows] == pytest.approx([1] * len(rows))
