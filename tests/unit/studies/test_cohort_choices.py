"""How options become the settings of a matching."""

from types import SimpleNamespace

import duckdb
import pytest

from ordermine.core.errors import OrdermineError, SettingError
from ordermine.core.settings import RULES
from ordermine.studies.matching.choices import choose_settings, commonest_diagnoses

COHORTS = [{"name": "Attending", "service": "a"}, {"name": "teaching", "service": "b"}]


def chosen(treated, control, cohorts=COHORTS):
    copy = SimpleNamespace(settings={"cohorts": cohorts}, connect=duckdb.connect)
    return choose_settings(copy, None, dict.fromkeys(RULES["matching"], ()) | {"treated": treated, "control": control})


def test_a_cohort_is_found_in_any_letter_case():
    assert chosen("TEACHING", " attending") == {
        "cohorts": COHORTS,
        "matching": {"treated": "teaching", "control": "Attending"},
    }


def test_two_spellings_of_one_cohort_are_refused():
    with pytest.raises(SettingError, match="two cohorts, not one"):
        chosen("teaching", "Teaching")


def test_an_exact_name_wins_over_another_letter_case():
    cohorts = [{"name": "ICU", "service": "a"}, {"name": "icu", "service": "b"}]
    assert chosen("icu", "ICU", cohorts)["matching"] == {"treated": "icu", "control": "ICU"}


def test_a_source_with_no_diagnoses_is_told_what_to_give():
    with duckdb.connect() as warehouse:
        warehouse.execute("create table items as select item: 'lab:A', category: 'lab', code: 'A', instance_count: 9")
        with pytest.raises(OrdermineError, match=r"The source has no diagnoses\..*--diagnoses"):
            commonest_diagnoses(warehouse)
