"""Without a vocabulary, every spelling of a drug reaches its ingredients, and no other drug's."""

import pytest

import ordermine
from support import instances_of, sql, write_csv

pytestmark = pytest.mark.slow

SPELLINGS = {
    "CEFTRIAXONE 2 GRAM SOLUTION FOR INJECTION": "ceftriaxone",
    "ceftriaxone in D5W": "ceftriaxone",
    "cefTRIAXone (ROCEPHIN) 1 g in sodium chloride 0.9 % 50 mL IVPB": "ceftriaxone",
    "Rocephin": "ceftriaxone",
    "Enoxaparin syrg": "enoxaparin",
    "Metoprolol succinate tb24": "metoprolol",
    "losartan potassium 50mg": "losartan",
    "dexamethasone sodium phosphate 4 mg/mL": "dexamethasone",
    "Zosyn 3.375g": "piperacillin tazobactam",
    "pip/tazo": "piperacillin tazobactam",
    "HYDROcodone 5 mg-APAP 325 mg": "acetaminophen hydrocodone",
    "Tylenol #3": "acetaminophen codeine",
    "lidocaine 1% (with EPINEPHrine)": "epinephrine lidocaine",
    "KCl 20mEq in D5 1/2NS": "potassium-chloride",
    "NS": "sodium-chloride",
    "D5NS": "glucose sodium-chloride",
    "LR": "lactated-ringers",
    "Lactated Ringer's bolus": "lactated-ringers",
    "1000 ML FLEX CONT: SODIUM CHLORIDE 0.9 % IV SOLN": "sodium-chloride",
    "morphine, preservative-free": "morphine",
    "furosemide 40 mg now please": "furosemide",
    "naloxone for morphine": "naloxone",
    "Insulin (regular)": "insulin-regular-human",
    "Unheardofex (vancomycin)": "vancomycin",
    "{7 (ethinyl estradiol 0.035 MG / norethindrone 0.5 MG Oral Tablet) / 7 (inert ingredients 1 MG Oral Tablet) } "
    "Pack [Nortrel 7/7/7]": "ethinyl-estradiol norethindrone",
    "Madeupzumab sodium 10 mg solution for injection": "madeupzumab",
    "Housemix": "caffeine ergotamine",
    "Lasix": "house-diuretic",
}
LOOK_ALIKES = [
    ("hydrALAZINE", "hydrOXYzine"),
    ("sodium chloride", "potassium chloride"),
    ("predniSONE", "prednisoLONE"),
    ("DOPamine", "DOBUTamine"),
    ("ePHEDrine", "EPINEPHrine"),
    ("Celexa", "Celebrex"),
    ("Humalog", "Humulin R"),
    ("Novolog", "Novolog 70/30"),
    ("insulin glargine", "insulin"),
    ("heparin", "heparin lock"),
    ("aspirin", "aspirin-free pain relief"),
    ("aspirin", "non-aspirin"),
    ("Claritin", "Claritin-D 5 mg"),
    ("amlodipine", "amlodipine 5 mg-madeupartan 20 mg"),
    ("amlodipine", "amlodipine 5 mg madeupartan 20 mg"),
    ("vitamin D", "calcium with vitamin D"),
    ("NS", "madeupmycin in NS"),
    ("NS", "madeupmycin (in NS)"),
    ("NS", "NS 100 mL madeupmycin"),
    ("vancomycin", "vancomycin trough"),
    ("Fleet enema", "Fleet enema (mineral oil)"),
    ("hydralazine", "hydralazin"),
    ("Plasma-Lyte A", "Normosol-R"),
    ("Isolyte S", "Isolyte H"),
]
# The order's name, code, NDC and route, and its item.
EVIDENCE = [
    ("cefepime 1 g", "H1", "", "IV", "cefepime/iv"),
    ("Localpime", "H1", "", "IV Push", "cefepime/iv"),
    ("", "H1", "", "PB", "cefepime/iv"),
    ("meropenem (Housepenem)", "", "", "IV", "meropenem/iv"),
    ("HOUSEPENEM 1 g", "", "", "IV", "meropenem/iv"),
    ("apixaban", "NONFORM", "", "PO", "apixaban/oral"),
    ("Otherxaban", "NONFORM", "", "PO", "otherxaban/oral"),
    ("warfarin", "H2", "", "PO", "warfarin/oral"),
    ("digoxin", "H2", "", "PO", "digoxin/oral"),
    ("Thirdthing", "H2", "", "PO", "thirdthing/oral"),
    ("albuterol", "", "", "Respiratory tract", "albuterol/inhaled"),
    ("lisinopril 10 MG Oral Tablet", "", "", "", "lisinopril/oral"),
    ("cefazolin IVPB", "", "", "MISC", "cefazolin/iv"),
    ("vancomycin IVPB", "", "", "PO", "vancomycin/oral"),
    ("first layout", "", "1111222233", "PO", "alpha/oral"),
    ("second layout", "", "4444455566", "PO", "alpha/oral"),
    ("third layout", "", "7777788889", "PO", "beta/oral"),
    ("two layouts fit", "", "1234512345", "PO", "two-layouts-fit/oral"),
    ("ibuprofen", "MINE", "99998888777", "PO", "gamma/oral"),
    ("Motrin", "", "", "PO", "gamma/oral"),
]
NDCS = [
    ("1", "RXNORM", "99998888777"),
    ("1", "RXNORM", "01111222233"),
    ("1", "MTHSPL", "44444-555-66"),
    ("2", "VANDF", "077777888809"),
    ("1", "RXNORM", "01234512345"),
    ("2", "RXNORM", "12345012345"),
]


