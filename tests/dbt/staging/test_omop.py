"""OMOP: a made-up CDM 5.4 export with a vocabulary, and the real 5.3 demo without one."""

import duckdb
import pytest

import ordermine
from support import DATA, instances_of, needs_public_data, sql, write_csv

pytestmark = pytest.mark.slow
ARRIVAL, NIGHT, DISCHARGE = "2011-03-14 22:00:00", "2011-03-15 03:00:00", "2011-03-18 11:00:00"
DAY, DAY_END = "2011-03-15", "2011-03-15 23:59:59"
CLINIC = "2011-02-01 10:00:00"
PERSON = "-9223372036854775807"
CONCEPTS = [
    (0, "No matching concept", "None", "Undefined", "No matching concept"),
    (1, "piperacillin", "RxNorm", "Ingredient", 8339), (2, "tazobactam", "RxNorm", "Ingredient", 37617),
    (3, "Zosyn 4.5 G Injection", "RxNorm", "Branded Drug", 99), (4, "Penicillins", "ATC", "ATC 3rd", "J01C"),
    (5, "Intravenous", "SNOMED", "Qualifier Value", 47), (6, '"Plain" chest X-ray, 14" film', "SNOMED", "Procedure", 3),
    (7, "Potassium", "LOINC", "Lab Test", "2823-3"), (8, "Fall at home", "ICD9CM", "4-dig billing E code", "E849.0"),
    (9, "Fever", "SNOMED", "Clinical Finding", 386),
    (10, "Strongbrand 5 MG Oral Tablet", "RxNorm", "Branded Drug", 910), (11, "alphazole", "RxNorm", "Ingredient", 911),
    (12, "Linkbrand 2 MG Oral Tablet", "RxNorm", "Branded Drug", 912), (15, "betamab", "RxNorm", "Ingredient", 915),
    (16, "gammacin", "RxNorm", "Ingredient", 916),
]  # fmt: skip


@pytest.fixture(scope="module")
def workspace(tmp_path_factory):
    workspace = tmp_path_factory.mktemp("omop")
    folder = workspace / "cdm"
    write_csv(folder / "PERSON.csv", "person_id,year_of_birth,gender_concept_id", [(PERSON, 1950, 8532)])
    write_csv(folder / "DEATH.csv", "person_id,death_date", [(PERSON, "2011-03-20"), (404, "2011-03-20")])
    write_csv(
        folder / "VISIT_OCCURRENCE.csv",
        "visit_occurrence_id,person_id,visit_start_date,visit_start_datetime,visit_end_datetime,visit_concept_id,"
        "care_site_id",
        [(1, PERSON, ARRIVAL[:10], ARRIVAL, DISCHARGE, 9201, 1), (2, PERSON, CLINIC[:10], CLINIC, CLINIC, 9202, 2)],
    )
    write_csv(folder / "CARE_SITE.csv", "care_site_id,care_site_name,location_id", [(1, "Ward", 7), (2, "Clinic", "")])

    def write_events(name, header, rows):
        write_csv(folder / f"{name}.csv", f"person_id,visit_occurrence_id,{header}", [(PERSON, 1, *r) for r in rows])

    write_events(
        "DRUG_EXPOSURE",
        "drug_concept_id,drug_exposure_start_date,drug_exposure_start_datetime,drug_type_concept_id,"
        "drug_source_value,route_concept_id,route_source_value,sig,quantity,dose_unit_source_value",
        [
            (3, DAY, NIGHT, 32838, "ZOS45", 5, "", "", "", ""),
            (0, DAY, "", 32838, "Aspirin 81 mg tab", 0, "PO", "", "", ""),
            (3, DAY, NIGHT, 32838, "ZOS45", 5, "", "q6h PRN", "", ""),
            (3, DAY, NIGHT, 32865, "ZOS45", 5, "", "", "", ""),
            (10, DAY, NIGHT, 32838, "", 0, "", "", 5, "mg"),
            (12, DAY, NIGHT, 32838, "", 0, "", "", 30, "TAB"),
        ],
    )
    write_events(
        "PROCEDURE_OCCURRENCE",
        "procedure_concept_id,procedure_date,procedure_datetime,procedure_end_date,procedure_type_concept_id",
        [(6, DAY, NIGHT, "", 32833), (77, DAY, NIGHT, "", 32821)],
    )
    write_events(
        "MEASUREMENT",
        "measurement_concept_id,measurement_date,measurement_datetime,value_as_number,range_low,range_high",
        [(7, DAY, NIGHT, 6.1, 3.5, 5), (7, DAY, f"{DAY} 00:00:00", 4, 3.5, 5), (7, DAY, "", 9999999, 3.5, 5)],
    )
    write_events(
        "CONDITION_OCCURRENCE",
        "condition_concept_id,condition_start_date,condition_start_datetime,condition_type_concept_id,"
        "condition_status_concept_id,condition_source_value,condition_source_concept_id",
        [
            (0, ARRIVAL[:10], "", 32817, 32901, "486", 0),
            (0, ARRIVAL[:10], ARRIVAL, 32821, 0, "E8490", 8),
            (0, ARRIVAL[:10], "", 32817, 0, "E119", 0),
            (0, DAY, "", 32840, 0, "V58.1", 0),
            (9, DAY, NIGHT, 32817, 0, "febrile", 0),
            (0, DAY, NIGHT, 32840, 0, "B45.1†", 0),
            (0, DAY, NIGHT, 32840, 0, "G02*", 0),
            (0, DAY, NIGHT, 32840, 0, "I10X", 0),
        ],
    )
    header = ("concept_id", "concept_name", "vocabulary_id", "concept_class_id", "concept_code")
    (folder / "CONCEPT.csv").write_text("".join("\t".join(map(str, row)) + "\n" for row in [header, *CONCEPTS]))
    ancestry = [(1, 3), (2, 3), (2, 3), (3, 3), (4, 3)]
    write_csv(folder / "CONCEPT_ANCESTOR.csv", "ancestor_concept_id,descendant_concept_id", ancestry, delimiter="\t")
    write_csv(folder / "DRUG_STRENGTH.csv", "drug_concept_id,ingredient_concept_id", [(10, 11)], delimiter="\t")
    links = [
        (12, 13, "Tradename of", ""), (13, 14, "Consists of", ""), (14, 15, "RxNorm has ing", ""),
        (14, 16, "RxNorm has ing", "D"), (12, 17, "Has brand name", ""), (17, 16, "Brand name of", ""),
    ]  # fmt: skip
    header = "concept_id_1,concept_id_2,relationship_id,invalid_reason"
    write_csv(folder / "CONCEPT_RELATIONSHIP.csv", header, links, delimiter="\t")
    ordermine.build("omop", folder, workspace=workspace, config={"min_item_instances": 1})
    return workspace


