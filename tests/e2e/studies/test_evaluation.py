"""Cases and scores against brute force, and proofs that nothing leaks into them."""

from collections import defaultdict
from datetime import date, datetime, timedelta

import pytest
from sklearn.metrics import roc_auc_score

import ordermine
import reference
from ordermine.engines.working_copy import working_copy
from ordermine.studies.prediction.calendar import Period
from ordermine.studies.prediction.contest import train
from ordermine.studies.prediction.origins import Origins
from reference import is_order, is_validation
from support import needs_public_data, run_json, sql, write_csv, write_timeline

pytestmark = pytest.mark.slow
CUT = datetime(2011, 8, 1)
DAY = timedelta(days=1)
CONFIG = {"min_item_instances": 1, "association_models": [{"name": "m", "decay_window_days": 120}]}


@pytest.fixture(scope="module")
def timeline(tmp_path_factory):
    folder = tmp_path_factory.mktemp("evaluation")
    instances = [row for row in reference.random_timeline(5, patients=300) if row[0] != "busy"]
    ordermine.build("timeline", write_timeline(folder / "in", instances), workspace=folder, config=CONFIG)
    return folder, instances


def test_every_case_scores_as_brute_force_does(timeline):
    workspace, instances = timeline
    study = ordermine.evaluate(workspace=workspace, test_period="2011-08-01..2013-01-01", follow_up_minutes=120)
    training = [row for row in instances if not is_validation(row[0])]
    _, singles, pairs, _ = reference.count(training, 1, {"decay_window_days": 120, "end": str(CUT)})
    candidates = sorted({item for _, _, item in instances if is_order(item)})
    by_patient = defaultdict(list)
    for patient, time, item in sorted(instances):
        by_patient[patient].append((time, item))

    cases = [row for row in study.tables["accuracy_cases"] if row["method"] == "m"]
    assert len(cases) > 40
    for case in cases:
        moment, events = case["moment"], by_patient[case["patient_id"]]
        arrival = moment
        for time, _ in reversed(events):
            if arrival - 7 * DAY <= time < arrival:
                arrival = time
        assert is_validation(case["patient_id"])
        assert CUT <= arrival <= moment < arrival + DAY
        query = {item for time, item in events if arrival <= time < moment or (time == arrival and "problem" in item)}
        truth = {item for time, item in events if moment <= time < moment + timedelta(hours=2)}
        known, on_offer = query & set(singles), [item for item in candidates if item not in query]
        scores = [
            round(
                sum(pairs.get((a, b), 0) / singles[a] for a in known) / len(known) if known else singles.get(b, 0), 11
            )
            for b in on_offer
        ]
        labels = [item in truth for item in on_offer]
        hits = sum(item in truth for _, item in sorted(zip([-score for score in scores], on_offer, strict=True))[:10])
        expected = hits / 10, hits / sum(labels), roc_auc_score(labels, scores)
        assert (case["precision"], case["recall"], case["auc"]) == pytest.approx(expected)

    assert [row["method"] for row in study.tables["accuracy"]] == ["m", "m, learned", "popularity"]
    stored = sql(workspace, "from duckdb_columns() where not internal", database="studies.duckdb")
    assert all(column["comment"] for column in stored)
    assert "2011-08-01" in sql(workspace, "from study_runs", database="studies.duckdb")[0]["settings"]
    assert [figure.suffix for figure in study.figures if figure.stat().st_size > 1000] == [".png", ".svg"] * 2


def test_a_sweep_over_follow_ups_scores_each_as_evaluate_does(timeline):
    options = {"workspace": timeline[0], "test_period": "2011-08-01..2013-01-01"}
    swept = ordermine.follow_up_study(minutes=[120, 1], **options).tables["follow_up_accuracy"]
    alone = ordermine.evaluate(rankers=["ppv"], follow_up_minutes=120, **options).tables["accuracy"]
    assert [row["follow_up_minutes"] for row in swept] == [1, 1, 120, 120]
    assert [row["recall"] for row in swept[2:]] == pytest.approx([row["recall"] for row in alone])
    assert swept[0]["precision"] < swept[2]["precision"]


