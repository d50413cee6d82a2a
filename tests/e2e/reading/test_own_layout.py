"""Whole builds from a hospital's own layout, by the command and by dbt alone."""

import json
import os
import sys

import duckdb
import pytest

import ordermine
from reading_support import write_files
from support import CASES, DBT, ROOT, call, copy_project, dbt, instances_of, needs_cases, sql

pytestmark = pytest.mark.slow
CLARITY = ROOT / "sample" / "clarity"


def prechecked(workspace):
    rows = sql(
        workspace, "select description from learned_order_sets join items on order_item = item where is_prechecked"
    )
    return " ".join(row["description"].lower() for row in rows)


def test_the_worked_example(tmp_path):
    summary = ordermine.build(config=CLARITY / "ordermine.yml", workspace=tmp_path)
    orders = prechecked(tmp_path)
    assert "cefazolin" in orders and "ecg" in orders
    assert "mri" not in orders and "ondansetron" not in orders
    set_aside = {row["reason"]: row["rows_set_aside"] for row in summary.set_aside}
    diets = (CLARITY / "ORDER_PROC.csv").read_text().count("DIET")
    assert set_aside == {"cancelled order": 60, "PRN order": 120, "ignored: category is Diet": diets}
    assert summary.files.notes == []


@needs_cases
def test_its_config_fits_another_export_of_that_shape(tmp_path):
    ordermine.build(input=CASES / "sources" / "clarity-like", config=CLARITY / "ordermine.yml", workspace=tmp_path)
    orders = prechecked(tmp_path)
    assert "blood culture" in orders and "enoxaparin" in orders
    assert "ct chest" not in orders and "acetaminophen" not in orders


def test_a_timeline_ignores_rows_and_names_what_it_did_not_read(tmp_path):
    rows = "patient_id,item_time,category,code\n1,2021-07-19,lab,a\n1,2021-07-19,diet,b\n"
    folder = write_files(tmp_path / "in", {"timeline.csv": rows, "encounter.csv": "x"})
    config = {"files": {"timeline": {"ignore": {"category": "diet"}}}}
    summary = ordermine.build("timeline", folder, workspace=tmp_path, config=config)
    assert [item for *_, item in instances_of(tmp_path)] == ["lab:a"]
    assert [row["reason"] for row in summary.set_aside] == ["ignored: category is diet"]
    assert summary.files.notes == ["Not read: encounter.csv"]


def test_dbt_alone_with_a_profile_that_names_no_plugin(tmp_path):
    profile = "ordermine: {target: own, outputs: {own: {type: duckdb, path: warehouse.duckdb, schema: mine}}}"
    write_files(tmp_path, {"profiles.yml": profile, "in/raw.csv": "who,what\n7,4\n8,5\n"})
    write_files(tmp_path, {"in/patients.csv": "patient_id\n7\n"})
    select = "select who as patient_id, date '2021-07-19' as item_time, what as category, '{{ x }}' as code from raw"
    files = (
        f"{{timeline: {{select: {json.dumps(select)}, spellings: {{category: {{4: lab}}}}, ignore: {{category: 5}}}}}}"
    )
    call(
        *(DBT, "run", "--select", "ordermine__source_files", "--project-dir", ROOT, "--profiles-dir", tmp_path),
        *("--target-path", tmp_path / "target", "--log-path", tmp_path / "logs"),
        *("--vars", f"{{source: timeline, input: in, files: {files}}}"),
        cwd=tmp_path,
        env=os.environ | {"DO_NOT_TRACK": "1"},
    )
    assert sql(tmp_path, "select category, code, set_aside_reason from mine_ordermine_files.timeline order by 1") == [
        {"category": "lab", "code": "{{ x }}", "set_aside_reason": None},
        {"category": None, "code": "{{ x }}", "set_aside_reason": "ignored: category is 5"},
    ]


def test_a_host_project_reads_files_with_the_package_s_own_code(tmp_path):
    package = copy_project(tmp_path / "ordermine")
    settings = {"source": "timeline", "input": "in"}
    project = {"name": "host", "profile": "host", "flags": {"send_anonymous_usage_stats": False}}
    host = write_files(
        tmp_path / "host",
        {
            "dbt_project.yml": json.dumps(project | {"vars": {"ordermine_settings": settings}}),
            "profiles.yml": "host: {target: own, outputs: {own: {type: duckdb, path: warehouse.duckdb}}}",
            "packages.yml": json.dumps({"packages": [{"local": str(package)}]}),
            "in/timeline.csv": "patient_id,item_time,category,code\n" + "7.0,2021-07-19,lab,a\n" * 50 + "7,,lab,b\r\n",
        },
    )
    call(DBT, "deps", "--no-version-check", cwd=host)
    # As if only dbt-duckdb were installed.
    bare_dbt = "import sys; sys.modules['lazy_loader'] = None; from dbt.cli.main import cli; cli()"
    call(sys.executable, "-c", bare_dbt, "run", "--select", "ordermine__source_files", cwd=host)
    assert sql(host, "select patient_id, count(*) as n from main_ordermine_files.timeline group by 1") == [
        {"patient_id": "7", "n": 51}
    ]


def test_a_warehouse_table_is_mapped_like_a_file(tmp_path):
    with duckdb.connect(tmp_path / "warehouse.duckdb") as warehouse:
        warehouse.execute("""
            create table events as
            from (values (7.0::double, date '2021-07-19', 'L'), (8, date '9999-12-31', 'Lab'), (9, null, 'Diet'))
            as _(mrn, item_time, category)
        """)
    mapping = {
        "columns": {"patient_id": "MRN"},
        "defaults": {"code": "a"},
        "spellings": {"category": {"l": "lab"}},
        "ignore": {"category": ["diet"]},
    }
    settings = {"source": "timeline", "tables": {"timeline": "main.events"}, "files": {"timeline": mapping}}
    dbt(tmp_path, "run", "--select", "ordermine__source_files", settings=settings)
    rows = sql(
        tmp_path,
        "select patient_id, year(item_time), category, code, set_aside_reason"
        " from main_ordermine_files.timeline order by 1",
    )
    assert [tuple(row.values()) for row in rows] == [
        ("7", 2021, "lab", "a", None),
        ("8", None, "lab", "a", None),
        ("9", None, None, "a", "ignored: category is diet"),
    ]


def test_dbt_alone_refuses_an_unmapped_prn_column_and_an_address(tmp_path):
    with duckdb.connect(tmp_path / "warehouse.duckdb") as warehouse:
        warehouse.execute("""
            create table meds as select
                1 as patient_id, 1 as encounter_id, date '2021-07-19' as arrival_time, arrival_time as order_time,
                'lorazepam' as medication_name, true as prn_yn
        """)
    tables = dict.fromkeys(("patients", "encounters", "medication_orders"), "main.meds")
    for settings, message in (
        ({"tables": tables}, "prn_yn looks like it"),
        ({"input": "postgresql://ann@127.0.0.1/ehr"}, "Run ordermine build"),
    ):
        assert message in dbt(tmp_path, "run", "--select", "ordermine__source_files", settings=settings, succeeds=False)
