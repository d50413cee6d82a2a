"""What the report shows of a stored study."""

from contextlib import nullcontext
from datetime import datetime

import duckdb
import pytest

from ordermine.core.workspace import Workspace, build_name
from ordermine.outputs.reporting.studies import read_studies

BUILT_AT = datetime(2020, 1, 1)


@pytest.fixture
def shown_stability(tmp_path, monkeypatch):
    home, warehouse = Workspace(tmp_path), duckdb.connect()
    warehouse.execute("""
        create table ordermine__replaced_names (item varchar, description varchar);
        create table ordermine__item_codes (item varchar, description varchar)
    """)
    monkeypatch.setattr(home, "read", lambda: nullcontext(warehouse))

    def show(first, second, step=12, least=11):
        with duckdb.connect(home.studies) as studies:
            studies.execute(f"""
                create table study_runs as
                select study: 'stability', run_at: built_at, warehouse_built_at: built_at, finding: 'Gout changed most',
                    notes: ['It has {first} patients.'], figures: []::varchar[]
                from (select built_at: timestamp '{BUILT_AT}');
                create table stability as
                select *, rbo: 0.5, noise_rbo: 0.9, p_value: 0.01
                from (values ('Sepsis', 500, 500), ('Gout', {first}, {second}))
                    as _(description, first_patients, second_patients)
            """)
        (study,) = read_studies(home, {"rounding_step": step, "min_cell_size": least, "build": build_name(BUILT_AT)})
        return study

    with warehouse:
        yield show


def counts(study):
    return [(row["Patients, earlier"], row["Patients, later"]) for row in study["tables"][0]["rows"]]


@pytest.mark.parametrize("patients", [(3, 100), (100, 3), (11, 100)])
def test_stability_is_withheld_if_a_list_has_few_patients(shown_stability, patients):
    study = shown_stability(*patients)
    assert study["is_withheld"]
    assert not study.keys() & {"finding", "notes", "tables", "figures"}


def test_stability_gives_only_rounded_counts(shown_stability):
    study = shown_stability(13, 100)
    assert (counts(study), study["notes"]) == ([(498, 498), (18, 102)], [])


def test_stability_is_exact_when_the_rules_are_off(shown_stability):
    study = shown_stability(3, 100, step=1, least=1)
    assert (counts(study), study["notes"]) == ([(500, 500), (3, 100)], ["It has 3 patients."])
