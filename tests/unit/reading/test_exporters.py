"""What exporters write gives the clean file's rows."""

import gzip
from datetime import date, datetime

import duckdb
import openpyxl
import pytest

from reading_support import read, write_files

TIME = datetime(2021, 7, 19, 14, 5)
COLUMNS = "patient_id, order_time, medication_name, route"
ROWS = [("7", TIME, "caféine", "IV"), ("8", TIME, "folic acid", None)]
HEADER = "patient_id,order_time,medication_name,route"
CLEAN = f"{HEADER}\n7,{TIME},caféine,IV\n8,{TIME},folic acid,\n"
QUOTED_HEADER = '"patient_id","order_time","medication_name","route"'
EXPORTS = {
    "write.csv": f'"",{QUOTED_HEADER}\n"1",7,{TIME},"caféine","IV"\n"2",8,{TIME},"folic acid",NA\n',
    "write.table": f'{QUOTED_HEADER}\n"1",7,{TIME},"caféine","IV"\n"2",8,{TIME},"folic acid",NA\n',
    "readr": f"{HEADER}\n7,2021-07-19T14:05:00Z,caféine,IV\n8,2021-07-19T14:05:00Z,folic acid,NA\n",
    "SAS": f"{HEADER}\n7,19JUL21:14:05:00,caféine,IV\n8,19JUL2021:14:05:00.000,folic acid,.\n",
    "Stata": f'{HEADER}\n7,19jul2021 14:05:00,caféine,IV\n8,19jul2021 14:05:00,folic acid,""\n',
    "pandas": f",{HEADER}\n0,7.0,{TIME},caféine,IV\n1,8.0,{TIME},folic acid,<NA>\n",
    "Excel": f"\ufeffsep=,\r\n{HEADER}\r\n7,7/19/2021 14:05,caféine,IV\r\n8,7/19/2021 14:05,folic acid,#N/A\r\n,,,\r\n",
    "sqlcmd": f"{HEADER}\r\n----------,----------,---------------,-----\r\n"
    f"         7,{TIME}.000,caféine    ,IV   \r\n         8,Jul 19 2021  2:05PM,folic acid ,NULL \r\n"
    "\r\n(2 rows affected)\r\n\r\nCompletion time: 2021-07-20T08:00:00.1234567+02:00\r\n",
    "bcp": f"{HEADER}\n7,Jul 19 2021  2:05:00:000PM,caféine,IV\n8,{TIME}.0000000,folic acid,\0\n\x1a",
    "bcp with offsets": CLEAN.replace(str(TIME), f"{TIME}.0000000 +00:00"),
    "SQL Developer": f'{QUOTED_HEADER.upper()}\n7,19-JUL-21 02.05.00.000000000 PM,"caféine","IV"\n'
    '8,19-JUL-2021 14.05.00,"folic acid",""\n\n2 rows selected.\n',
    "psql": " patient_id | order_time | medication_name | route\n-----+-----+-----+-----\n"
    f"  7 | {TIME}+00 | caféine    | IV\n  8 | {TIME}+00 | folic acid | \n(2 rows)\n\n",
    "mysql": "+---+---+\n| patient_id | order_time | medication_name | route |\n+---+---+\n"
    f"| 7 | {TIME} | caféine | IV |\n| 8 | {TIME} | folic acid | NULL |\n+---+---+\n2 rows in set (0.00 sec)\n",
    "mysql --batch": CLEAN.replace(",\n", ",\\N\n").replace(",", "\t"),
    "mixed line ends": CLEAN.replace("IV\n", "IV\r\n"),
    "doubled line ends": CLEAN.replace("\n", "\r\r\n"),
    "old Mac": CLEAN.replace("\n", "\r"),
    "pasted": CLEAN.replace("é", "e\u0301").replace("c a", "c\xa0a").replace("IV", "\u200bIV\t"),
    "title of two lines": f'"Orders,\nJuly",,,\n\n{CLEAN}',
    "gzip under a plain name": gzip.compress(CLEAN.encode()),
}


def orders(folder, content, columns=COLUMNS, **settings):
    return read(write_files(folder, {"medication_orders.csv": content}), "medication_orders", columns, **settings)


@pytest.mark.parametrize("content", EXPORTS.values(), ids=EXPORTS)
def test_an_export_gives_the_clean_rows(tmp_path, content):
    assert orders(tmp_path, content) == ROWS


