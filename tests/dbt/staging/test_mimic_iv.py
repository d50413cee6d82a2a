"""The real MIMIC-IV demo, checked against its own files."""

import duckdb
import pytest

import ordermine
from support import DATA, needs_public_data, sql

pytestmark = [pytest.mark.slow, needs_public_data]
HOSP = DATA / "mimic-iv" / "hosp"


@pytest.fixture(scope="module")
def workspace(workspace_of):
    return workspace_of("mimic-iv")


def top(workspace, item, **options):
    return [row["order_item"] for row in ordermine.recommend(item, workspace=workspace, **options)]


def test_it_is_not_decayed_and_has_every_patient(workspace):
    (model,) = sql(workspace, "from association_models")
    assert (model["n"], model["decay_window_days"], model["decay_reason"]) == (100, None, "the source is date-shifted")


def test_lists_make_clinical_sense(workspace):
    assert top(workspace, "medication:vancomycin/iv", ranker="p-value")[0] == "medication:cefepime/iv"
    assert "medication:vancomycin/iv" in top(workspace, "lab:90201", categories=["medication"], top=9)
    assert top(workspace, "lab_result:51003/high", ranker="p-value")[:2] == ["lab:51003", "lab:ck-mb"]


def test_high_troponins_equal_a_count_of_the_raw_file(workspace):
    ((expected,),) = duckdb.sql(f"""
        select count(distinct (subject_id, storetime)) from '{HOSP}/labevents.csv.gz' as labs
        where itemid = 51003 and flag = 'abnormal' and valuenum > ref_range_upper and (hadm_id is not null or exists (
            from '{HOSP}/admissions.csv.gz' as stays where stays.subject_id = labs.subject_id
            and charttime between least(edregtime, admittime - interval 1 day) and dischtime
        ))""").fetchall()
    assert sql(workspace, "from items where item = 'lab_result:51003/high'")[0]["instance_count"] == expected


def test_every_prescription_is_accounted_for(workspace):
    ((total, base),) = duckdb.sql(
        f"""with given as (from '{HOSP}/prescriptions.csv.gz')
        select count(*), count_if(
            drug_type = 'BASE' and pharmacy_id in (select pharmacy_id from given where drug_type = 'MAIN')
        ) from given"""
    ).fetchall()
    (row,) = sql(workspace, "from row_counts where source_table = 'prescriptions'")
    assert row["rows_used"] + row["rows_set_aside"] == total
    assert len(sql(workspace, "from set_aside_rows where reason like 'base fluid%'")) == base


def test_billing_codes_are_known_only_at_discharge(workspace):
    (row,) = sql(
        workspace,
        """
        select count(*) as total, count_if(item_time < discharge_time) as early
        from main_work.ordermine__prepared_instances
        join main_input.ordermine__input_encounters using (patient_id, encounter_id) where category = 'problem'
        """,
    )
    assert row["total"] > 4506
    assert row["early"] == 0


def test_published_vocabularies_give_ingredients_and_parents_names(tmp_path):
    config = {"vocabulary": DATA / "vocabulary", "files": {"medication_ingredients": "ndcToMedDetails.csv"}}
    summary = ordermine.build("mimic-iv", HOSP, workspace=tmp_path, config=config)
    assert {row["ingredients_from"]: row["share"] for row in summary.medication_coverage}["ingredient file"] > 0.85
    names = {row["code"]: row["description"] for row in sql(tmp_path, "from items where category = 'problem'")}
    assert names["icd9/428"] == "Heart failure"
    assert names["icd10/E11"] == "Type 2 diabetes mellitus"
    assert sum(name.startswith("ICD-") for name in names.values()) < len(names) / 100
