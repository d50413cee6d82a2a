"""`export`, on a hospital whose orders and decisions are known."""

import csv
import json
import re
import shutil
from uuid import UUID

import duckdb
import openpyxl
import pytest

import ordermine
from committee_support import FORMULA, PNEUMONIA, SCRIPT
from ordermine.outputs.exporting.codes import RXNORM, Codes
from ordermine.outputs.exporting.dosage import UCUM, dose_and_rate, timing
from ordermine.outputs.exporting.drafts import CAUTION, Draft, Order, Origin
from ordermine.outputs.exporting.fhir import LOCAL_SYSTEM, BundleWriter
from ordermine.outputs.exporting.products import Product, as_products, combination_products, products_among
from support import call, run

EXPORTS = [("PNA", False), ("PNA", True), ("IDLE", False), (PNEUMONIA, False), ("786.50", False)]


@pytest.fixture(scope="module")
def workspace(workspace_of):
    return workspace_of("decided hospital")


def plan_of(bundle):
    return bundle["entry"][0]["resource"]


def walk(value):
    yield value
    for part in value.values() if isinstance(value, dict) else value if isinstance(value, list) else ():
        yield from walk(part)


def actions(holder):
    return [each for action in holder.get("action", []) for each in (action, *actions(action))]


def concept(activity):
    return activity.get("code") or activity["productCodeableConcept"]


def orders(bundle):
    """Each action with its definition, by its local code."""
    defined = {entry["resource"]["url"]: entry["resource"] for entry in bundle["entry"]}
    pairs = [(each, defined[url]) for each in actions(plan_of(bundle)) if (url := each.get("definitionCanonical"))]
    return {concept(activity)["coding"][0]["code"]: (action, activity) for action, activity in pairs}


def checks(bundle):
    return {item: action["precheckBehavior"] for item, (action, _) in orders(bundle).items() if "lab:" in item}


def assert_follows_the_specification(bundle):
    """The rules of R4 that the libraries leave out."""
    resources = [entry["resource"] for entry in bundle["entry"]]
    # bdl-1 to bdl-5, bdl-7 and bdl-8.
    assert bundle["type"] == "collection" and "total" not in bundle
    assert all(entry.keys() == {"fullUrl", "resource"} for entry in bundle["entry"])
    urls = [entry["fullUrl"] for entry in bundle["entry"]]
    assert urls == [UUID(resource["id"]).urn for resource in resources] == [resource["url"] for resource in resources]
    assert len(set(urls)) == len(urls)
    references = [action["definitionCanonical"] for action in actions(resources[0]) if "definitionCanonical" in action]
    assert sorted(references) == sorted(urls[1:])
    for resource in resources:
        # pdf-0 and adf-0.
        assert re.fullmatch(r"[A-Z][A-Za-z0-9_]{0,254}", resource["name"])
        assert not ("dosage" in resource and {"timingTiming", "quantity"} & resource.keys())
    for element in walk(bundle):
        # ele-1, and the rules for strings and codes.
        assert element not in (None, "", [], {})
        assert not isinstance(element, str) or not re.search(r"^\s|\s$|[\x00-\x08\x0b\x0c\x0e-\x1f]", element)
        if isinstance(element, dict):
            assert not isinstance(code := element.get("code"), str) or re.fullmatch(r"\S+( \S+)*", code)
            # qty-3, rng-2 and tim-2.
            assert "unit" not in element or element["system"] == UCUM
            assert "low" not in element or element["low"]["value"] <= element["high"]["value"]
            assert ("period" in element) == ("periodUnit" in element)


def test_a_revised_set_has_accepted_changes_only(workspace):
    finished = run("export", "pna", "--workspace", workspace)
    bundle = json.loads(finished.stdout)
    assert checks(bundle) == {
        **{"lab:ALL": "yes", "lab:USUAL": "yes", "lab:FADED": "yes"},
        **{"lab:NEARLY": "no", "lab:NEVER": "no", "lab:LOINC/2345-7": "no"},
    }
    assert orders(bundle)["lab:USUAL"][0]["reason"] == [
        {"text": "pre-check: accepted on 2013-02-05. On second thoughts"}
    ]
    assert orders(bundle)["medication:piperacillin/iv"][0]["precheckBehavior"] == "yes"
    for words in ("Left out: STALE", "Not applied: add lab:TYPO, because no order", "Use --include-open"):
        assert words in plan_of(bundle)["usage"] and words in finished.stderr