@pytest.mark.parametrize("encoding", ["cp1252", "Windows-1252", "utf_16", "utf-16-be", "mac_roman", "cp850", "UTF8"])
def test_any_codec(tmp_path, encoding):
    assert orders(tmp_path, CLEAN.encode(encoding), encoding=encoding) == ROWS


@pytest.mark.parametrize(("first", "second"), [("\n", "\r\n"), ("\r\n", "\n"), ("\r", "\r\n"), ("\r\n", "\r")])
def test_line_ends_that_change_far_below_the_header(tmp_path, first, second):
    row = f"7,{TIME},a,IV"
    content = HEADER + first + (row + first) * 5000 + (row + second) * 5000
    assert orders(tmp_path, content, f"count(*), count(distinct ({COLUMNS}))") == [(10_000, 1)]


def test_a_file_without_a_header(tmp_path):
    assert orders(tmp_path, CLEAN.partition("\n")[2].replace(",", "\t"), header=HEADER.split(",")) == ROWS


@pytest.mark.parametrize(("quotes", "written"), [("backslash", r'"\"A\" pack"'), ("never", '"A" pack')])
def test_other_ways_of_quoting(tmp_path, quotes, written):
    assert orders(tmp_path, f"{HEADER}\n7,{TIME},{written},\n", "medication_name", quotes=quotes) == [('"A" pack',)]


def test_a_footer_is_no_patient_in_a_file_of_one_column(tmp_path):
    write_files(tmp_path, {"patients.csv": "patient_id\n----------\n7\n\n(1 row(s) affected)\n"})
    assert read(tmp_path, "patients", "patient_id") == [("7",)]


@pytest.mark.parametrize(
    ("content", "expected"),
    [
        ('"patient_id","result_time","test_code","flag"\n1,NA,"NA",NA\n1,NA,NA,"H"\n', [("NA", None), (None, "H")]),
        ("patient_id,result_time,test_code,flag\n1,NA,NA,NA\n", [("NA", None)]),
    ],
)
def test_sodium_is_not_missing(tmp_path, content, expected):
    assert read(write_files(tmp_path, {"lab_results.csv": content}), "lab_results", "test_code, flag") == expected


@pytest.mark.parametrize(
    ("written", "meant"),
    [
        *[("12.0", "12"), ("12.000", "12"), ("-12.0", "-12"), ("9007199254740993.0", "9007199254740993")],
        *[("1e+05", "100000"), ("1.2345678E7", "12345678"), ("1.010000000000000000e+02", "101")],
        *[("007", "007"), ("12.5", "12.5"), ("12E34", "12E34"), ("A1.0", "A1.0"), ("N/A", None), ("None", None)],
    ],
)
def test_ids_that_passed_through_floats(tmp_path, written, meant):
    assert orders(tmp_path, f"{HEADER}\n{written},{TIME},a,\n", "patient_id") == [(meant,)]


def test_drug_codes_are_mended_and_diagnoses_are_not(tmp_path):
    content = f"{HEADER},ndc,rxcui,medication_code,is_prn\n7,{TIME},a,,409120301.0,2180.0,55012.0,1.0\n"
    assert orders(tmp_path, content, "ndc, rxcui, medication_code, is_prn") == [("00409120301", "2180", "55012", True)]
    rows = "".join(f"7,problem,9.0,{code}\n" for code in ("780.60", "428.0", "038"))
    write_files(tmp_path, {"diagnoses.csv": "patient_id,diagnosis_type,icd_version,icd_code\n" + rows})
    assert read(tmp_path, "diagnoses", "icd_version, icd_code") == [(9, "780.60"), (9, "428.0"), (9, "038")]
    write_files(tmp_path, {"person.csv": "person_id,gender_concept_id,year_of_birth\n7,8507.0,1950.0\n"})
    assert read(tmp_path, "person", "gender_concept_id, year_of_birth", source="omop") == [("8507", "1950")]


@pytest.mark.parametrize(
    "placeholder",
    [
        *("9999-12-31", "9999-12-31 23:59:59.997", "12/31/9999", "31-DEC-4712", "2099-12-31", "2079-06-06", "infinity"),
        *("1900-01-01", "1899-12-30", "1753-01-01", "0001-01-01", "1840-12-31", "0000-00-00 00:00:00", ".a", "NaT"),
    ],
)
def test_a_placeholder_date_is_missing(tmp_path, placeholder):
    write_files(tmp_path, {"patients.csv": f"patient_id,birth_date,death_time\n7,{placeholder},{placeholder}\n"})
    assert read(tmp_path, "patients", "birth_date, death_time") == [(None, None)]


