"""Cohorts and covariates in dbt, on a small extract whose answers are known."""

import csv

import pytest

import ordermine
from ordermine import OrdermineError
from support import DATA, ROOT, dbt, needs_public_data, sql, write_csv, write_timeline

pytestmark = pytest.mark.slow
ODD_NAME = "Dr O'Neil's {{ team }}"
CONFIG = {
    "min_item_instances": 1,
    "cohorts": [
        {"name": "private", "service": "Private"},
        {"name": "teaching", "team": "med_*", "role": "primary"},
        {"name": ODD_NAME, "service": ["private", "teaching"], "attributes": {"Insurance": "none"}},
        {"name": "listed", "list": "audit"},
        {"name": "cultured", "item": "lab:BCX"},
    ],
    "matching": {"treated": "private", "control": "teaching", "covariates": "age", "diagnoses": ["problem:icd9/428"]},
    "association_models": [
        {"name": "private", "cohort": "private"},
        {"name": "matched", "cohort": "teaching/matched"},
        {"name": "odd", "cohort": ODD_NAME},
        {"name": "deaths", "cohort": "private", "predicts": "outcomes", "window_hours": 2000},
    ],
}
# Patient, encounter, month and service. B changes cohort, C is in both at once, and D had surgery before.
STAYS = [
    ("A", "1", 3, "private"),
    ("B", "1", 3, "teaching"),
    ("B", "2", 5, "private"),
    ("C", "1", 3, "private"),
    ("D", "1", 1, "surgery"),
    ("D", "2", 3, "teaching"),
    ("E", "1", 3, "private"),
    ("F", "1", 3, "teaching"),
]


def at(month, clock="08:00", day=10):
    return f"2011-{month:02d}-{day} {clock}:00"


def write_extract(folder):
    files = {
        "patients": (
            "patient_id,birth_date,sex,zip_code,death_time",
            [
                ("A", "1951-03-11", "F", "02139-4307", at(4)),
                ("B", "1951-03-11", "M", "2139", ""),
                ("C", "1960-01-01", "M", "", ""),
                ("D", "1941-01-01", "", "99999", ""),
                ("E", "1941-01-01", "F", "94305", ""),
                ("F", "1921-01-01", "F", "", ""),
            ],
        ),
        "encounters": (
            "patient_id,encounter_id,arrival_time,discharge_time,service",
            [(who, stay, at(month), at(month, day=12), service) for who, stay, month, service in STAYS],
        ),
        "other_orders": (
            "patient_id,encounter_id,order_time,category,order_code",
            [(who, stay, at(month, "09:00"), "lab", f"for-{service}") for who, stay, month, service in STAYS]
            + [("E", "", at(3, "10:00"), "lab", "BCX")],
        ),
        "team_assignments": (
            "patient_id,encounter_id,assigned_time,team,role",
            [
                ("B", "1", at(3), "Med_A", "primary"),
                ("C", "1", at(3), "Med_A", "primary"),
                ("D", "", at(3, "09:00"), "Med_B", "Primary"),
                ("F", "1", at(3), "Med_B", "primary"),
                ("A", "1", at(3), "Med_A", "consulting"),
                ("E", "1", at(3), "Medicine", "primary"),
            ],
        ),
        "encounter_attributes": (
            "patient_id,encounter_id,attribute,value",
            [("A", "1", "insurance", "None"), ("D", "1", "insurance", "None"), ("B", "1", "insurance", "Medicare")],
        ),
        "cohort_lists": (
            "list,patient_id,encounter_id",
            [("audit", "B", ""), ("audit", "D", "2"), ("audit", "nobody", ""), ("other", "A", "")],
        ),
        "zip_incomes": ("zip,median_household_income", [("02139", 90000), ("02139", 90000), ("99999", -666666666)]),
        "vital_signs": (
            "patient_id,encounter_id,measured_time,vital,value",
            [
                ("A", "1", at(3, "08:05"), "Temp", 98.6),
                ("A", "1", at(3, "08:30"), "temperature", 40),
                ("A", "1", at(3, "08:05"), "Heart Rate", 0),
                ("A", "1", at(3, "08:10"), "pulse", 88),
                ("A", "1", at(3, "09:01"), "respiration", 30),
                ("D", "1", at(1), "pulse", 120),
            ],
        ),
        "diagnoses": (
            "patient_id,encounter_id,diagnosis_type,diagnosis_time,icd_version,icd_code",
            [
                ("A", "1", "problem", "2009-01-01", 10, "E11.9"),
                ("A", "1", "problem", at(3, "15:00"), 9, "585.9"),
                ("A", "1", "discharge", "", 9, "428.0"),
                ("B", "1", "admission", "", 9, "410.71"),
                ("B", "1", "problem", "", 9, "E849.0"),
                ("D", "1", "discharge", "", 9, "1970"),
                ("D", "1", "admission", "", 10, "I252"),
            ],
        ),
    }
    for name, (header, rows) in files.items():
        write_csv(folder / f"{name}.csv", header, rows)
    return folder


