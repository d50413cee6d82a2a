"""From an extract's rows to items, on one source that holds each awkward case."""

import pytest

import ordermine
from support import instances_of, sql, write_csv

pytestmark = pytest.mark.slow
# The 2017 paper's Table 1: code, raw count, aggregate count.
TABLE_1 = [
    ("787", 0, 1934), ("787.0", 0, 1111), ("787.01", 872, 872), ("787.02", 100, 100), ("787.03", 125, 125),
    ("787.04", 14, 14), ("787.2", 0, 259), ("787.20", 215, 215), ("787.22", 13, 13), ("787.24", 11, 11),
    ("787.29", 20, 20), ("787.3", 83, 83), ("787.6", 3, 17), ("787.60", 14, 14), ("787.9", 0, 464),
    ("787.91", 450, 450), ("787.99", 14, 14),
]  # fmt: skip
NIGHT, MORNING = "2011-03-14 22:00:00", "2011-03-15 03:00:00"


def write_rxnorm(folder):
    """A made-up release in RxNorm's layout."""
    concepts = {
        "1": ("IN", "piperacillin"), "2": ("IN", "tazobactam"), "11": ("SCDC", "p 4 G"), "12": ("SCDC", "t 0.5 G"),
        "20": ("SCD", "p 4 G / t 0.5 G"), "21": ("SBD", "Zosyn 4.5 G"), "22": ("BPCK", "kit"), "30": ("BN", "Zosyn"),
    }  # fmt: skip
    relations = [
        ("11", "has_ingredient", "ingredient_of", "1"), ("12", "has_ingredient", "ingredient_of", "2"),
        ("20", "consists_of", "constitutes", "11"), ("20", "consists_of", "constitutes", "12"),
        ("21", "consists_of", "constitutes", "11"), ("21", "consists_of", "constitutes", "12"),
        ("21", "tradename_of", "has_tradename", "20"), ("22", "contains", "contained_in", "21"),
        ("30", "tradename_of", "has_tradename", "1"), ("30", "tradename_of", "has_tradename", "2"),
    ]  # fmt: skip
    folder.mkdir(parents=True)
    (folder / "RXNCONSO.RRF").write_text(
        "".join(
            f"{cui}|ENG||||||9|9|{cui}||RXNORM|{tty}|{cui}|{name}||N|4096|\n" for cui, (tty, name) in concepts.items()
        )
    )
    (folder / "RXNREL.RRF").write_text(
        "".join(
            f"{b}||CUI|RO|{a}||CUI|{rela}|R1||RXNORM||||N||\n{a}||CUI|RO|{b}||CUI|{inverse}|R2||RXNORM||||N||\n"
            for a, rela, inverse, b in relations
        )
    )
    (folder / "RXNSAT.RRF").write_text("21|||9|AUI|21|||NDC|RXNORM|00206885516|N|4096|\n")