def test_real_dates_near_the_placeholders_stay(tmp_path):
    content = "patient_id,birth_date,death_time\n7,1970-01-01,1970-01-01\n8,1898-05-06,2180-03-04\n"
    assert read(write_files(tmp_path, {"patients.csv": content}), "patients", "birth_date, death_time") == [
        (date(1970, 1, 1), None),
        (date(1898, 5, 6), datetime(2180, 3, 4)),
    ]


@pytest.mark.parametrize(
    ("values", "meant"),
    [
        (
            ["1,234.5", "<0.01", "\u22645", "\u22122.5", "(2.5)", "2.5-", "\uff14.5"],
            [1234.5, 0.01, 5, -2.5, -2.5, -2.5, 4.5],
        ),
        (["4,5", "1.234,5", "1.234", "1\xa0234,5"], [4.5, 1234.5, 1234, 1234.5]),
        (["haemolysed", "inf", ".", " 3 ", "1e-3"], [None, None, None, 3, 0.001]),
    ],
)
def test_numbers(tmp_path, values, meant):
    rows = "".join(f"7;{TIME};K;{value}\n" for value in values)
    write_files(tmp_path, {"lab_results.csv": "patient_id;result_time;test_code;value\n" + rows})
    assert [value for (value,) in read(tmp_path, "lab_results", "value")] == meant


def test_a_workbook(tmp_path):
    workbook = openpyxl.Workbook()
    workbook.active.append(["Notes on this export"])
    sheet = workbook.create_sheet("Orders")
    for row in [["July"], [], HEADER.split(","), [7, TIME, "caféine", "IV"], [8.0, str(TIME), "folic acid", "#N/A"]]:
        sheet.append(row)
    workbook.save(tmp_path / "Medication Orders.xlsx")
    assert read(tmp_path, "medication_orders", COLUMNS) == ROWS


def test_stored_numbers_do_not_follow_the_decimal_mark(tmp_path):
    rows = (
        f"select 7.0::double as patient_id, timestamp '{TIME}' as result_time, 'K' as test_code, 4.125::float as value"
    )
    duckdb.sql(rows).write_parquet(str(tmp_path / "lab_results.parquet"))
    assert read(tmp_path, "lab_results", "patient_id, value", decimal_mark="comma") == [("7", 4.125)]


@pytest.mark.parametrize(
    ("patient", "time", "code", "expected"),
    [
        ("7", TIME, "é", ("7", TIME, "é")),
        ("7.0", TIME, "é", ("7", TIME, "é")),
        ("7", TIME, "e\u0301", ("7", TIME, "é")),
        ("7", TIME, "a\xa0b", ("7", TIME, "a b")),
        ("7", "9999-12-31", "NA", ("7", None, "NA")),
    ],
)
def test_parquet_that_is_read_in_place(tmp_path, patient, time, code, expected):
    rows = f"select '{patient}' as patient_id, timestamp '{time}' as item_time, 'lab' as category, '{code}' as code"
    duckdb.sql(rows).write_parquet(str(tmp_path / "timeline.parquet"))
    assert read(tmp_path, "timeline", "patient_id, item_time, code", source="timeline") == [expected]
    copies = "(select count(*) from duckdb_tables())"
    assert read(tmp_path, "timeline", copies, source="timeline") == [(0,)]


@pytest.mark.parametrize(
    ("category", "code", "empty"),
    [
        ("Lab Result", "038", "null"),
        ("lab_result", " 038", "null"),
        ("lab_result", "038\xa0", "null"),
        ("lab_result", "038", "''"),
    ],
)
def test_one_untidy_value_among_clean_parquet_rows_is_converted(tmp_path, category, code, empty):
    duckdb.sql(
        f"""select *, timestamp '{TIME}' as item_time
        from (values ('A', '{category}', '{code}'), ('B', 'lab', '1'), ('C', null, '1'), ('D', 'lab', {empty}))
        as rows (patient_id, category, code)"""
    ).write_parquet(str(tmp_path / "timeline.parquet"))
    found = read(tmp_path, "timeline", "patient_id, category, code", source="timeline")
    assert found == [("A", "lab_result", "038"), ("B", "lab", "1"), ("C", None, "1"), ("D", "lab", None)]