@pytest.fixture(scope="module")
def extract(tmp_path_factory):
    return write_extract(tmp_path_factory.mktemp("extract"))


@pytest.fixture(scope="module")
def workspace(extract, tmp_path_factory):
    workspace = tmp_path_factory.mktemp("cohorts")
    ordermine.build("extract", extract, workspace=workspace, config=CONFIG)
    return workspace


def test_each_kind_of_condition_chooses_its_encounters(workspace):
    rows = sql(
        workspace,
        "select cohort, string_agg(patient_id || encounter_id, ' ' order by encounter_key) as stays "
        "from main_work.ordermine__cohort_encounters group by 1",
    )
    assert {row["cohort"]: row["stays"] for row in rows} == {
        "private": "A1 B2 C1 E1",
        "teaching": "B1 C1 D2 F1",
        ODD_NAME: "A1",
        "listed": "B1 B2 D2",
        "cultured": "E1",
    }
    assert sql(workspace, "from cohorts where unknown_listed_ids > 0") == [
        {"cohort": "listed", "encounters": 3, "patients": 2, "unknown_listed_ids": 1}
    ]


def test_a_patient_in_both_cohorts_counts_in_the_first(workspace):
    rows = sql(workspace, "from main_work.ordermine__index_encounters where exclusion is not null")
    assert {(row["patient_id"], row["cohort"]) for row in rows} == {
        ("B", "private"),
        ("C", "private"),
        ("C", "teaching"),
    }


def test_covariates_are_what_was_known_before_care(workspace):
    rows = sql(workspace, "select * exclude (encounter_key, is_treated) from main_work.ordermine__covariates")
    known = {row.pop("patient_id"): {name: value for name, value in row.items() if value} for row in rows}
    assert known["A"] == pytest.approx(
        {"age": 59, "sex": "female", "income": 90000, "diabetes": 1, "temperature": 37, "pulse": 88}
    )
    assert known["B"] == {"age": 59, "sex": "male", "income": 90000}
    assert known["D"] == {"age": 70, "metastatic_tumour": 1, "myocardial_infarction": 1}


def test_a_model_learns_only_from_its_cohorts_encounters(workspace):
    sizes = {row["model_name"]: row["patients"] for row in sql(workspace, "from association_models")}
    assert sizes == {"private": 4, "matched": 2, "odd": 1, "deaths": 4}
    orders = sql(workspace, "select distinct model_name, order_item from associations order by all")
    assert [tuple(row.values()) for row in orders] == [
        ("deaths", "outcome:death"),
        ("matched", "lab:for-teaching"),
        ("odd", "lab:for-private"),
        ("private", "lab:BCX"),
        ("private", "lab:for-private"),
    ]
    (balance,) = sql(workspace, "from cohort_balance where diagnosis is null")
    assert (balance["covariate"], balance["smd_after"], balance["is_balanced"]) == ("age", 0, True)
    assert "SMD" in " ".join(ordermine.recommend("lab:for-teaching", workspace=workspace, model="matched").notes)


def test_a_discharge_code_describes_the_start_of_its_stay(workspace):
    rows = sql(workspace, "select cohort, order_item, ppv from main_work.ordermine__compared_statistics")
    assert {tuple(row.values()) for row in rows} == {("private", "lab:for-private", 1)}