@pytest.fixture(scope="module")
def workspace(tmp_path_factory):
    folder = tmp_path_factory.mktemp("drugs")
    names = {*SPELLINGS, *(name for pair in LOOK_ALIKES for name in pair)}
    orders = [(name, name, "", "", "IV") for name in sorted(names)]
    orders += [(f"evidence {number}", *row[:4]) for number, row in enumerate(EVIDENCE)]
    source = folder / "in"
    header = "order_time,patient_id,medication_name,medication_code,ndc,route"
    write_csv(source / "medication_orders.csv", header, [("2020-01-01 09:00", *order) for order in orders])
    write_csv(source / "encounters.csv", "encounter_id,patient_id,arrival_time", [])
    write_csv(source / "patients.csv", "patient_id", [])
    own_names = [("ergotamine + caffeine", "housemix"), ("house diuretic", "LASIX")]
    write_csv(source / "drug_names.csv", "ingredients,names", own_names)
    write_csv(source / "medication_ingredients.csv", "medication_code,ingredient_name", [("MINE", "gamma")])
    (source / "RXNCONSO.RRF").write_text(
        "1|ENG||||||1||1||RXNORM|IN|1|alpha||N||\n2|ENG||||||2||2||RXNORM|IN|2|beta||N||\n"
    )
    (source / "RXNSAT.RRF").write_text("".join(f"{cui}|||1|AUI|1|||NDC|{sab}|{ndc}|N||\n" for cui, sab, ndc in NDCS))
    ordermine.build("extract", source, workspace=folder / "out", config={"min_item_instances": 1})
    return folder / "out"


@pytest.fixture(scope="module")
def codes(workspace):
    found = {}
    for patient, _, item in instances_of(workspace):
        found.setdefault(patient, set()).add(item.removeprefix("medication:"))
    return found


@pytest.mark.parametrize(("name", "ingredients"), SPELLINGS.items())
def test_a_spelling_reaches_its_ingredients(codes, name, ingredients):
    assert codes[name] == {f"{ingredient}/iv" for ingredient in ingredients.split()}


@pytest.mark.parametrize(("one", "other"), LOOK_ALIKES)
def test_look_alikes_stay_apart(codes, one, other):
    assert codes[one] != codes[other]


@pytest.mark.parametrize("number", range(len(EVIDENCE)), ids=[row[0] for row in EVIDENCE])
def test_codes_brands_and_routes_are_read_from_the_source(codes, number):
    assert codes[f"evidence {number}"] == {EVIDENCE[number][-1]}


def test_coverage_lists_what_is_unresolved(workspace):
    rows = sql(workspace, "from medication_coverage where method = 'cleaned name only'")
    unresolved = {row["medication_name"] for row in rows}
    assert {"insulin", "Thirdthing", "madeupmycin in NS"} <= unresolved
    assert not {"Rocephin", "Localpime", "HOUSEPENEM 1 g"} & unresolved
