"""The committee's marts and everything made from them, on a hospital whose counts are known."""

import csv
import json
import os
import shutil
import subprocess
from copy import deepcopy

import duckdb
import jinja2
import pytest
from scipy import stats

import ordermine
from browser import opened
from committee_support import FORMULA, PNEUMONIA, SCRIPT, assert_nothing_leaks, page_text, write_hospital
from ordermine.core.workspace import Workspace
from ordermine.engines.dbt_runner import load_manifest
from ordermine.engines.manifest import Manifest
from ordermine.outputs.releases import published_nodes
from support import ROOT, call, run, sql, write_csv, write_timeline

SETTINGS = {"min_item_instances": 1}
OLD_CLIENT = os.environ.get("ORDERMINE_OLD_CLIENT")


@pytest.fixture(scope="module")
def hospital(tmp_path_factory):
    return write_hospital(tmp_path_factory.mktemp("hospital"))


@pytest.fixture(scope="module")
def workspace(hospital, tmp_path_factory):
    folder = tmp_path_factory.mktemp("workspace")
    ordermine.build("extract", hospital, workspace=folder, config=SETTINGS)
    ordermine.publish(workspace=folder)
    ordermine.report(workspace=folder)
    return folder


@pytest.fixture
def copy(workspace, tmp_path):
    return shutil.copytree(workspace, tmp_path / "it's a copy")


def macro(expression, **settings):
    """The SQL of a macro of the committee's."""
    source = "".join((ROOT / "macros" / f"{name}.sql").read_text() for name in ("statistics", "committee", "clusters"))
    source = source.replace("macro committee_settings", "macro unused")
    return (
        jinja2.Environment(extensions=["jinja2.ext.do"])
        .from_string(f"{source}{{{{ {expression} }}}}")
        .render(committee_settings=lambda: settings)
    )


@pytest.mark.parametrize(("side", "threshold"), [("below", 0.05), ("below", 0.4), ("above", 0.2), ("above", 0.6)])
def test_the_binomial_p_value_is_a_close_upper_bound(side, threshold):
    bound = macro(f"binomial_p('k', 'n', '{side}', {threshold})")
    rows = duckdb.sql(f"select k, n, {bound} from range(3001) t(k), unnest([22, 100, 3000]) u(n) where k <= n")
    counts, totals, found = rows.fetchnumpy().values()
    binomial = stats.binom(totals, threshold)
    exact = binomial.cdf(counts) if side == "below" else binomial.sf(counts - 1)
    assert (found >= exact * (1 - 1e-9) - 1e-250).all()
    decisive = (exact < 0.02) & (exact > 1e-250)
    assert (found[decisive] <= 1.2 * exact[decisive]).all()


@pytest.mark.parametrize("degrees", [3, 7, 39, 500])
def test_few_clusters_give_students_t(degrees):
    factor = duckdb.sql(f"select {macro(f'student_factor({degrees})')}").fetchall()[0][0]
    assert factor**0.5 * stats.norm.ppf(0.975) == pytest.approx(stats.t.ppf(0.975, degrees), rel=0.02)
    for p_value in (0.05, 1e-3, 1e-6):
        t_square = float(stats.t.isf(p_value / 2, degrees) ** 2)
        square = duckdb.sql(f"select {macro(f'normal_square({t_square}, {degrees})')}").fetchall()[0][0]
        assert 0.8 < stats.chi2.sf(square, 1) / p_value < 3


def test_a_clustered_sample_is_tested_at_its_effective_size():
    tested = macro("with_p_value('given', 'above', 0.2)")
    given = "from (values (40, 100, 1, null), (160, 400, 4, null), (160, 400, 4, 5)) t(hits, total, inflation, degrees)"
    plain, clustered, few = duckdb.sql(f"with given as ({given}) select p_value from ({tested})").fetchnumpy()[
        "p_value"
    ]
    assert plain == pytest.approx(clustered) == pytest.approx(stats.binom.sf(39, 100, 0.2), rel=0.2)
    assert 1 < few / stats.t.sf(0.2 / (0.16 / 100) ** 0.5, 5) < 4


