"""The committee's findings against what the simulator planted, and the demo's report in a browser."""

import json
import re
import shutil

import pytest

import ordermine
from browser import assert_every_view_is_readable, expect_title, opened, pages_of
from committee_support import PNEUMONIA, assert_nothing_leaks
from support import sql

pytestmark = pytest.mark.slow
SEEDS = range(1, 3)


@pytest.fixture(scope="module")
def workspace(tmp_path_factory):
    folder = tmp_path_factory.mktemp("demo")
    ordermine.demo(workspace=folder)
    return folder


@pytest.fixture(scope="module")
def planted(workspace):
    return json.loads((workspace / "simulated_hospital" / "planted.json").read_text())


def test_the_review_finds_the_planted_items(workspace, planted):
    review = sql(workspace, "from order_set_review")
    found = {(row["order_set_id"], row["decision"], row["order_item"]) for row in review if not row["is_as_needed"]}
    counted = sql(workspace, "from main_work.ordermine__order_set_rates")
    grouped = [row for row in counted if row["is_in_common_group"]]
    for version in planted["order_sets"]:
        name, rates = version["order_set_id"], version["expected_rates"]
        additions, removals = ({key[2] for key in found if key[:2] == (name, verb)} for verb in ("add", "remove"))
        alternatives = {row["order_item"] for row in grouped if row["order_set_id"] == name}
        assert all(rates[item] > 0.2 for item in additions)
        assert all(rates.get(item, 0) < 0.05 for item in removals)
        assert not removals & alternatives
        # A smaller set, or a rate nearer the threshold, cannot be told from noise.
        patients = {row["order_item"]: row["total"] for row in counted if row["order_set_id"] == name}
        assert additions >= {item for item in version["missing_items"] if rates[item] > 0.31 and patients[item] >= 100}
        assert removals >= {item for item in version["stale_items"] if patients[item] >= 300} - alternatives
    assert [key[0] for key in found if key[1] == "retire"] == planted["unused_order_sets"]
    as_needed = {(row["decision"], row["order_item"]) for row in review if row["is_as_needed"]}
    assert {decision for decision, _ in as_needed} == {"add"}
    assert ("add", "medication:ondansetron/iv") in as_needed


def test_the_alerts_find_the_outbreak_and_the_renamed_test(workspace, planted):
    alerts = sql(workspace, "from drift_alerts where diagnosis_item = ?", PNEUMONIA)
    outbreak, renamed = planted["outbreak"], planted["renamed_test"]
    # It starts halfway through a period, so a small change may show only when it ends.
    changes = {(row["order_item"], row["period_start"].year, row["change"]) for row in alerts}
    for kind, onset, end in (("items", "rose", "fell"), ("displaced_items", "fell", "rose")):
        assert all(changes & {(item, 2009, onset), (item, 2010, end)} for item in outbreak[kind])
        assert not any((item, 2009, end) in changes for item in outbreak[kind])
    (old,) = [
        row for row in alerts if (row["order_item"], str(row["period_start"])) == (renamed["old_item"], renamed["date"])
    ]
    assert (old["change"], old["counterpart_item"]) == ("vanished", renamed["new_item"])


def test_with_nothing_planted_false_alerts_are_within_the_stated_rate(tmp_path):
    """Habits, rotas and seasons remain. Every alert is false, so 5% allows any alert in one hospital of twenty."""
    counts = []
    for seed in SEEDS:
        folder = tmp_path / str(seed)
        ordermine.simulate(folder, seed=seed, drift=0, outbreak=False, renamed_test=False, stale_order_sets=False)
        ordermine.build("extract", folder, workspace=tmp_path / "w", full_refresh=True, accept_changes=True)
        # The simulator's sets list nothing that is given as needed, nor the insulin that diabetes prompts.
        suggestions = "order_set_review where not (is_as_needed or order_set_id = 'DKA' and order_item like '%lispro%')"
        counts.append([len(sql(tmp_path / "w", f"from {rows}")) for rows in ("drift_alerts", suggestions)])
    assert counts == [[0, 0]] * len(SEEDS)


def test_nothing_that_the_demo_publishes_has_an_id_or_a_small_cell(workspace):
    plans = [ordermine.export(name, workspace=workspace) for name in ("PNA", PNEUMONIA)]
    assert_nothing_leaks(workspace / "published", plans, r"P0\d{6}|E0\d{7}")
    assert not sql(
        workspace,
        "from recommendations join associations using (model_name, query_item, order_item) where patients_ab < 11",
    )