def test_open_suggestions_are_applied_on_request_but_never_deferred_or_rejected_ones(workspace):
    bundle = json.loads(run("export", "PNA", "--include-open", "--workspace", workspace).stdout)
    assert checks(bundle) == {
        **{"lab:ALL": "yes", "lab:USUAL": "yes", "lab:FADED": "no"},
        **{"lab:NEARLY": "no", "lab:OLD": "no", "lab:NEW": "no", "lab:LOINC/2345-7": "no"},
    }
    assert "not decided" in orders(bundle)["lab:NEW"][0]["reason"][0]["text"]
    assert plan_of(bundle)["url"] != plan_of(ordermine.export("PNA", workspace=workspace))["url"]


def test_a_set_is_found_by_its_name_and_can_be_retired(workspace):
    assert ordermine.export(f" {SCRIPT.upper()}", workspace=workspace) == ordermine.export("PNA", workspace=workspace)
    statuses = [plan_of(ordermine.export(name, workspace=workspace))["status"] for name in ("PNA", "IDLE")]
    assert statuses == ["draft", "retired"]


@pytest.mark.parametrize("name", ["PNA", "486"])
def test_drugs_can_be_ordered(workspace, name):
    found = orders(bundle := ordermine.export(name, workspace=workspace))
    assert [found[item][1]["kind"] for item in ("medication:ceftriaxone/iv", "lab:ALL")] == [
        "MedicationRequest",
        "ServiceRequest",
    ]
    assert found["medication:ceftriaxone/iv"][1]["dosage"] == [
        {
            "text": "1 g, IV, daily",
            "timing": {"repeat": {"frequency": 1, "period": 1, "periodUnit": "d"}, "code": {"text": "daily"}},
            "route": {"coding": [{"system": "urn:ordermine:route", "code": "iv"}], "text": "iv"},
            "doseAndRate": [{"doseQuantity": {"value": 1, "unit": "g", "system": UCUM, "code": "g"}}],
        }
    ]
    (morphine,) = found["medication:morphine/iv"][1]["dosage"]
    assert (morphine["text"], morphine["asNeededBoolean"]) == ("2-4 mg, IV, every 4 h, as needed", True)
    assert found["medication:morphine/iv"][1]["usage"] == "To complete: indication."

    # A combination is one order, and an alternative to the other antibiotic.
    (section,) = [section for section in plan_of(bundle)["action"] if section["title"] == "Anti-infectives"]
    (group,) = section["action"]
    assert group["groupingBehavior"] == "logical-group" and "precheckBehavior" not in group
    assert sorted(action["textEquivalent"] for action in actions(group) if "definitionCanonical" in action) == [
        "Ceftriaxone (IV): 1 g, IV, daily",
        "Piperacillin-tazobactam (IV): 3.375 g, IV, every 6 h",
    ]


def test_no_code_is_invented(workspace):
    bundle = ordermine.export("486", workspace=workspace, local_system="https://example.org/orders")
    codings = {item: concept(activity)["coding"] for item, (_, activity) in orders(bundle).items()}
    assert {coding[0]["system"] for coding in codings.values()} == {"https://example.org/orders"}
    assert {item: coding[1] for item, coding in codings.items() if coding[1:]} == {
        "medication:ceftriaxone/iv": {"system": RXNORM, "code": "2193"},
        "lab:LOINC/2345-7": {"system": "http://loinc.org", "code": "2345-7"},
    }
    diagnosis = plan_of(bundle)["useContext"][0]["valueCodeableConcept"]
    assert diagnosis["coding"][1] == {"system": "http://hl7.org/fhir/sid/icd-9-cm", "code": "486"}


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("3.375 g", {"doseQuantity": [3.375, "g"]}),
        ("5000 units", {"doseQuantity": [5000, "{Units}"]}),
        ("15 mg/kg", {"doseQuantity": [15, "mg/kg"]}),
        ("0.05 mcg/kg/min", {"rateQuantity": [0.05, "ug/kg/min"]}),
        ("25-50 mcg/h", {"rateRange": [25, "ug/h", 50, "ug/h"]}),
        *((text, {}) for text in ("1 tab", "3 mL", "100 mL/h", "5-325 mg", "875-125 mg", "1-2.. mg", "1 mg/h/h")),
    ],
)
def test_only_an_unambiguous_dose_is_structured(text, expected):
    assert {
        kind: [
            part[key] for part in walk(amount) if isinstance(part, dict) and "unit" in part for key in ("value", "code")
        ]
        for element in dose_and_rate(text)
        for kind, amount in element.items()
    } == expected