def changes(workspace, counts, parts=(), staff=(), correlation=0):
    """The P value of each move, for half-years of 400 admissions. `staff` share each period's admissions evenly."""
    rates = [("period", *pair) for pair in enumerate(counts)] + [("part", *pair) for pair in parts]
    duty = [(period, name, 400 / len(names)) for period, names in enumerate(staff) for name in names]
    with duckdb.connect() as mock:
        mock.execute(f"""
            attach ':memory:' as warehouse; create schema warehouse.main_work; use warehouse.main_work;
            create table ordermine__first_day_rates as
            select *, scope_key + 100 * (scope = 'part')::int as group_key, 'd' as subject, 1 as entry_key,
                'a' as order_item, 'a' as order_description, 'lab' as order_category, 400e0 as total,
                ordered as patients_ordered, ordered / 400 as rate, 'problem' as subject_category
            from (values {str(rates)[1:-1]}) t(scope, scope_key, ordered);
            create table ordermine__cluster_weights as select *, 'lab' as category, 'clinician' as kind
            from (values {str(duty or [(-1, "", 0)])[1:-1]}) t(group_key, cluster_name, weight);
            create table ordermine__correlations as select 'clinician' as kind, true as is_one_diagnosis,
                1 as entry_key, {correlation} as correlation, 0 as correlation_variance
        """)
        compiled = next(workspace.glob(".dbt/compiled/**/ordermine__period_changes.sql")).read_text()
        return dict(mock.execute(f"select period, p_value from ({compiled})").fetchall())


def test_a_move_is_discounted_only_as_far_as_the_staff_changed(workspace):
    yates = stats.chi2_contingency([[100, 300], [160, 240]])
    assert changes(workspace, [100, 160])[1] == pytest.approx(yates.pvalue)
    assert changes(workspace, [100, 160], staff=["abcd", "abcd"], correlation=0.05)[1] == pytest.approx(yates.pvalue)
    replaced = changes(workspace, [100, 160], staff=["abcd", "efgh"], correlation=0.05)[1]
    assert replaced == pytest.approx(stats.chi2.sf(yates.statistic / (1 + 0.05 * 99), 1))


@pytest.mark.parametrize(
    ("counts", "parts", "alerts"),
    [
        ([200, 100] * 4, [], []),
        ([200, 100] * 2, [], []),
        ([100, 300, 100], [], [1, 2]),
        ([100, 300, 100, 100], [], [1, 2]),
        ([200, 100, 200, 100, 360, 100, 200, 100], [], [4, 5]),
        ([200, 100, 200, 100, 0, 0], [], [4]),
        ([200, 100, 200, 100, 200, 100, 320], [], [6]),
        ([200, 100, 200, 100, 200, 100, 320], [(2, 320), (4, 320)], []),
    ],
    ids=[
        "winters",
        "two winters",
        "spike",
        "spike, then calm",
        "outbreak",
        "renamed",
        "high",
        "only the winter so far",
    ],
)
def test_a_move_that_comes_each_year_is_no_drift(workspace, counts, parts, alerts):
    assert sorted(period for period, p_value in changes(workspace, counts, parts).items() if p_value < 0.01) == alerts


def test_discoveries_are_those_of_benjamini_and_hochberg():
    p_values = [0.001, 0.001, 0.012, 0.02, 0.024, 0.024, 0.06, 0.3, 0.7, 1]
    found = macro("discoveries('tested')", false_discovery_rate=0.05)
    rows = duckdb.execute(f"with tested as (select unnest(?) as p_value) select q_value from ({found})", [p_values])
    expected = [q for q in stats.false_discovery_control(p_values) if q <= 0.05]
    assert sorted(q for (q,) in rows.fetchall()) == pytest.approx(expected)