@pytest.fixture(scope="module")
def report(workspace):
    return workspace / "published" / "report.html"


@pytest.mark.parametrize(("width", "scheme"), [(1240, "light"), (360, "dark")])
def test_every_view_is_readable_offline(report, width, scheme):
    with opened(report, width, scheme=scheme) as page:
        assert_every_view_is_readable(page)
        assert page.evaluate("[...document.images].filter((image) => image.naturalWidth).length") >= 4
        red, *_ = re.findall(r"\d+", page.evaluate("getComputedStyle(document.body).backgroundColor"))
        assert (int(red) < 50) == (scheme == "dark")


def test_the_agenda_leads_with_what_most_patients_get_and_a_set_lacks(report):
    with opened(report) as page:
        lines = page.locator(".agenda li").all_inner_texts()
        rates = [int(re.search(r"(\d+)% of the set", line)[1]) for line in lines]
        assert rates == sorted(rates, reverse=True) and len(rates) == 10
        (place,) = [place for place, line in enumerate(lines) if "Vancomycin (IV) to Sepsis" in line]
        assert place < 3
        page.locator(".agenda li").nth(place).get_by_role("link").click()
        expect_title(page, "Sepsis Bundle")


def test_a_set_is_shown_whole_even_if_it_is_to_be_retired(workspace, report):
    for name in ("HF", "HEMO"):
        listed = sql(workspace, "from order_set_usage where order_set_id = ?", name)
        with opened(report, address=f"review/{name}") as page:
            rows = page.locator(".chosen tbody tr:not(.group)").all_inner_texts()
            assert len(rows) == len(listed) > 3
            assert all(any(row["order_description"] in line for line in rows) for row in listed)
            assert sum("Pre-checked" in line for line in rows) == sum(row["is_prechecked"] for row in listed)
            assert all("%" in line for line in rows) == (name == "HF")
            assert f"{listed[0]['version_from']:%B %Y}" in page.inner_text(".chosen")


FOUND_FIRST = {
    **{"789": "abdom", "280": None, "MI": "infarction", "Medicine Teaching A": "teaching a", "78650": "chest pain"},
    **{"sepsis": "septicemia", "UTI": "urinary", "COPD": "bronchitis", "CHF": "heart failure", "stroke": "cerebral"},
    **{PNEUMONIA: "pneumonia", "lab:LEGAG": "pneumonia", "HEART fail": "heart failure", "no such thing": None},
}


def test_the_search_gives_the_exact_match_first_or_none(report):
    with opened(report, address="diagnoses") as page:
        for words, title in FOUND_FIRST.items():
            page.fill("#search", words)
            found = page.locator(".view:visible .entries a:visible").all_inner_texts()
            assert title in found[0].lower() if title else not found, words
            assert page.locator(".subject:visible").count() == bool(title)
            assert words != "MI" or all("infarction" in name for name in found)


def test_a_set_says_how_many_patients_it_rests_on_and_how_recent_they_are(report):
    with opened(report, address="diagnoses") as page:
        page.fill("#search", "pneumonia")
        assert re.search(r"About [\d,]+ admissions\..* from Jul.Dec 2013", page.inner_text(".subject"))
        page.fill("#search", "pulmonology")
        assert re.search(r"since .*20(09|10), so this is not current practice", page.inner_text(".subject"))


def test_a_diagnosis_that_decay_leaves_too_light_still_has_its_set(workspace, report):
    with opened(report, address="diagnoses") as page:
        page.fill("#search", "acetaminophen")
        assert "its latest of the last 1,460 days" in page.inner_text(".subject")
        assert re.search(
            r"Pre-check.*([89]\d|100)%", page.locator(".subject tr", has_text="Acetylcysteine").inner_text(), re.S
        )
    assert "Acetylcysteine" in json.dumps(ordermine.export("965.4", workspace=workspace))
    question = "from learned_order_sets join undecayed_order_sets using (subject_item)"
    assert not sql(workspace / "published", question, database="ordermine.duckdb")


