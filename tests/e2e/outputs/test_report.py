"""A committee's work in the report, on a small hospital whose counts are known."""

import base64
import csv
import json
import re
import shutil
from datetime import date, datetime, timedelta

import duckdb
import pytest
import yaml

import ordermine
from browser import assert_every_view_is_readable, expect_title, firefox, opened, pages_of, visit
from committee_support import FORMULA, PNEUMONIA, SCRIPT, write_hospital
from support import needs_public_data, sql, write_csv

pytestmark = pytest.mark.slow
SETTINGS = {"min_item_instances": 1, "max_set_aside_share": 0.5}
REASON = '=Agreed, "at last"; <b>é</b>'
DECISIONS = [
    ("Revised set", "Add", "new TEST", "Accept", "2012-06-15", "The old test is gone"),
    ("REV", "add", "lab:OLD", "accepted", "2012-05-01", ""),
    ("REV", "add", "lab:OLD", "rejected", "2012-04-01", "Written last, decided first"),
    ("pna", "remove", "STALE test", "rejected", "", ""),
    ("pna", "remove", "lab:stale", "accepted", "", ""),
    ("IDLE", "retire", "", "rejected", "2012-11-01", "Kept for disasters"),
    ("PNA", "add", "lab:MISSING", "deferred", "2012-11-01", ""),
    ("PNA", "add", "No such order", "accepted", "2012-11-01", ""),
    ("", "add", "lab:NEW", "accepted", "2012-11-01", ""),
]


def append(path, rows):
    with path.open("a", newline="") as file:
        csv.writer(file).writerows(rows)


@pytest.fixture(scope="module")
def hospital(tmp_path_factory):
    """Also a set that gained an order on 1 July, orders with no patient, and guidelines that are hard to check."""
    folder = write_hospital(tmp_path_factory.mktemp("hospital"))
    orders = folder / "other_orders.csv"
    orders.write_text(orders.read_text().replace("NEARLY test,,", "NEARLY test,,REV"))
    append(orders, [("", "", datetime(2012, 3, 1) + timedelta(hours=n), "lab", "ALL", "", "", "") for n in range(300)])
    with (folder / "order_sets.csv").open() as file:
        listed = list(csv.DictReader(file))
    revised = {"order_set_id": "REV", "order_set_name": "Revised set", "category": "lab"}
    listed += [
        revised | {"code": "NEARLY"},
        revised | {"code": "OLD0", "name": "Cold agglutinins"},
        revised | {"code": "NEW", "valid_from": "2012-07-01"},
    ]
    columns = [*listed[0], "valid_from"]
    write_csv(folder / "order_sets.csv", columns, [[row.get(name) for name in columns] for row in listed])
    write_csv(folder / "review_decisions.csv", "order_set_id,decision,item,outcome,decided_on,reason", DECISIONS)
    hard = [("084.0", "lab:ALL", "for"), ("486", "medication:morphine/iv", "against")]
    append(folder / "guidelines.csv", [(*entry, "Ward manual", reviewer) for entry in hard for reviewer in "12"])
    return folder


@pytest.fixture(scope="module")
def workspace(hospital, tmp_path_factory):
    folder = tmp_path_factory.mktemp("workspace")
    notes = ordermine.build("extract", hospital, workspace=folder, config=SETTINGS).files.notes
    assert sum("has no effect" in note for note in notes) == 2
    return folder


@pytest.fixture(scope="module")
def report(workspace):
    return ordermine.report(workspace=workspace)


def lines_under(page, heading):
    table = page.locator(".view:visible :is(h3, summary)", has_text=heading).locator(
        "xpath=following-sibling::table[1]"
    )
    return [" ".join(text.split()) for text in table.locator("tbody tr:not(.group)").all_text_contents()]


def test_the_latest_decision_wins_whether_it_is_by_key_or_by_name(workspace, report):
    statuses = {
        (row["order_set_id"], row["order_item"]): row["status"] for row in sql(workspace, "from order_set_review")
    }
    assert (statuses["PNA", "lab:STALE"], statuses["PNA", "lab:MISSING"]) == ("accepted", "deferred")
    assert ("IDLE", None) not in statuses
    with opened(report, address="decisions") as page:
        waiting = lines_under(page, "not yet in the set")
        assert sorted(" ".join(line.split()[:2]) for line in waiting) == ["Add OLD", "Remove STALE"]
        assert len(lines_under(page, "Replaced by a later")) == 2
        unmatched = " ".join(lines_under(page, "Could not be matched"))
        assert "no order set has that id or name" in unmatched and "no order has that key or name" in unmatched
        assert "2 recorded decisions could not be matched" in visit(page, "Agenda")


