"""Someone who subtracts published figures learns next to nothing about one patient. The test knows the true counts."""

import random
import shutil
import statistics
from collections import Counter
from datetime import datetime

import pytest

import ordermine
from committee_support import page_text
from subtraction import (
    MODELS,
    ORDERS,
    advantage,
    advantages,
    counts_of,
    hospital,
    patients_of,
    published_counts,
    subject,
    write_hospital,
)
from support import RELEASES, released_command, sql

pytestmark = pytest.mark.slow
CATEGORIES = 90
CONFIG = {"association_models": MODELS}
TYPED_FOR_ONE = "Test 0, for the mayor"
BOUND = 0.1


def publish(folder, patients, config=CONFIG):
    ordermine.build("extract", write_hospital(folder / "in", patients), workspace=folder, config=config)
    return ordermine.publish(workspace=folder).notes, published_counts(folder / "published" / "ordermine.duckdb")


@pytest.fixture(scope="module")
def patients():
    return hospital(1, CATEGORIES)


@pytest.fixture(scope="module")
def first(tmp_path_factory, patients):
    folder = tmp_path_factory.mktemp("subtraction")
    counts = publish(folder, patients)[1]
    ordermine.report(workspace=folder)
    return folder, counts


def true_counts(patients, model):
    counts = Counter()
    for patient in patients:
        if model == "plain" or patient["time"] < datetime(2011, 12, 1):
            counts.update(
                (subject(code), order)
                for code in (patient["code"], patient["code"][:3])
                for order in (None, *patient["orders"])
            )
    return counts


def test_counts_are_near_the_truth_and_rates_agree_with_them(first, patients):
    folder, counts = first
    for (table, model), cells in counts.items():
        if model in ("plain", "earlier"):
            truth = true_counts(patients, model)
            errors = [abs(count - truth[key]) for key, count in cells.items() if key in truth]
            assert len(errors) > 5000, table
            assert max(errors) <= 10 and statistics.median(errors) <= 3
            assert min(truth[key] for key in cells if key in truth) >= 11
            large = [key for key in cells if key[1] and truth[key[0], None] >= 400]
            off = [abs(cells[key] / cells[key[0], None] - truth[key] / truth[key[0], None]) for key in large]
            assert len(off) > 200 and statistics.quantiles(off, n=20)[-1] <= 0.03
    agreeing = "ppv = n_ab / n_a and ppv between ppv_lower and ppv_upper and n_ab <= least(n_a, n_b)"
    assert not sql(folder, f"from recommendations where not ({agreeing})")
    ranked = "row_number() over (partition by model_name, query_item order by ppv desc, order_item)"
    assert not sql(folder, f"from recommendations qualify ppv_rank <> {ranked}")


def test_decayed_counts_are_near_the_truth_too(first):
    compared = "recommendations join associations using (model_name, query_item, order_item)"
    (errors,) = sql(
        first[0],
        f"""select max(abs(recommendations.n_ab - associations.n_ab)) as most, count(*) as pairs
        from {compared} where model_name = 'decayed'""",
    )
    assert errors["pairs"] > 5000 and errors["most"] <= 10


def test_no_subtraction_tells_a_patients_orders(first, patients):
    found = advantages(first[1], patients)
    print({key: round(value, 3) for key, value in found.items()})
    assert len(found) > 15 and max(found.values()) < BOUND, found


def test_no_difference_is_a_small_count_with_certainty(first):
    """A published count stands for twelve true ones, so a difference of d could be anything within 11 of it."""
    by_family = {}
    for cells in first[1].values():
        for (item, _), count in cells.items():
            by_family.setdefault(item.partition(".")[0], set()).update({round(count)} if count else ())
    assert len(by_family) > CATEGORIES
    for values in by_family.values():
        assert {(value - min(values)) % 12 for value in values} == {0}


def test_a_parents_learned_weights_do_not_give_its_rare_patient(first):
    weights = "learned_weights join learned_items on query_id = item_id"
    items = {row["item"] for row in sql(first[0] / "published", f"from {weights}", database="ordermine.duckdb")}
    assert subject("A05.0") in items and not {subject(f"A{number:02}") for number in range(CATEGORIES)} & items


def test_nights_tell_no_more_and_one_new_patient_changes_nothing(first, patients, tmp_path):
    folder, rng = shutil.copytree(first[0], tmp_path / "w"), random.Random(2)
    new = [patients_of(f"A{number:02}.0", 1, rng, 358, 360)[0] for number in range(CATEGORIES)]
    files = sorted((folder / "published").glob("*/*"))
    before, plan = [file.read_bytes() for file in files], ordermine.export("A00.0", workspace=folder)

    notes, held = publish(folder, patients + new[:1])
    assert "Kept the figures of build" in notes[1] and held == first[1]
    assert [file.read_bytes() for file in files] == before
    kept = ordermine.export("A00.0", workspace=folder)
    usages = [bundle["entry"][0]["resource"].pop("usage") for bundle in (plan, kept)]
    assert kept == plan and ["Kept the figures" in usage for usage in usages] == [False, True]
    assert "Kept the figures" in page_text((folder / "published" / "report.html").read_text("utf-8"))

    notes, later = publish(folder, patients + new)
    assert len(notes) == 1 and later != held
    # A figure depends on its true count alone, so no number of publications has anything to average.
    truth, as_published = true_counts(patients + new, "plain"), {}
    for counts, known in ((later, truth), (held, true_counts(patients, "plain"))):
        for (item, order), count in counts["recommendations", "plain"].items():
            if item.endswith(".0") and (item, order) in known:
                assert as_published.setdefault((item, known[item, order]), count) == count
    for key, cells in later.items():
        targets = [(one, counts_of(cells, one["code"]), counts_of(held[key], one["code"])) for one in new]
        print(key, round(advantage(targets), 3))
        assert advantage(targets) < BOUND, key


def test_stricter_settings_leave_nothing_looser_and_no_name_of_one_patient(tmp_path):
    patients = hospital(3, 3)
    # Its only other name is none, so the one patient's text is the commonest.
    patients = [patient | {"name": ""} for patient in patients]
    patients[0] |= {"name": TYPED_FOR_ONE, "orders": set(ORDERS)}
    publish(tmp_path, patients, {"min_cell_size": 1})
    folder = tmp_path / "published"
    ordermine.report(workspace=tmp_path)
    ordermine.export("A00.0", workspace=tmp_path, out=folder / "plan.json")
    assert all(TYPED_FOR_ONE in (folder / name).read_text("utf-8") for name in ("report.html", "plan.json"))
    (folder / "notes.json").write_text("{}")

    publish(tmp_path, patients, {"min_cell_size": 11})
    assert not [file for file in folder.rglob("*.*") if b"mayor" in file.read_bytes()]
    assert {file.name for file in folder.glob("*.*")} == {"ordermine.duckdb", "report.html", "notes.json"}


def test_the_same_subtractions_succeed_against_the_first_release(tmp_path):
    old = released_command(RELEASES[1], tmp_path)
    patients = hospital(1, 10)
    write_hospital(tmp_path / "in", patients)
    (tmp_path / "config.yml").write_text(str(CONFIG))
    old("build", "--source", "extract", "--input", "in", "--config", "config.yml")
    old("publish")
    found = advantages(published_counts(tmp_path / "workspace" / "published" / "ordermine.duckdb"), patients)
    assert found["parent less child", "recommendations", "decayed"] > 0.9
    assert found["model less model", "recommendations", "recommendations"] > 0.9