@pytest.mark.parametrize(
    ("text", "repeat"),
    [
        ("three times daily", {"frequency": 3, "period": 1, "periodUnit": "d"}),
        ("every 5 min", {"frequency": 1, "period": 5, "periodUnit": "min"}),
        ("at bedtime", {"frequency": 1, "period": 1, "periodUnit": "d", "when": ["HS"]}),
        ("once", {"count": 1}),
        ("continuous", None),
        ("every 0 h", None),
    ],
)
def test_frequencies(text, repeat):
    assert timing(text) == {"code": {"text": text}} | ({"repeat": repeat} if repeat else {})


def test_a_drug_that_only_comes_in_a_combination_gets_its_name_and_no_code():
    names = {
        "medication:hydrocodone/oral": "Acetaminophen-hydrocodone (oral)",
        "medication:acetaminophen/oral": "Acetaminophen (oral)",
        "medication:co-trimoxazole/oral": "Co-trimoxazole (oral)",
    }
    with duckdb.connect() as published:
        published.execute(
            "create table learned_order_sets (order_item text, order_description text, part_of_item text)"
        )
        published.executemany("insert into learned_order_sets values (? || '/prn', ?, null)", list(names.items()))
        products = combination_products(published)
    listed = {item: Order(item, name.replace("Acetaminophen-h", "H"), "Drugs") for item, name in names.items()}
    assert [order.name for order in as_products(listed, products)] == list(names.values())
    codes = Codes({"hydrocodone": "1", "acetaminophen": "2", "co-trimoxazole": "3"}, products)
    assert [codes.standard(item) for item in names] == [None, (RXNORM, "2"), (RXNORM, "3")]


def awkward_bundle():
    listed = [
        Order("lab:A  B", "24 h\x07 urine ", "Laboratory", is_as_needed=True, frequency="daily"),
        Order("lab:A  B", "尿", "Laboratory"),
        Order("group:opioid", "Opioid", "Pain", is_group=True, lacks_members=True),
        Order("medication:x/unspecified", "X", "Pain"),
    ]
    origin = Origin("20130101T000000Z", "2013-01-01", False, [])
    return BundleWriter(Draft("a", "1st", listed, []), origin, Codes({}, ()), LOCAL_SYSTEM).bundle()


def test_every_bundle_follows_the_specification(workspace):
    for name, include_open in EXPORTS:
        assert_follows_the_specification(ordermine.export(name, workspace=workspace, include_open=include_open))
    assert_follows_the_specification(awkward_bundle())


@pytest.mark.slow
def test_two_fhir_libraries_accept_every_bundle(workspace):
    bundles = [ordermine.export(name, workspace=workspace, include_open=is_open) for name, is_open in EXPORTS]
    for bundle in (*bundles, awkward_bundle()):
        assert pytest.importorskip("fhirclient.models.bundle").Bundle(bundle).as_json() == bundle
        pytest.importorskip("fhir.resources.R4B.bundle").Bundle.model_validate(bundle)


def test_both_spreadsheets_list_the_set_and_hold_no_formula(workspace, tmp_path):
    for ending in ("csv", "XLSX"):
        ordermine.export("PNA", workspace=workspace, out=tmp_path / f"set.{ending}")
    with (tmp_path / "set.csv").open(encoding="utf-8-sig") as file:
        plain = list(csv.DictReader(file))
    book = openpyxl.load_workbook(tmp_path / "set.XLSX")
    header, *lines = book["Orders"].iter_rows(min_row=3, values_only=True)
    cells = [dict(zip(header, line, strict=True)) for line in lines]

    for rows, formula in ((plain, f"'{FORMULA}"), (cells, FORMULA)):
        by_key = {row["Key"]: row for row in rows}
        columns = ("Section", "Group", "Dose", "Route", "Frequency", "Standard code")
        drug = [by_key["medication:ceftriaxone/iv"][column] for column in columns]
        assert drug == ["Anti-infectives", "Antibiotic", "1 g", "iv", "daily", "2193"]
        assert (by_key["lab:USUAL"]["Order"], by_key["lab:USUAL"]["Pre-checked"]) == (formula, "yes")
        assert (rows[-1]["Key"], rows[-1]["Section"]) == ("lab:STALE", "To remove")
        assert by_key["lab:NEVER"]["Rate"] in ("", None)
    assert "f" not in {cell.data_type for sheet in book for row in sheet.iter_rows() for cell in row}
    assert CAUTION in plain[0]["About"] and (CAUTION,) in book["About"].values


