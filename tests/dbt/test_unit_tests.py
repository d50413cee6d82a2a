"""Runs the dbt unit tests of every source and optional model, and finds the models that have none."""

import json

import pytest
import yaml

from support import DBT, ROOT, call, copy_project, write_csv

NEED_NO_UNIT_TEST = {
    "They choose the source's staging model, or only declare the loader's columns": "models/input",
    "They are Python, which dbt cannot unit-test: see the tests of matching": "matches balance_terms",
    "They rename, stack or filter the rows of a tested model": """
        orders order_wordings set_aside_rows admission_marks row_tallies count_definitions counted_patients
        cohort_balance cohort_members compared_encounters pairings associations items guideline_gaps order_set_decisions
        learned_order_sets published_learned_order_sets published_undecayed_order_sets
        eicu_encounters meds_diagnosis_names meds_medication_orders mimic_iv_lab_results omop_diagnoses omop_items
    """,
    "They rename a source's columns": """
        mimic_iv_diagnoses mimic_iv_diagnosis_names mimic_iv_team_assignments omop_diagnosis_names
        omop_encounter_attributes timeline_encounters timeline_order_sets
    """,
    "They record the settings": "build_info build_settings matching_settings publication release_basis",
    "They apply a tested macro to a tested model": """
        published_order_set_review published_guideline_gaps published_drift_alerts query_items pair_rates
        published_order_set_decisions
    """,
}
# These switch on every optional model, and are not the defaults, on which no unit test may lean.
SETTINGS = {
    "min_item_instances": 1,
    "min_cell_size": 1,
    "split_seed": 2,
    "study": {"moments": "auto", "case_patients": "all"},
    "cohorts": [{"name": "a", "item": "demographic:sex/male"}, {"name": "b", "item": "demographic:sex/female"}],
    "matching": {"treated": "a", "control": "b", "covariates": ["age"], "diagnoses": ["admission_diagnosis:icd9/486"]},
}
STAGED_SOURCES = sorted({path.parent.name for path in (ROOT / "models" / "staging").glob("*/*.sql")})


def unit_tests_in(folder):
    files = (ROOT / folder).rglob("_unit_tests.yml")
    return [test for path in files for test in yaml.safe_load(path.read_text())["unit_tests"]]


def passed_unit_tests(project, settings, *selection):
    printed = call(DBT, "build", "--vars", json.dumps(settings), *selection, cwd=project)
    assert "WARNING" not in printed
    results = json.loads((project / "target" / "run_results.json").read_text())["results"]
    passed = [result["unique_id"].split(".") for result in results if result["status"] == "pass"]
    return sorted(parts[-1] for parts in passed if parts[0] == "unit_test")


def test_every_model_that_holds_a_rule_has_a_unit_test_beside_it():
    excused = set(" ".join(NEED_NO_UNIT_TEST.values()).split())
    untested = set()
    for folder in {path.parent for path in (ROOT / "models").rglob("*ordermine__*")}:
        tested = {test["model"] for test in unit_tests_in(folder)}
        names = {path.stem.split("__")[1] for path in folder.glob("*ordermine__*") if path.stem not in tested}
        place = folder.relative_to(ROOT).as_posix()
        untested |= {place} if place in excused else names
    assert untested == excused


@pytest.mark.slow
def test_the_unit_tests_pass_on_the_sample_with_every_optional_model(tmp_path):
    tests = [test for test in unit_tests_in("models") if not test["model"].startswith("stg_")]
    assert passed_unit_tests(copy_project(tmp_path / "clone"), SETTINGS) == sorted(test["name"] for test in tests)


@pytest.mark.slow
@pytest.mark.parametrize("source", STAGED_SOURCES)
def test_the_unit_tests_of_a_source_pass(tmp_path, source):
    project, folder = copy_project(tmp_path / "clone"), f"models/staging/{source}"
    (declared,) = yaml.safe_load((ROOT / folder / f"_{source}.yml").read_text())["sources"]
    for table in declared["tables"]:
        if "columns" in table:
            write_csv(tmp_path / "in" / f"{table['name']}.csv", [column["name"] for column in table["columns"]], [])
    # The tests take their columns' types from the loaded tables, and are enabled only without an input.
    settings = json.dumps({"source": source, "input": str(tmp_path / "in")})
    call(DBT, "build", "--empty", "--vars", settings, "--select", f"+path:{folder}", cwd=project)
    passed = passed_unit_tests(project, {"source": source}, "--select", f"path:{folder}")
    assert passed == sorted(test["name"] for test in unit_tests_in(folder))
