"""The API takes and gives pandas, Polars and Arrow tables."""

import os
import sys
from datetime import date, datetime
from importlib import import_module

import duckdb
import pytest

import ordermine
from ordermine.core.rows import Rows
from ordermine.reading.frames import write_frames
from support import EVERY_MODEL, ROOT, sql, write_csv

LIBRARIES = ("pandas", "polars", "pyarrow")
ASSOCIATIONS = "select query_item, order_item, round(n_ab, 6) from associations order by all"


def library(name):
    return import_module(name) if os.environ.get("CI") == "true" else pytest.importorskip(name)


def frame(name, columns):
    return library(name).table(columns) if name == "pyarrow" else library(name).DataFrame(columns)


def test_a_missing_library_is_named(monkeypatch):
    monkeypatch.setitem(sys.modules, "polars", None)
    with pytest.raises(ordermine.OrdermineError, match="pip install polars"):
        Rows(["a"]).to_polars()


@pytest.mark.slow
@pytest.mark.parametrize("name", LIBRARIES)
def test_rows_become_a_frame_with_their_columns(name):
    library(name)
    convert, columns, values = {
        "pandas": (Rows.to_pandas, lambda found: list(found.columns), lambda found: found["ppv"].tolist()),
        "polars": (Rows.to_polars, lambda found: found.columns, lambda found: found["ppv"].to_list()),
        "pyarrow": (Rows.to_arrow, lambda found: found.column_names, lambda found: found["ppv"].to_pylist()),
    }[name]
    rows = [{"ppv": None, "item": "a"}] * 200 + [{"ppv": 1, "item": "b"}, {"ppv": 0.5, "item": "c"}]
    assert columns(convert(Rows(["item", "ppv"]))) == columns(convert(Rows(["item", "ppv"], rows))) == ["item", "ppv"]
    assert values(convert(Rows(["item", "ppv"], rows)))[-2:] == [1, 0.5]


@pytest.mark.slow
@pytest.mark.parametrize("name", LIBRARIES)
def test_a_frame_keeps_its_values(tmp_path, name):
    columns = {
        "id": [-(2**63) + 1, 2**63 - 1],
        "code": ["038", None],
        "day": [date(2011, 3, 14), None],
        "time": [None, datetime(2011, 3, 14, 14, 5)],
    }
    write_frames({"given": frame(name, columns)}, tmp_path, {})
    assert duckdb.read_parquet(str(tmp_path / "given.parquet")).fetchall() == list(zip(*columns.values(), strict=True))


@pytest.mark.slow
def test_frames_build_what_their_files_do(tmp_path, workspace_of):
    pandas, polars, arrow = map(library, LIBRARIES)
    files = {file.stem: file for file in (ROOT / "sample").glob("*.csv")}
    frames = {name: polars.read_csv(file, infer_schema=False) for name, file in files.items()}
    frames["patients"] = pandas.read_csv(files["patients"], dtype=str, index_col="patient_id")
    frames["encounters"] = pandas.read_csv(files["encounters"], parse_dates=["arrival_time", "discharge_time"])
    frames["other_orders"] = arrow.table(frames["other_orders"]).to_reader()
    summary = ordermine.build("extract", frames, workspace=tmp_path / "frames")
    assert sql(tmp_path / "frames", ASSOCIATIONS) == sql(workspace_of("sample"), ASSOCIATIONS) != []
    assert "the data frame patients" in [row["read_from"] for row in summary.files]

    frames["patients"] = frames["patients"].reset_index(drop=True)
    with pytest.raises(ordermine.InputError, match=r"^the data frame patients.* no column patient_id"):
        ordermine.check("extract", frames, workspace=tmp_path / "frames")


@pytest.mark.slow
@pytest.mark.parametrize("name", LIBRARIES)
def test_a_frame_is_matched_as_its_file_is(tmp_path, name):
    rows = [(f"p{number}", int(number % 3 == 0), 40 + number * 7 % 31) for number in range(90)]
    file = write_csv(tmp_path / "patients.csv", "id,treated,age", rows)
    table = frame(name, dict(zip(["id", "treated", "age"], map(list, zip(*rows, strict=True)), strict=True)))
    options = {"id": "id", "treatment": "treated", "covariates": ["age"], "workspace": tmp_path}
    pairs = ordermine.match(table, **options).tables["matching_pairs"]
    assert pairs == ordermine.match(file, **options).tables["matching_pairs"] != []
    with pytest.raises(ordermine.InputError, match=r"^the data frame table.* weight"):
        ordermine.match(table, **options | {"covariates": ["weight"]})
    assert list(tmp_path.iterdir()) == [file]


@pytest.mark.parametrize(
    ("frames", "message"), [({"patients": [1, 2]}, "not a list"), ({"../patients": None}, "cannot name a table")]
)
def test_what_is_no_named_frame_is_refused(tmp_path, frames, message):
    with pytest.raises(ordermine.OrdermineError, match=message):
        ordermine.build("extract", frames, workspace=tmp_path)
    assert not list(tmp_path.rglob("*.parquet"))


@pytest.mark.slow
def test_cases_and_guidelines_may_be_frames(workspace_of):
    pneumonia, workspace = "admission_diagnosis:icd9/486", workspace_of("sample")
    config = {key: EVERY_MODEL[key] for key in ("cohorts", "matching")}
    cases = frame("pandas", {"case_id": [1, 1, 2], "item": [pneumonia, "lab:CBC", "lab:CBC"]})
    expected = ordermine.recommend_cases({"1": [pneumonia, "lab:CBC"], "2": ["lab:CBC"]}, workspace=workspace)
    assert ordermine.recommend_cases(cases, workspace=workspace) == expected != []

    guidelines = frame("polars", {"diagnosis": ["486"], "item": ["lab:CBC"], "direction": ["for"]})
    study = ordermine.compare(config=config, guidelines=guidelines, workspace=workspace, resamples=100)
    (entry,) = study.tables["comparison_guidelines"]
    assert (entry["diagnosis"], entry["item"], entry["status"]) == (pneumonia, "lab:CBC", "used")