@pytest.mark.slow
@pytest.mark.skipif(not shutil.which("ssconvert"), reason="Gnumeric is not installed")
@pytest.mark.parametrize("ending", ["csv", "xlsx"])
def test_a_spreadsheet_program_shows_a_formula_as_text(workspace, tmp_path, ending):
    ordermine.export("PNA", workspace=workspace, out=tmp_path / f"set.{ending}")
    call("ssconvert", "--recalc", tmp_path / f"set.{ending}", tmp_path / "seen.csv")
    assert FORMULA in (tmp_path / "seen.csv").read_text("utf-8")


def test_synthetic_data_and_shifted_dates_are_declared(workspace, tmp_path):
    plan = plan_of(ordermine.export("486", workspace=workspace))
    assert "up to 2012-12-01" in plan["usage"] and not plan["experimental"] and "meta" not in plan

    copy = shutil.copytree(workspace, tmp_path / "copy")
    with duckdb.connect(copy / ".release.duckdb") as release:
        release.execute("update publication set is_synthetic = true, is_date_shifted = true")
    bundle = ordermine.export("486", workspace=copy, out=tmp_path / "set.csv")
    assert {entry["resource"]["meta"]["security"][0]["code"] for entry in bundle["entry"]} == {"HTEST"}
    for text in (plan_of(bundle)["usage"], (tmp_path / "set.csv").read_text("utf-8")):
        assert "SYNTHETIC" in text and "age of its records is unknown" in text and "2012-12-01" not in text


def test_publish_removes_exports_of_other_builds_and_nothing_else(workspace, tmp_path):
    copy, folder = shutil.copytree(workspace, tmp_path / "copy"), tmp_path / "published"
    for ending in ("json", "csv", "xlsx"):
        ordermine.export("PNA", workspace=copy, out=folder / f"current.{ending}")
        (folder / f"damaged.{ending}").write_bytes(b"\xff\x00")
        (folder / f"empty.{ending}").touch()
    openpyxl.Workbook().save(folder / "own.xlsx")
    (folder / "own.json").write_text('{"entry": []}')
    (folder / "own.csv").write_text("Build,About\n1\n")
    kept = {path.name for path in folder.iterdir()}

    (folder / "plan.json").write_text(json.dumps({"description": f"Learned. {CAUTION}", "version": "earlier"}))
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr("ordermine.outputs.releases.build_name", lambda _: "earlier")
        for ending in ("json", "csv", "xlsx"):
            ordermine.export("PNA", workspace=copy, out=folder / f"earlier.{ending}")
    ordermine.publish(workspace=copy, out=folder)
    assert {path.name for path in folder.glob("*.*")} == kept | {"ordermine.duckdb"}


@pytest.mark.parametrize(
    ("name", "options", "message"),
    [
        ("nothing", {}, "The order sets are: IDLE, PNA"),
        ("084.0", {}, "no learned order set"),
        ("PNA", {"out": "set.xls"}, "End set.xls in .json"),
        ("PNA", {"local_system": "our codes"}, "needs a URI"),
    ],
)
def test_bad_requests_are_refused(workspace, name, options, message):
    with pytest.raises(ordermine.OrdermineError, match=message):
        ordermine.export(name, workspace=workspace, **options)


def test_an_ingredient_that_a_set_lists_alone_is_no_combination():
    product = Product("Ampicillin-sulbactam (IV)", "medication:ampicillin/iv")
    products = dict.fromkeys(("medication:ampicillin/iv", "medication:sulbactam/iv"), product)
    assert products_among({"medication:ampicillin/iv"}, products) == {}
    assert products_among({*products, "lab:CBC"}, products) == products