def test_the_review_gives_each_decision_its_evidence(workspace):
    """Morphine is nearly always PRN, so it only seems rare. REJECTED was rejected before."""
    rows = {(row["decision"], row["order_item"]): row for row in sql(workspace, "from order_set_review")}
    assert {key: (row["patients_ordered"], row["patients"]) for key, row in rows.items()} == {
        ("add", "lab:MISSING"): (200, 400),
        ("add", "lab:OLD"): (120, 400),
        ("add", "lab:NEW"): (120, 400),
        ("add", "lab:LOINC/2345-7"): (180, 400),
        ("add", "medication:ceftriaxone/iv"): (200, 400),
        ("remove", "lab:STALE"): (3, 400),
        ("remove", "lab:NEVER"): (0, 400),
        ("pre-check", "lab:USUAL"): (320, 400),
        ("un-check", "lab:FADED"): (80, 400),
        ("retire", None): (0, 400),
    }
    assert rows["retire", None]["order_set_id"] == "IDLE"
    faded = rows["un-check", "lab:FADED"]
    assert (faded["rate_lower"], faded["rate_upper"]) == pytest.approx(
        stats.binomtest(80, 400).proportion_ci(method="wilson")
    )

    published = sql(workspace / "published", "from order_set_review", database="ordermine.duckdb")
    shown = {(row["decision"], row["order_item"]): row for row in published}
    assert shown.keys() == rows.keys()
    # Three patients and none look alike, and the range says nothing of either.
    figures = ("patients_ordered", "rate", "rate_lower", "rate_upper", "q_value")
    stale, never = ([shown["remove", f"lab:{code}"][name] for name in figures] for code in ("STALE", "NEVER"))
    assert stale == never and stale[:3] == [None, None, 0] and stale[3] > 20 / 400


def test_a_renamed_order_is_marked_as_a_replacement(workspace):
    rows = sql(workspace, "from drift_alerts where diagnosis_item = ?", PNEUMONIA)
    assert {(row["order_item"], row["change"], row["counterpart_item"], str(row["period_start"])) for row in rows} == {
        ("lab:OLD", "vanished", "lab:NEW", "2012-07-01"),
        ("lab:NEW", "appeared", "lab:OLD", "2012-07-01"),
    }


def test_guideline_gaps_need_a_majority_as_compare_does(workspace, hospital):
    rows = sql(workspace, "from guideline_gaps")
    assert {(row["diagnosis_item"], row["order_item"]): row["finding"] for row in rows} == {
        (PNEUMONIA, "lab:STALE"): "recommended but rare",
        (PNEUMONIA, "lab:USUAL"): "common but advised against",
        (PNEUMONIA, "lab:TYPO"): "order not in the source",
        ("999", "lab:ALL"): "diagnosis not in the source",
    }
    votes = sql(workspace, "from main_work.ordermine__guideline_votes where diagnosis_item = ?", PNEUMONIA)
    directions = {row["order_item"]: row["adjudicated"] for row in votes}
    assert [directions[f"lab:{code}"] for code in ("STALE", "USUAL", "MISSING")] == ["for", "against", "unresolved"]


def test_a_learned_set_holds_the_common_orders(workspace):
    rows = sql(
        workspace,
        "from learned_order_sets where subject_item = ? and not (is_as_needed or is_group) order by order_rank",
        PNEUMONIA,
    )
    assert [(row["order_item"], row["rate"], row["is_prechecked"]) for row in rows[:4]] == [
        ("lab:ALL", 1, True),
        ("lab:NEARLY", 395 / 400, True),
        ("lab:USUAL", 0.8, True),
        ("lab:REJECTED", 0.55, False),
    ]
    assert len(rows) == 10
    assert (rows[0]["model_name"], str(rows[0]["as_of_date"])) == ("default", "2012-12-01")


def test_nothing_published_has_an_id_or_a_small_cell(workspace):
    plans = [ordermine.export(name, workspace=workspace) for name in ("PNA", "486", "786.50")]
    assert_nothing_leaks(workspace / "published", plans, r"(MRN|CSN)\d{5}X")
    text = page_text((workspace / "published" / "report.html").read_text("utf-8"))
    assert "cancelled order other orders of few patients" in text
    assert "084" not in text
    # A rate near 100% is a figure.
    question = "from learned_order_sets where subject_item = ? and order_item = 'lab:NEARLY'"
    (row,) = sql(workspace / "published", question, PNEUMONIA, database="ordermine.duckdb")
    assert row["rate"] == pytest.approx(395 / 400, abs=0.03) and row["is_prechecked"]