@pytest.fixture(scope="module")
def built(tmp_path_factory):
    workspace = tmp_path_factory.mktemp("preparation")
    folder = workspace / "in"
    admissions = [(f"T{code}-{n}", code) for code, raw, _ in TABLE_1 for n in range(raw)]
    write_csv(
        folder / "patients.csv",
        "patient_id,birth_date,sex,ethnicity,death_time",
        [("A", "1951-03-15", "F", "Asian", "2011-03-20")] * 2 + [("B", "1911-01-01", "male", "", "")],
    )
    write_csv(
        folder / "Visits.csv",
        "MRN,CSN,arrived,discharge_time",
        [("A", 1, NIGHT, "2011-03-18 11:00")] * 2
        + [("B", 1, "2011-02-01 09:00", ""), ("C", 1, "", "")]
        + [(patient, 1, NIGHT, "") for patient, _ in admissions],
    )
    write_csv(
        folder / "diagnoses.csv",
        "patient_id,encounter_id,diagnosis_type,diagnosis_time,icd_version,icd_code",
        [(patient, 1, "admission", "", 9, code) for patient, code in admissions]
        + [
            ("A", 1, "Admitting", "2011-03-14", "ICD-9", "486"),
            ("A", 1, "discharge", "2011-03-14", 10, "E119"),
            ("A", 1, "problem", "2003-01-01", 9, "E849.0"),
            ("A", 1, "problem", "2011-03-16", 9, "V58"),
            ("B", 1, "discharge", "", 9, "4280"),
            ("B", 1, "admission", "", 9, "J18.9"),
        ],
    )
    write_csv(
        folder / "medication_orders.csv",
        "patient_id,order_time,medication_name,medication_code,ndc,rxcui,route,status,is_prn",
        [
            ("A", MORNING, "Ceftriaxone Sodium 1 g IVPB", "", "", "", "Intravenous", "completed", "N"),
            ("by file", MORNING, "Bactrim DS", "007", "", "", "by mouth", "", ""),
            ("by same name", MORNING, "BACTRIM DS tablet", "", "", "", "PO", "", ""),
            ("by padded ndc", MORNING, "Lasix", "", "54429725", "", "J-Port", "", ""),
            ("by rxnorm ndc", MORNING, "x", "", "0206-8855-16", "", "IV", "", ""),
            ("by rxcui", MORNING, "y", "", "", "22", "IV", "", ""),
            ("by brand", MORNING, "ZOSYN 3.375 g", "", "0", "", "IV", "", ""),
            ("mineral", MORNING, "Magnesium Sulfate 2 g/50 mL", "", "", "", "", "", ""),
            ("aside", MORNING, "Bactrim DS", "007", "", "", "PO", "CANCELED by MD", "N"),
            ("aside", MORNING, "Morphine", "", "", "", "IV", "", "Y"),
            ("aside", MORNING, "Morphine", "", "", "", "IV", "Held", ""),
            ("", MORNING, "Morphine", "", "", "", "IV", "", ""),
        ],
    )
    write_csv(
        folder / "other_orders.csv",
        "patient_id,order_time,category,order_code,order_name",
        [
            ("B", MORNING, category, code, name)
            for category, code, name in [
                ("Path", "DFA", "Virus DFA"), ("LAB", "PCR", "Virus PCR"), ("nursing", "VS", "Vital signs"),
                ("nursing", "ISO", "Droplet isolation"), ("nursing", "TURN", "Turn patient"),
                ("nursing", "CALL", "Notify MD if catheter output is low"),
                ("nursing", "TELE", "Telemetry with vitals"),
                ("procedure", "TRANS", "Transport patient"), ("consult", "DIET", "Dietitian"), ("", "X", "Lost"),
            ]
        ],
    )  # fmt: skip
    write_csv(
        folder / "lab_results.csv",
        "patient_id,result_time,test_code,value,flag",
        [(f"L{n}", MORNING, "CRP", 10 + n % 3, "") for n in range(30)]
        + [
            ("high", MORNING, "CRP", 30, ""),
            ("low", MORNING, "CRP", "<\u22120.1", ""),
            ("text", MORNING, "CRP", "lost", ""),
        ]
        + [("flagged", MORNING, "NA", 140, "L"), ("unflagged", MORNING, "NA", 999, "")],
    )
    write_csv(
        folder / "team_assignments.csv", "patient_id,assigned_time,team,role", [("A", NIGHT, "Med ICU", "Primary")]
    )
    write_csv(
        folder / "order_sets.csv",
        "order_set_id,valid_from,category,code,name,route,is_prechecked",
        [
            ("S", "2010-01-01", "medication", "007", "Bactrim", "PO", "yes"),
            ("S", "2010-01-01", "lab", "DFA", "", "", ""),
            ("S", "2010-01-01", "lab", "", "", "", ""),
        ],
    )
    write_csv(folder / "route_groups.csv", "route,route_group", [("j port", "oral")])
    write_csv(folder / "order_exclusions.csv", "field,words,reason", [("status", "held", "on hold")])
    write_csv(folder / "process_orders.csv", "category,words,is_process", [("nursing", "TURN", "no")])
    write_csv(folder / "item_merges.csv", "old_item,new_item", [("lab:DFA", "lab:PCR")])
    vocabulary = workspace / "vocabulary"
    write_rxnorm(vocabulary / "rrf")
    ingredients = [("007", "sulfamethoxazole"), ("007", "trimethoprim"), ("00054429725", "furosemide")]
    write_csv(vocabulary / "medication_ingredients.csv", "medication_code,ingredient_name", ingredients * 2)
    (vocabulary / "dtab12.txt").write_text("787 Digestive symptoms\n\n787.0 Nausea\n\n787 to 789 are elsewhere\n")
    files = {
        "encounters": {
            "path": "Visits.csv",
            "columns": {"patient_id": "mrn", "encounter_id": "CSN", "arrival_time": "arrived"},
        },
        "other_orders": {"spellings": {"category": {"path": "lab"}}, "defaults": {"encounter_id": 1}},
    }
    config = {"min_item_instances": 1, "vocabulary": vocabulary, "files": files}
    # Its files have patients of their own, which the gate would refuse.
    return workspace, ordermine.build("extract", folder, workspace=workspace, config=config, accept_changes=True)


def items_of(workspace, patient):
    return {(time, item) for who, time, item in instances_of(workspace) if who == patient}


def test_table_1_of_the_2017_paper(built):
    rows = sql(built[0], "from items where item like 'admission_diagnosis:icd9/787%' order by item")
    assert [(row["code"], row["instance_count"]) for row in rows] == [(f"icd9/{code}", n) for code, _, n in TABLE_1]
    assert [row["description"] for row in rows[:3]] == ["Digestive symptoms", "Nausea", "ICD-9 787.01"]
    rows = ordermine.diagnosis_counts("787", workspace=built[0]).tables["diagnosis_counts"]
    assert [(row["code"].removeprefix("icd9/"), row["raw_count"], row["aggregate_count"]) for row in rows] == TABLE_1


