"""Order sets from the public demos, against counts made straight from their files."""

import duckdb
import pytest

import ordermine
from support import DATA, needs_public_data, sql

pytestmark = [pytest.mark.slow, needs_public_data]
ANTIBIOTICS = (
    "vanco|cillin|zosyn|cef|rocephin|maxipime|ancef|floxacin|levaquin|cipro|penem|merrem|azithro|zithromax|"
    "metronidazole|flagyl|clindamycin|doxycycline|linezolid|aztreonam|gentamicin|tobramycin"
)
# A row without a name takes those that other rows give its code.
RAW_RATE = """
with names as (select distinct drughiclseqno, drugname from medication where drugname is not null),
drugs as (
    select patientunitstayid, drugorderoffset as minutes, coalesce(medication.drugname, names.drugname) as name
    from medication left join names on medication.drugname is null and medication.drughiclseqno = names.drughiclseqno
    where drugordercancelled = 'No' and prn = 'No'
    union all
    select patientunitstayid, infusionoffset, drugname from infusiondrug
)
select avg(coalesce(had, false)::int) from (
    select bool_or(minutes::int between -360 and 1440 and regexp_matches(coalesce(name, ''), $names, 'i')) as had
    from admissionDx join patient using (patientunitstayid) left join drugs using (patientunitstayid)
    where
        admitdxname = $diagnosis
        and hospitalid in (select hospitalid from medication join patient using (patientunitstayid))
    group by patientunitstayid
)
"""


@pytest.fixture(scope="module")
def eicu(tmp_path_factory):
    workspace = tmp_path_factory.mktemp("eicu")
    ordermine.build("eicu", DATA / "eicu", workspace=workspace, config={"min_cell_size": 1})
    with duckdb.connect() as raw:
        for table in ("patient", "admissionDx", "medication", "infusiondrug"):
            raw.read_csv(str(DATA / "eicu" / f"{table}.csv.gz"), all_varchar=True).to_table(table)
        yield workspace, raw


@pytest.mark.parametrize(
    ("diagnosis", "group", "names"),
    [
        ("Sepsis, pulmonary", "antibiotic", ANTIBIOTICS),
        ("CHF, congestive heart failure", "loop-diuretic", "furosemide|lasix|bumetanide|bumex|torsemide"),
        ("Diabetic ketoacidosis", "insulin", "insulin|lantus|levemir|humalog|novolog|humulin|novolin"),
        ("Sepsis, GI", "antibiotic", ANTIBIOTICS),
        ("Pneumonia, bacterial", "antibiotic", ANTIBIOTICS),
        ("Emphysema/bronchitis", "systemic-corticosteroid", "predniso|medrol|dexamethasone|decadron"),
        ("Infarction, acute myocardial (MI)", "statin", "vastatin|lipitor|zocor|crestor"),
        ("Bleeding, upper GI", "proton-pump-inhibitor", "prazole|protonix|nexium"),
    ],
    ids=lambda value: value[:24],
)
def test_a_set_has_its_main_treatment_at_the_rate_of_the_raw_files(eicu, diagnosis, group, names):
    workspace, raw = eicu
    ((expected,),) = raw.execute(RAW_RATE, {"diagnosis": diagnosis, "names": names}).fetchall()
    question = "select rate from learned_order_sets where subject_description = ? and order_item = ?"
    (found,) = sql(workspace, question, diagnosis, f"group:{group}")
    print(f"{diagnosis}, {group}: {found['rate']:.3f}, and {expected:.3f} in the files")
    assert expected > 0.4
    assert found["rate"] == pytest.approx(expected, abs=0.1)


def test_no_set_lacks_its_drugs_or_prechecks_an_order_given_as_needed(eicu):
    sets = "from learned_order_sets select subject_item group by all having"
    assert not sql(eicu[0], f"{sets} not bool_or(order_category = 'medication')")
    assert not sql(eicu[0], f"{sets} bool_or(is_as_needed and is_prechecked)")


def test_discharge_diagnoses_get_sets_under_default_settings(workspace_of):
    workspace = workspace_of("mimic-iv")
    diagnoses = sql(workspace, "select distinct subject_item from learned_order_sets where is_coded_afterwards")
    print(f"{len(diagnoses)} diagnoses have a set")
    assert len(diagnoses) >= 10