def test_a_column_or_table_without_a_rule_is_not_published(workspace):
    entries = load_manifest(Workspace(workspace)).entries
    assert len(published_nodes(Manifest("duckdb", entries))) == 23
    for name, change, message in (
        (
            "ordermine__query_items",
            lambda node: node["columns"].update(id={"config": {"meta": {}}}),
            "no rule",
        ),
        ("ordermine_published_tables", lambda node: node["refs"].append({"name": "ordermine__items"}), "no declared"),
    ):
        changed = deepcopy(entries)
        change(next(node for node in changed if node["name"] == name))
        with pytest.raises(ordermine.OrdermineError, match=message):
            published_nodes(Manifest("duckdb", changed))


def test_a_publication_that_fails_halfway_changes_no_file(copy, monkeypatch):
    def files():
        return {path: path.stat().st_ino for path in (copy / "published").rglob("*.*")}

    def fail_at_the_database(draft, path):
        if path.name == "ordermine.duckdb":
            raise ordermine.BusyError("It is open.")
        draft.replace(path)

    before = files()
    monkeypatch.setattr("ordermine.outputs.writing.replace_file", fail_at_the_database)
    with pytest.raises(ordermine.BusyError):
        ordermine.publish(workspace=copy)
    assert files() == before


def test_the_report_keeps_a_studys_small_counts_out(copy):
    with duckdb.connect(copy / "studies.duckdb") as studies:
        studies.execute("set variable built_at = ?", [sql(copy, "from build_info")[0]["built_at"]])
        studies.execute("""
            create table study_runs as
            select *, now()::timestamp as run_at, getvariable('built_at') as warehouse_built_at, ['absent'] as figures
            from (values
                ('large', ['Scored 90 cases.', 'Made 15 pairs from 18 patients.', 'The SMD of patients is 0.17.',
                    'STALE test leads.']),
                ('tiny', ['A tiny study.']), ('unmatched', ['An unmatched study.'])
            ) as runs (study, notes);
            create table case_counts as from (values
                ('large', 'scored', 80), ('large', 'none (left)', 4), ('large', 'other', 40), ('tiny', 'scored', 9)
            ) as counts (study, fate, patients);
            create table matching_flow as
            select 'unmatched' as study, 'a' as cohort, 'compared without matching' as status, 7 as patients
        """)
    text = page_text(ordermine.report(workspace=copy).read_text("utf-8"))
    assert "SMD of patients is 0.17" in text and "scored 78 none (left) \N{EN DASH} other 42" in text
    assert not [words for words in ("90 cases", "15 pairs", "A tiny", "An unmatched") if words in text]
    # Only three patients had that name.
    assert "STALE leads" in text and "STALE test" not in text


def test_the_published_macros_answer_under_any_alias(workspace):
    items = [PNEUMONIA, "lab:MISSING", "lab:USUAL", "lab:unknown"]
    with duckdb.connect() as client:
        client.execute(f"""attach '{workspace}/published/ordermine.duckdb' as "my z" (read_only)""")
        client.execute("create table query_items as select 1 as item_id; create table pair_rates as select 1")
        found = dict(client.execute('select order_item, score from "my z".recommend(?)', [items]).fetchall())
        means = client.execute(
            """
            select b.item, sum(ppv) / 3 from "my z".pair_rates
            join "my z".query_items a on query_id = a.item_id join "my z".query_items b on order_id = b.item_id
            where list_contains($items, a.item) and not list_contains($items, b.item) group by all
            """,
            {"items": items},
        ).fetchall()
        assert not client.sql("""from "my z".recommend(['nothing'])""").fetchall()
        client.sql("""from "my z".recommend_learned(['nothing'], model := 'default')""").fetchall()
    assert len(found) >= 5 and found == pytest.approx(dict(means))
    exact = {row["order_item"]: row["score"] for row in ordermine.recommend(items, workspace=workspace, top=99)}
    assert found == pytest.approx({item: exact[item] for item in found}, abs=0.06)