def test_an_accepted_change_shows_whether_ordering_followed(workspace, report):
    (row,) = sql(workspace, "from order_set_decisions where applied_on is not null")
    # Of those with the set, which is 197 and then 198 and 20, none had the new test and then 120 did.
    figures = ("applied_on", "patients_before", "patients_ordered_before", "patients", "patients_ordered")
    assert [row[name] for name in figures] == [date(2012, 7, 1), 197, 0, 218, 120]
    with opened(report, address="decisions") as page:
        (line,) = lines_under(page, "Accepted, and made")
        assert re.search(r"15 June 2012.*old test is gone.*since 1 July 2012.*Ordering rose: few or none.* 5\d%", line)


def test_labels_are_true_and_names_stay_text(report):
    with opened(report, address="review/IDLE") as page:
        assert "1 rejected" in page.inner_text(".entries [aria-current]")
        assert "Kept for disasters" in page.inner_text(".chosen") and "No suggestion" not in page.inner_text(".chosen")
        page.fill("#set-search", "cold agglutinins")
        expect_title(page, "Revised set")
        text = page.inner_text(".chosen")
        assert "(since 2012-07-01)" in text and "Cold agglutinins" in text and "lab:OLD0" not in text
        assert re.search(
            r"Cold agglutinins\s+Not checked\s+few or none under \d+%", re.sub("suggested: Remove", "", text)
        )
        page.fill("#set-search", "PNA")
        for text in (page.inner_text(".chosen"), visit(page, "Diagnoses")):
            assert SCRIPT in text and FORMULA in text


def test_no_guideline_entry_vanishes(report):
    with opened(report, address="guidelines") as page:
        gaps, unchecked, met = (lines_under(page, heading) for heading in ("Gaps", "Not checked", "Met"))
    assert (len(gaps), len(unchecked), len(met)) == (3, 4, 1)
    assert any(re.search("Against Morphine.*100%.*Ward manual", line) for line in gaps)
    for reason in ("Too few recent admissions", "reviewers do not agree", "check its code", "check the key"):
        assert any(reason in line for line in unchecked)
    assert "ALL test" in met[0] and SCRIPT in met[0]


def test_faults_and_a_feed_that_ends_early_are_told_first(report):
    with opened(report) as page:
        caution = page.inner_text(".view:visible .caution")
        assert re.search(r"About 30\d rows of other orders .* no patient id", caution)
        assert re.search(r"medication orders (after \d+ August 2012|from 2012-08)", caution)
        assert re.search(r"Medication orders \d+% \d+ August 2012", visit(page, "Data quality"))
        assert [line.split()[0] for line in lines_under(page, "as faulty")] == ["no"]
        assert "PRN order" in " ".join(lines_under(page, "by design"))


def test_an_address_survives_a_reload_and_going_back(report):
    with opened(report, address="diagnoses") as page:
        page.locator(".view:visible .entries a", has_text="786.50").click()
        expect_title(page, "786.50")
        page.reload()
        expect_title(page, "786.50")
        page.locator("#search").press_sequentially("pneu")
        expect_title(page, "Pneumonia")
        page.go_back()
        expect_title(page, "786.50")
        page.goto(f"{report.as_uri()}#review/%E0gone")
        page.locator("#unknown-address").wait_for()


