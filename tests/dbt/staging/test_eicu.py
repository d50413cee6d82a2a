"""The real eICU demo, checked against its own files."""

from itertools import pairwise

import duckdb
import pytest

from support import DATA, needs_public_data, sql

pytestmark = [pytest.mark.slow, needs_public_data]
EICU = DATA / "eicu"
STAYS = f"""
    main_input.ordermine__input_encounters
    join '{EICU}/patient.csv.gz' as raw on encounter_id = patientunitstayid::varchar
"""


@pytest.fixture(scope="module")
def workspace(workspace_of):
    return workspace_of("eicu")


def raw(query):
    return duckdb.sql(query.replace("EICU", str(EICU))).fetchall()[0][0]


def test_a_patient_is_a_uniquepid_and_nothing_is_decayed(workspace):
    (model,) = sql(workspace, "from association_models")
    assert model["n"] == raw("select count(distinct uniquepid) from 'EICU/patient.csv.gz'")
    assert model["decay_reason"] == "the source is date-shifted"


def test_hospital_stays_keep_their_offsets_and_ages_and_never_overlap(workspace):
    stays = sql(
        workspace,
        f"""
        select
            patient_id, count(distinct arrival_time + to_minutes(hospitaladmitoffset)) as admissions,
            min(arrival_time + to_minutes(hospitaladmitoffset)) as opens,
            max(arrival_time + to_minutes(hospitaldischargeoffset)) as closes
        from {STAYS} group by patient_id, patienthealthsystemstayid order by patient_id, opens
        """,
    )
    assert {stay["admissions"] for stay in stays} == {1}
    following = [(a, b) for a, b in pairwise(stays) if a["patient_id"] == b["patient_id"]]
    assert following
    assert all((b["opens"] - a["closes"]).days >= 13 for a, b in following)
    ages = sql(
        workspace,
        f"""select age, date_sub('year', birth_date, arrival_time) as ours
        from {STAYS} join main_input.ordermine__input_patients using (patient_id) where age is not null""",
    )
    assert all(row["ours"] == int(row["age"].replace("> 89", "90")) for row in ages)


def test_teaching_status_is_an_attribute_of_each_stay(workspace):
    found = sql(workspace, "from main_input.ordermine__input_encounter_attributes where value = 'teaching'")
    assert {row["attribute"] for row in found} == {"teaching_status"}
    assert len(found) == raw(
        "select count(*) from 'EICU/patient.csv.gz' join 'EICU/hospital.csv.gz' using (hospitalid) where teachingstatus"
    )


def test_orders_without_a_name_are_found_by_their_code(workspace):
    (item,) = sql(workspace, "from items where item = 'medication:warfarin/oral'")
    assert item["instance_count"] == pytest.approx(
        raw("""
            select count(distinct (patientunitstayid, drugorderoffset)) from 'EICU/medication.csv.gz'
            where (drughiclseqno = 2812 or (drughiclseqno is null and drugname ilike 'warfarin%'))
                and not prn and not drugordercancelled and lower(trim(routeadmin)) in ('po', 'oral')
        """),
        rel=0.05,
    )


def test_a_treatment_counts_once_a_stay_and_a_death_once_a_patient(workspace):
    counts = {row["item"]: row["instance_count"] for row in sql(workspace, "from items")}
    assert counts["imaging:chest-x-ray"] == raw(
        "select count(distinct patientunitstayid) from 'EICU/treatment.csv.gz'"
        " where treatmentstring like '%|radiologic procedures / bronchoscopy|chest x-ray'"
    )
    assert counts["outcome:death"] == raw(
        "select count(distinct uniquepid) from 'EICU/patient.csv.gz'"
        " where 'Expired' in (hospitaldischargestatus, unitdischargestatus)"
    )


def test_a_diagnosis_is_known_when_it_was_first_entered(workspace):
    (row,) = sql(
        workspace,
        """
        select sum(date_sub('minute', arrival_time, item_time)) as minutes
        from main_work.ordermine__prepared_instances
        join main_input.ordermine__input_encounters using (patient_id, encounter_id)
        where code = 'apache/sepsis-pulmonary' and set_aside_reason is null
        """,
    )
    assert row["minutes"] == raw(
        "select sum(admitdxenteredoffset) from 'EICU/admissionDx.csv.gz' where admitdxname = 'Sepsis, pulmonary'"
    )