def test_each_row_becomes_its_items_when_it_was_known(workspace):
    expected = {
        CLINIC: ["demographic:age/60-69", "demographic:sex/female"],
        ARRIVAL: ["demographic:age/60-69", "demographic:sex/female", "admission_diagnosis:icd9/486"],
        NIGHT: [
            "medication:piperacillin/iv", "medication:tazobactam/iv", "imaging:omop/6", "lab_result:omop/7/high",
            "problem:omop/9", "medication:alphazole/oral", "medication:betamab/oral", "problem:icd10/B45.1",
            "problem:icd10/B45", "problem:icd10/G02", "problem:icd10/I10",
        ],
        f"{DAY} 00:00:00": ["medication:aspirin/oral"],
        DAY_END: ["lab_result:omop/7/normal", "problem:icd9/V58.1", "problem:icd9/V58"],
        DISCHARGE: ["problem:icd9/E849.0", "problem:icd9/E849", "problem:icd10/E11.9", "problem:icd10/E11"],
        "2011-03-20 23:59:59": ["outcome:death"],
    }  # fmt: skip
    assert instances_of(workspace) == {(PERSON, time, item) for time, items in expected.items() for item in items}


def test_names_come_from_the_vocabulary(workspace):
    names = {row["code"]: row["description"] for row in sql(workspace, "from items")}
    assert [names[code] for code in ("omop/6", "omop/9", "icd9/E849.0")] == [CONCEPTS[6][1], "Fever", "Fall at home"]


def test_what_is_no_order_is_set_aside(workspace):
    assert sorted((row["source_table"], row["reason"]) for row in sql(workspace, "from set_aside_rows")) == [
        ("death", "unknown patient"),
        ("drug_exposure", "PRN order"),
        ("drug_exposure", "reported by the patient, not an order"),
        ("measurement", "placeholder in place of a result"),
        ("procedure_occurrence", "billing code, not an order"),
    ]


def test_a_visit_has_its_site_and_a_clinic_visit_is_no_admission(workspace):
    visits = sql(workspace, "from main_input.ordermine__input_encounters order by encounter_id")
    assert [(row["site"], row["encounter_class"]) for row in visits] == [("location 7", None), ("Clinic", "outpatient")]
    assert [row["encounter_id"] for row in sql(workspace, "from main_work.ordermine__admissions")] == ["1"]


def test_a_quantity_of_tablets_is_no_dose(workspace):
    orders = sql(workspace, "from main_input.ordermine__input_medication_orders where dose is not null")
    assert [(row["medication_code"], row["dose"]) for row in orders] == [("omop/10", "5 mg")]


def test_a_source_whose_drugs_are_all_claims_or_lists_says_so(tmp_path):
    write_csv(tmp_path / "in" / "person.csv", "person_id,gender_concept_id", [(1, 8507)])
    write_csv(tmp_path / "in" / "visit_occurrence.csv", "person_id,visit_occurrence_id,visit_start_date", [(1, 1, DAY)])
    write_csv(
        tmp_path / "in" / "drug_exposure.csv",
        "person_id,drug_concept_id,drug_exposure_start_date,drug_type_concept_id",
        [(1, 3, DAY, 32869), (1, 4, DAY, 32869), (1, 3, DAY, 32830)],
    )
    summary = ordermine.build("omop", tmp_path / "in", workspace=tmp_path / "out", config={"min_item_instances": 1})
    (note,) = summary.medication_coverage.notes
    assert "(billing code, not an order: 2; medication list entry, not an order: 1)" in note
    assert "order_exclusions.csv" in note


@needs_public_data
def test_the_demo_builds_from_source_values(workspace_of):
    demo = workspace_of("omop")
    (model,) = sql(demo, "from association_models")
    assert (model["n"], model["decay_reason"]) == (100, "the source is date-shifted")
    counts = {row["item"]: row["instance_count"] for row in sql(demo, "from items")}
    ((insulin,),) = duckdb.sql(f"""
        select count(distinct (person_id, drug_exposure_start_datetime)) from '{DATA}/omop/drug_exposure.csv'
        where drug_source_value = '00002751001' and route_source_value = 'SC'
    """).fetchall()
    assert counts["medication:00002751001/subcutaneous"] == insulin
    ((lipids,),) = duckdb.sql(f"""
        select count(distinct visit_occurrence_id) from '{DATA}/omop/condition_occurrence.csv'
        where trim(condition_source_value) = 'E785'
    """).fetchall()
    assert counts["problem:icd10/E78.5"] == lipids
    assert not sql(
        demo,
        """from main_work.ordermine__prepared_instances
        join main_input.ordermine__input_encounters using (patient_id, encounter_id)
        where code like 'icd%' and item_time < discharge_time""",
    )