def test_decisions_made_in_the_page_reach_the_next_report_and_the_export(hospital, workspace, report, tmp_path):
    folder, copy = shutil.copytree(hospital, tmp_path / "in"), shutil.copytree(workspace, tmp_path / "w")
    choices = {"Ceftriaxone": "Accept", "NEVER": "Reject", "FADED": "Defer", "STALE": "Undecided"}
    with opened(copy / "published" / report.name, address="review/PNA") as page:
        for name, choice in choices.items():
            page.locator(".matter", has_text=name).get_by_label(choice, exact=True).check()
        ceftriaxone = page.locator(".matter", has_text="Ceftriaxone")
        ceftriaxone.get_by_label("Reason").fill(REASON)
        page.reload()
        assert ceftriaxone.get_by_label("Accept").is_checked()
        assert ceftriaxone.get_by_label("Reason").input_value() == REASON
        assert_every_view_is_readable(page)
        with page.expect_download() as download:
            page.locator("#unsaved button").click()
        download.value.save_as(folder / download.value.suggested_filename)
        assert "'=Agreed" in (folder / "review_decisions.csv").read_text("utf-8")

        # One corrected code holds the figures back, but not the decisions.
        orders = folder / "other_orders.csv"
        orders.write_text(orders.read_text().replace("FADED,FADED test", "NEW,NEW test", 1))
        ordermine.build("extract", folder, workspace=copy)
        ordermine.report(workspace=copy)
        page.reload()
        assert "Kept the figures" in page.inner_text("main") and page.is_hidden("#unsaved")
        text = visit(page, "Decisions")
        assert REASON in " ".join(lines_under(page, "not yet in the set")) and "Ordering rose" in text
        assert "NEVER" in " ".join(lines_under(page, "Rejected")) and "FADED" in " ".join(lines_under(page, "Deferred"))
    decided = sql(copy, "from order_set_decisions order by position")
    assert len(decided) == len(DECISIONS) + len(choices) and decided[-1]["decided_on"] >= date.today() - timedelta(1)
    exported = json.dumps(ordermine.export("PNA", workspace=copy))
    assert all(name in exported for name in ("Ceftriaxone", "lab:NEVER", "lab:STALE")) and "lab:NEW" not in exported


def test_links_decisions_and_printing_work_in_firefox(report, tmp_path):
    with firefox(tmp_path) as browser:
        from selenium.webdriver.support.wait import WebDriverWait

        def find(selector):
            return browser.find_element("css selector", selector)

        def wait(condition):
            WebDriverWait(browser, 30).until(lambda _: condition())

        browser.get(f"{report.as_uri()}#diagnoses/{PNEUMONIA}")
        find("nav a[href='#review']").click()
        wait(lambda: "Order sets" in browser.title)
        browser.back()
        wait(lambda: browser.title.startswith("Pneumonia"))
        browser.get(f"{report.as_uri()}#review/PNA")
        matter = ".matter[data-order-name^='Ceftriaxone']"
        find(f"{matter} [value='deferred']").click()
        find(f"{matter} [name='reason']").send_keys("Ask pharmacy")
        browser.refresh()
        assert find(f"{matter} [value='deferred']").is_selected()
        find("#unsaved button").click()
        saved = tmp_path / "review_decisions.csv"
        wait(lambda: saved.exists() and "Ask pharmacy" in saved.read_text("utf-8"))
        find("nav a[href='#summary']").click()
        wait(lambda: "Agenda" in browser.title)
        pages = pages_of(base64.b64decode(browser.print_page()))
    assert len(pages) > 2 and all("1 December 2012" in text for text in pages)
    assert all(words in " ".join(pages) for words in ("Defer", "medication:ceftriaxone/iv", "Ask pharmacy"))


def test_the_config_that_a_study_shows_can_be_pasted(workspace, report, tmp_path):
    copy = shutil.copytree(workspace, tmp_path / "w")
    config = "association_models:\n  - name: tuned\n    decay_window_days: 91.3"
    with duckdb.connect(copy / "studies.duckdb") as studies:
        studies.execute("create table tuning_choice as select ? as config", [config])
        studies.execute(
            "create table study_runs as select 'tune' as study, now()::timestamp as run_at, ? as warehouse_built_at, "
            "? as notes, []::text[] as figures",
            [sql(copy, "from build_info")[0]["built_at"], ["Use this config:", *config.splitlines()]],
        )
    with opened(ordermine.report(workspace=copy), address="studies/tune") as page:
        assert yaml.safe_load(page.inner_text("pre")) == yaml.safe_load(config)
        assert page.inner_text("main").count("tuned") == 1


@needs_public_data
@pytest.mark.parametrize(
    ("source", "expected"),
    [
        (
            "eicu",
            {"Data quality": r"supplied no medication orders.*not recognised.*faulty.*no code.*design.*charted again"},
        ),
        ("mimic-iv", {"Data quality": r"only about 2[678]\d admissions", "Diagnoses": "coded afterwards"}),
        ("omop", {}),
    ],
)
def test_a_report_of_real_records_says_what_it_lacks_and_why(workspace_of, source, expected):
    expected = expected | {"Order sets": "describes no order set.*ask your analyst", "Drift": "dates are shifted"}
    with opened(ordermine.report(workspace=workspace_of(source)), 360) as page:
        assert "age is unknown" in page.inner_text("header") and "Synthetic" not in page.inner_text("header")
        for title, pattern in expected.items():
            assert re.search(pattern, visit(page, title)), title
        assert_every_view_is_readable(page)