def test_stretches_carried_forward_equal_brute_force_up_to_each_origin(timeline):
    workspace, instances = timeline
    training = [row for row in instances if not is_validation(row[0])]
    times = [time for _, time, _ in instances]
    origins = Origins.spaced(min(times).date(), min(times).date() + 9 * DAY, 14, 5)
    assert origins.dates[-2] > max(times).date(), "The last stretch is to be empty."
    with working_copy(workspace) as copy:
        train(copy, origins.stretches(300), None, {"moments": "auto"})
        with copy.connect() as warehouse:
            found = list(origins.counts(warehouse, 300, {item for _, _, item in instances}))
    for end, counts in zip(origins.dates, found, strict=True):
        model = {"decay_window_days": 300, "start": str(origins.start), "end": str(end)}
        n, singles, pairs, _ = reference.count(training, 1, model)
        cells = {
            (a, b): counts.n_ab[row, column] for a, row in counts.rows.items() for b, column in counts.columns.items()
        }
        assert counts.n == pytest.approx(n)
        assert dict(zip(counts.rows, counts.n_a, strict=True)) == pytest.approx(singles)
        assert {pair: count for pair, count in cells.items() if count} == pytest.approx(pairs)


def test_validation_patients_and_the_future_change_no_count(timeline, tmp_path):
    def counts(workspace):
        models = [{"name": "plain", "end": CUT}, {"name": "decayed", "end": CUT, "decay_window_days": 90}]
        with working_copy(workspace) as copy:
            train(copy, models, Period(CUT.date(), date(2013, 1, 1)), {"moments": "auto"})
            copy.build(["ordermine__associations"], {})
            with copy.connect() as warehouse:
                return warehouse.execute("from associations order by all").fetchall()

    workspace, instances = timeline
    changed = [
        (patient, time + DAY, "lab:38") if is_validation(patient) or time >= CUT else (patient, time, item)
        for patient, time, item in instances
    ]
    changed += [(patient, CUT, "lab:new") for patient, _, _ in instances]
    ordermine.build("timeline", write_timeline(tmp_path / "in", changed), workspace=tmp_path, config=CONFIG)
    before = counts(workspace)
    assert len(before) > 500
    assert counts(tmp_path) == before


def test_an_order_set_is_judged_in_the_version_of_its_day(tmp_path):
    rows = []
    for patient in range(24):
        rows += [
            (patient, f"2011-01-{time}", *item.split(":"), order_set)
            for time, item, order_set in [
                ("10 08:00", "lab:before", ""),
                ("10 09:00", "lab:listed", "S"),
                ("10 09:00", "lab_result:at-the-moment", ""),
                ("10 12:00", "lab:unlisted", "S"),
                ("11 09:00", "lab:too-late", ""),
                ("12 09:00", "lab:retired", "T"),
                ("12 09:00", "lab:other", ""),
            ]
        ]
    write_csv(tmp_path / "in" / "timeline.csv", "patient_id,item_time,category,code,order_set_id", rows)
    listed = [("S", "", "2011-01-10 09:00", "lab", "retired"), ("T", "", "", "lab", "retired")]
    listed += [("S", "2011-01-10 09:00", "", "lab", code) for code in ("before", "listed", "too-late", "never-seen")]
    write_csv(tmp_path / "in" / "order_sets.csv", "order_set_id,valid_from,valid_to,category,code", listed)
    ordermine.build("timeline", tmp_path / "in", workspace=tmp_path)
    cases = run_json("evaluate", "--workspace", tmp_path, "--table", "accuracy_cases")
    found = [(row["k"], row["precision"], row["recall"], row["auc"]) for row in cases if row["method"] == "order sets"]
    assert found == [(2, 0.5, 0.5, pytest.approx((1 / 2 + 2 / 3) / 2))] * sum(map(is_validation, range(24)))


@needs_public_data
def test_real_date_shifted_data_is_split_by_patient_alone(workspace_of):
    """test_learned.py checks the same on eICU."""
    model, popularity = run_json("evaluate", "--workspace", workspace_of("mimic-iv"), "--ranker", "ppv")
    assert model["end_time"] is None
    assert model["recall"] > popularity["recall"] > 0.1
    assert model["auc_lower"] < model["auc"] < model["auc_upper"]


@needs_public_data
@pytest.mark.parametrize("source", ["mimic-iv", "eicu"])
def test_studies_of_time_refuse_shifted_dates(workspace_of, source):
    workspace = workspace_of(source)
    for study in (ordermine.window_study, ordermine.decay_study, ordermine.tune, ordermine.stability):
        with pytest.raises(ordermine.OrdermineError, match="date-shifted"):
            study(workspace=workspace)


@needs_public_data
def test_the_risk_model_predicts_real_deaths_and_is_set_beside_apache(workspace_of):
    study = ordermine.outcome_study(workspace=workspace_of("eicu"))
    rows = {row["model_name"]: row for row in study.tables["outcome_accuracy"]}
    own, apache = rows["risk model, all patients"], rows["APACHE IVa, all patients"]
    assert own["auc"] >= 0.8
    assert own["expected"] == pytest.approx(own["events"], rel=0.15)
    assert rows["risk model, all patients, on APACHE IVa's cases"]["cases"] == apache["cases"] < own["cases"]