def test_an_empty_table_is_published_empty_while_a_reader_keeps_the_old_one(copy):
    with duckdb.connect(copy / "warehouse.duckdb") as warehouse:
        warehouse.execute("delete from drift_alerts")
    folder = copy / "published"
    with duckdb.connect(folder / "ordermine.duckdb", read_only=True) as reader:
        assert run("publish", "--workspace", copy).returncode == 0
        assert reader.execute("from drift_alerts").fetchall()
        assert not reader.execute("from read_parquet(?)", [str(folder / "parquet/drift_alerts.parquet")]).fetchall()
    assert not sql(folder, "from drift_alerts", database="ordermine.duckdb")
    assert len((folder / "csv" / "drift_alerts.csv").read_text().splitlines()) == 1
    assert {path.name for path in folder.iterdir()} == {"ordermine.duckdb", "parquet", "csv", "report.html"}


def test_names_stay_text(workspace):
    with (workspace / "published" / "csv" / "order_set_review.csv").open() as file:
        assert {f"'{FORMULA}", SCRIPT} <= {row["order_description"] for row in csv.DictReader(file)}
    page = (workspace / "published" / "report.html").read_text("utf-8")
    assert page.count("<script") == 1
    assert SCRIPT in page_text(page)


@pytest.mark.slow
@pytest.mark.skipif(not shutil.which("ssconvert"), reason="Gnumeric is not installed")
def test_a_spreadsheet_runs_no_formula(workspace, tmp_path):
    def shown(path):
        call("ssconvert", path, tmp_path / "seen.csv")
        return (tmp_path / "seen.csv").read_text()

    assert FORMULA not in shown(write_csv(tmp_path / "unguarded.csv", "a,b", [("x", FORMULA)]))
    assert FORMULA in shown(workspace / "published" / "csv" / "order_set_review.csv")


@pytest.mark.slow
@pytest.mark.skipif(not OLD_CLIENT, reason="ORDERMINE_OLD_CLIENT names no Python with DuckDB 1.4")
def test_old_clients_read_while_a_build_and_a_publish_succeed(copy, hospital):
    command = [
        OLD_CLIENT,
        ROOT / "tests" / "helpers" / "old_client.py",
        copy / "published" / "ordermine.duckdb",
        PNEUMONIA,
    ]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as client:
        before = json.loads(client.stdout.readline())
        ordermine.build("extract", hospital, workspace=copy, config=SETTINGS | {"committee": {"common_above": 0.7}})
        ordermine.publish(workspace=copy)
        held, reopened = map(json.loads, client.communicate("\n")[0].splitlines())
    assert before == held == {"version": "1.4", "top": "lab:ALL", "additions": 5}
    assert reopened == before | {"additions": 0}


@pytest.mark.slow
def test_a_mistake_in_the_committees_input_gets_one_message(hospital, tmp_path):
    folder = shutil.copytree(hospital, tmp_path / "in")
    write_csv(folder / "review_decisions.csv", "order_set_id,decision,item,outcome", [("PNA", "add", "lab:A", "nope")])
    with pytest.raises(ordermine.OrdermineError, match=r"review_decisions\.csv, line 2.*outcome"):
        ordermine.build("extract", folder, workspace=tmp_path / "w")


@pytest.mark.slow
def test_a_date_shifted_source_has_a_review_and_no_drift(hospital, tmp_path):
    folder = shutil.copytree(hospital, tmp_path / "in")
    for path in folder.iterdir():
        path.write_text(path.read_text().replace("2012-", "2152-"))
    ordermine.build("extract", folder, workspace=tmp_path / "w", config=SETTINGS)
    assert {row["model_name"] for row in sql(tmp_path / "w", "from order_set_review")} == {"all time"}
    assert not sql(tmp_path / "w", "from order_trends")
    text = page_text(ordermine.report(workspace=tmp_path / "w").read_text("utf-8"))
    assert "calendar periods cannot be compared" in text
    assert "2152" not in text


@pytest.mark.slow
def test_a_source_with_nothing_to_report_still_publishes(tmp_path):
    timeline = write_timeline(tmp_path / "in", [("A", "2011-01-01", "lab:a"), ("A", "2011-01-01", "lab:b")])
    ordermine.build("timeline", timeline, workspace=tmp_path / "w", config=SETTINGS)
    filled = {table["table"] for table in ordermine.publish(workspace=tmp_path / "w") if table["rows"]}
    assert filled == {"publication", "data_quality"}
    with opened(ordermine.report(workspace=tmp_path / "w")) as page:
        assert "no order sets to review" in page.inner_text("main")