def test_each_item_is_timed_when_it_was_known(built):
    on_arrival = (
        "admission_diagnosis:icd9/486", "problem:icd9/E849.0", "problem:icd9/E849", "demographic:age/50-59",
        "demographic:sex/female", "demographic:ethnicity/asian", "team:med-icu/primary",
    )  # fmt: skip
    assert items_of(built[0], "A") == {(NIGHT, item) for item in on_arrival} | {
        (MORNING, "medication:ceftriaxone/iv"),
        ("2011-03-16 23:59:59", "problem:icd9/V58"),
        ("2011-03-18 11:00:00", "problem:icd10/E11.9"),
        ("2011-03-18 11:00:00", "problem:icd10/E11"),
        ("2011-03-20 23:59:59", "outcome:death"),
    }
    assert sql(built[0], "from associations where query_item = 'admission_diagnosis:icd9/486'")[0]["n_ab"] == 1


@pytest.mark.parametrize(
    ("patient", "codes"),
    [
        ("by file", {"sulfamethoxazole/oral", "trimethoprim/oral"}),
        ("by same name", {"sulfamethoxazole/oral", "trimethoprim/oral"}),
        ("by padded ndc", {"furosemide/oral"}),
        ("by rxnorm ndc", {"piperacillin/iv", "tazobactam/iv"}),
        ("by rxcui", {"piperacillin/iv", "tazobactam/iv"}),
        ("by brand", {"piperacillin/iv", "tazobactam/iv"}),
        ("mineral", {"magnesium-sulfate/unspecified"}),
    ],
)
def test_a_medication_becomes_its_ingredients_and_route(built, patient, codes):
    assert items_of(built[0], patient) == {(MORNING, f"medication:{code}") for code in codes}


def test_coverage_counts_orders_by_method(built):
    assert {row["ingredients_from"]: row["orders"] for row in built[1].medication_coverage} == {
        "ingredient file": 2,
        "RxNorm code": 2,
        "RxNorm name": 1,
        "same name as a coded order": 1,
        "drug names": 3,
    }


def test_a_result_is_binned_by_its_flag_or_else_by_two_deviations(built):
    bins = {"L0": "CRP/normal", "high": "CRP/high", "low": "CRP/low", "flagged": "NA/low", "unflagged": "NA/normal"}
    assert {patient: items_of(built[0], patient) for patient in bins} == {
        patient: {(MORNING, f"lab_result:{code}")} for patient, code in bins.items()
    }


def test_process_orders_are_no_candidates_and_renamed_items_merge(built):
    rows = sql(built[0], "from items where category in ('lab', 'nursing', 'procedure', 'consult')")
    assert {row["item"]: row["is_candidate"] for row in rows} == {
        "lab:PCR": True,
        "nursing:VS": False,
        "nursing:ISO": True,
        "nursing:TURN": True,
        "nursing:CALL": False,
        "nursing:TELE": True,
        "procedure:TRANS": False,
        "consult:DIET": True,
    }
    assert ordermine.search("PCR", workspace=built[0])[0]["description"] == "Virus PCR"
    assert not ordermine.recommend("lab:DFA", workspace=built[0]).notes


def test_order_sets_list_the_same_items_as_orders(built):
    rows = sql(built[0], "from main_work.ordermine__order_set_items")
    assert {row["item"]: row["is_prechecked"] for row in rows} == {
        "medication:sulfamethoxazole/oral": True,
        "medication:trimethoprim/oral": True,
        "lab:PCR": False,
    }


def test_each_unused_row_is_reported_once(built):
    assert {(row["input"], row["reason"]): row["rows_set_aside"] for row in built[1].set_aside} == {
        ("diagnoses", "no time"): 1,
        ("diagnoses", "not a code of its ICD version"): 1,
        ("encounters", "no time"): 1,
        ("lab_results", "neither a flag nor a number"): 1,
        ("medication_orders", "cancelled order"): 1,
        ("medication_orders", "PRN order"): 1,
        ("medication_orders", "on hold"): 1,
        ("medication_orders", "no patient id"): 1,
        ("order_sets", "no code"): 1,
        ("other_orders", "no category"): 1,
    }


def test_the_counts_of_rows_equal_the_files_lines(built):
    counts = {row["source_table"]: row for row in sql(built[0], "from row_counts where rows_read > 0")}
    assert len(counts) == 8
    for name, row in counts.items():
        file = built[0] / "in" / ("Visits.csv" if name == "encounters" else f"{name}.csv")
        assert row["rows_used"] + row["rows_set_aside"] == len(file.read_text().splitlines()) - 1
    assert (counts["medication_orders"]["rows_set_aside"], counts["medication_orders"]["faulty_rows"]) == (4, 1)


def test_a_shared_encounter_id_and_repeated_dictionary_rows_multiply_nothing(built):
    rows = sql(built[0], "from main_work.ordermine__prepared_instances where patient_id in ('A', 'B', 'by file')")
    assert len(rows) - len({tuple(row.values()) for row in rows}) == 1  # A's death is listed twice.
    assert ("2011-02-01 09:00:00", "demographic:age/90-plus") in items_of(built[0], "B")