def test_a_trend_has_values_periods_and_a_direction(workspace, report):
    question = "from order_trends where subject_item = ? and order_item = 'medication:ceftriaxone/iv'"
    points = sql(workspace / "published", f"{question} order by period_start", PNEUMONIA, database="ordermine.duckdb")
    with opened(report, address=f"diagnoses/{PNEUMONIA}") as page:
        spoken = page.locator(".subject tr", has_text="Ceftriaxone (IV)").locator(".history").first.aria_snapshot()
        assert re.search("Up|Down|Varied|No clear change", spoken)
        assert re.findall(r"(20\d\d): (\d+%)", spoken) == [
            (str(point["period_start"].year), f"{point['rate']:.0%}") for point in points
        ]
        assert all(text.strip() for text in page.locator(".subject td.history").all_inner_texts())


def test_drift_is_a_few_dated_events_linked_from_their_diagnoses(workspace, planted, report):
    renamed = {planted["renamed_test"][f"{age}_item"] for age in ("old", "new")}
    paired = sql(workspace, "from drift_alerts where is_likely_replacement")
    assert renamed <= {row["order_item"] for row in paired}
    # Other than the renamed test, only alternatives of one class replace each other.
    alike = sql(
        workspace,
        "select a.order_item, b.order_item as other from order_groups a join order_groups b using (group_item)",
    )
    alike = {tuple(row.values()) for row in alike}
    assert all(row["order_item"] in renamed or (row["order_item"], row["counterpart_item"]) in alike for row in paired)
    with opened(report, address="drift") as page:
        headlines = page.locator(".event:visible summary").all_inner_texts()
        assert len(headlines) == 6 and all(re.search(r"20\d\d", line) for line in headlines)
        assert ["seems to have replaced" in line for line in headlines] == [True, *[False] * 5]
        page.fill("#drift-words", "oseltamivir")
        assert 2 <= page.locator(".event:visible").count() <= 4
        page.goto(f"{report.as_uri()}#diagnoses/{PNEUMONIA}")
        page.locator(".subject .links a").last.click()
        assert "Pneumonia" in page.inner_text(".event[open] table")


def test_a_study_gives_its_answer_first_and_defines_its_terms(report):
    with opened(report, address="studies") as page:
        assert page.locator(".study > h3 + .answer").count() == page.locator(".study").count() == 3
        assert {"Recall", "SMD", "AUC", "Decay"} <= set(page.locator("dt").all_inner_texts())
        assert not re.search(r"--\w|[a-z]_[a-z]", page.inner_text("main"))


def test_the_list_is_one_tab_stop_with_arrow_keys(report):
    with opened(report, address="diagnoses") as page:
        links = page.locator(".view:visible .entries a")
        page.focus("#search")
        for key in ("Tab", "ArrowDown", "ArrowDown", "ArrowDown", "ArrowUp"):
            page.keyboard.press(key)
        expect_title(page, links.nth(2).get_attribute("data-name"))
        page.keyboard.press("Tab")
        assert page.evaluate("Boolean(document.activeElement.closest('.subject'))")


def test_the_pack_prints_with_page_numbers_a_date_and_no_tiny_text(report):
    with opened(report) as page:
        pages = pages_of(page.pdf(prefer_css_page_size=True))
        # A figure's smallest text is 7 points at its own width.
        page.emulate_media(media="print")
        widths = page.evaluate(
            "[...document.images].map((i) => [i.naturalWidth / 130, Boolean(i.closest('.landscape'))])"
        )
        assert all(7 * (10 if is_turned else 7.3) / inches > 5.5 for inches, is_turned in widths)
    for number, text in enumerate(pages, 1):
        assert f"Page {number} of {len(pages)}" in text and "31 December 2013" in text and "synthetic" in text
    whole = " ".join(pages)
    assert all(words in whole for words in ("Defer", "medication:vancomycin/iv", "Heart Failure", "Data quality"))


def test_the_mark_of_synthetic_data_does_not_depend_on_the_input_folder(workspace, tmp_path):
    copy = shutil.copytree(workspace, tmp_path / "w")
    hospital = workspace / "simulated_hospital"
    hospital.rename(tmp_path / "moved")
    try:
        with opened(ordermine.report(workspace=copy, out=tmp_path / "report.html")) as page:
            assert "Synthetic data" in page.inner_text("header")
    finally:
        (tmp_path / "moved").rename(hospital)