@needs_public_data
def test_the_charlson_seed_agrees_with_another_transcription():
    def read(path):
        return list(csv.DictReader(path.read_text().splitlines()))

    seed = read(ROOT / "seeds" / "ordermine__charlson_codes.csv")
    groups = {}
    for theirs in read(DATA / "vocabulary" / "charlson_quan2005.csv"):
        found = {
            row["charlson_group"]
            for row in seed
            for ends in (span.split("-") for span in row["prefixes"].split())
            if row["icd_version"] == theirs["icd_version"]
            and ends[0] <= theirs["code_prefix"][: len(ends[0])] <= ends[-1]
        }
        groups[theirs["condition"]] = groups.get(theirs["condition"], found) & found
    assert sorted(map(list, groups.values())) == sorted([name] for name in {row["charlson_group"] for row in seed})


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"treated": "privat", "control": "teaching"}, "no cohort or service 'privat'. Choose from: private"),
        ({"treated": "teaching"}, "two cohorts, not one"),
        ({"diagnoses": ["999"]}, "no diagnosis '999'"),
        ({"config": {"cohort": []}}, "has no cohorts or matching"),
        ({"id": "patient_id"}, "only for --table"),
    ],
)
def test_faulty_options_are_refused_before_dbt_runs(workspace, options, message):
    with pytest.raises(OrdermineError, match=message):
        ordermine.match(workspace=workspace, **options)


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"cohorts": [{"name": "a", "servce": "x"}]}, "no key 'servce'. Did you mean 'service'"),
        ({"matching": CONFIG["matching"] | {"covariates": ["incme"]}}, "no covariate 'incme'. Did you mean 'income'"),
        ({"association_models": [{"name": "a", "cohort": "privte"}]}, "no cohort 'privte'. Did you mean 'private'"),
    ],
)
def test_misspelt_settings_get_one_message(extract, tmp_path, change, message):
    with pytest.raises(OrdermineError, match=message):
        ordermine.build("extract", extract, workspace=tmp_path, config=CONFIG | change)


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"treated": "team=Med_A,Mde_B"}, "asks for the team 'Mde_B', which no encounter has"),
        ({"treated": "cultured", "control": "private"}, "Every patient of cultured is also in the other"),
    ],
)
def test_faulty_cohorts_get_one_message(workspace, options, message):
    with pytest.raises(OrdermineError, match=message):
        ordermine.match(workspace=workspace, **options)


def test_match_stores_its_tables_and_hides_small_counts_in_notes(workspace):
    study = ordermine.match(workspace=workspace)
    pairs = sql(workspace, "select treated_id, control_id from matching_pairs", database="studies.duckdb")
    assert {tuple(row.values()) for row in pairs} == {("A", "B"), ("E", "D")}
    assert sum(row["patients"] for row in study.tables["matching_flow"]) == 8
    assert any(note.startswith("Made fewer than 11 pairs") for note in study.notes)
    assert [path.name for path in study.figures] == ["match_balance.png", "match_balance.svg"]


def test_a_timeline_without_covariates_is_compared_unmatched(tmp_path):
    items = [("team:a", "lab:x"), ("team:a", "lab:y"), ("team:b", "lab:x")]
    rows = [(who, at(3), item) for who, own in enumerate(items) for item in (*own, "admission_diagnosis:flu")]
    ordermine.build(
        "timeline", write_timeline(tmp_path / "in", rows), workspace=tmp_path, config={"min_item_instances": 1}
    )
    study = ordermine.compare("item=team:a", "item=team:b", workspace=tmp_path, method="none")
    (row,) = study.tables["comparison_summary"]
    assert (row["treated_patients"], row["control_patients"], row["verdict"]) == (2, 1, "too few patients")
    assert "No covariate is known" in " ".join(study.notes)


def test_a_bare_dbt_build_trains_on_a_matched_cohort(extract, tmp_path):
    dbt(tmp_path, "build", settings=CONFIG | {"source": "extract", "input": str(extract)})
    assert sql(tmp_path, "from associations where model_name = 'matched'")
