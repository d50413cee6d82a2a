"""Files as people save them give the clean file's result."""

import gzip

import duckdb
import pytest

import ordermine
from support import instances_of, sql, write_csv

pytestmark = pytest.mark.slow
TIME = "2011-03-14 14:05:00"
SPELLINGS = [
    TIME, "2011-03-14T14:05", "2011-03-14T16:05:00+02:00", "2011-03-14 09:05:00 -0500", "2011-03-14T14:05:00.000Z",
    "2011/03/14 14:05", "2011-03-14 2:05:00 PM", "3/14/2011 2:05:00 PM", "03/14/11 14:05", "3-14-2011 2:05 pm",
    "14-Mar-2011 14:05", "14MAR2011:14:05:00", "March 14, 2011 2:05 PM", "20110314140500", f" {TIME} ",
]  # fmt: skip
HEADER = "patient_id,item_time,category,code"
VARIANTS = {
    "clean.csv": f"{HEADER}\nclean,{TIME},lab,038\n",
    "excel.csv": f'\ufeff"Patient ID";"ITEM_TIME";Category;Code\r\nexcel;{TIME};LAB;"038"\r\n;;;\r\n',
    "title.csv": f'For "2011\n\ncode\tnote\tcategory\titem_time\tpatient_id\n\n038\t"a\nb"\tlab\t{TIME}\ttitle\n  \n',
    "2011/pipes.txt": f"patient_id|item_time|category|code\npipes|{TIME}|lab| 038 ",
}


@pytest.fixture(scope="module")
def workspace(tmp_path_factory):
    workspace = tmp_path_factory.mktemp("files") / "it's {{ a }} [folder]"
    folder = workspace / "in" / "Timeline"
    (folder / "2011").mkdir(parents=True)
    for name, text in VARIANTS.items():
        (folder / name).write_bytes(text.encode())
    (folder / "_SUCCESS").touch()
    (folder / "zipped.csv.gz").write_bytes(gzip.compress(f"{HEADER}\nzipped,{TIME},lab,038\n".encode()))
    write_csv(folder / "times.csv", HEADER, [(f"time {n}", time, "lab", "038") for n, time in enumerate(SPELLINGS)])
    codes = ["486"] * 25_000 + ["786.5", "786.50", "038", "o'; drop {{ x }} \\"]
    write_csv(folder / "codes.csv", HEADER, [("codes", TIME, "problem", code) for code in codes])
    write_csv(
        folder / "dates.csv",
        f"{HEADER},encounter_id",
        [
            ("first instance", "2011-03-14", "admission_diagnosis", "486", "1"),
            ("first instance", "2011-03-14 22:00", "team", "x", "1"),
            ("declared", "2011-03-14", "admission_diagnosis", "486", "1"),
            ("declared", "2011-03-15 03:00", "team", "x", "1"),
            ("by gap", "2011-03-15", "demographic", "f", ""),
            ("by gap", "2011-03-14 22:00", "team", "x", ""),
            ("by gap", "2011-03-01 22:00", "team", "x", ""),
            ("midnight", "2011-03-14 00:00", "admission_diagnosis", "486", ""),
            ("midnight", "2011-03-14 22:00", "team", "x", ""),
        ],
    )
    write_csv(
        folder.parent / "encounters.csv", "patient_id,encounter_id,arrival_time", [("declared", 1, "2011-03-14 22:00")]
    )
    duckdb.sql(
        "select 7.0::double as patient_id, timestamptz '2011-03-14 15:05:00+01' as item_time,"
        " 'lab' as category, '038' as code"
    ).write_parquet(str(folder / "typed.parquet"))
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("TZ", "Pacific/Auckland")
        config = {"min_item_instances": 1, "time_zone": "UTC"}
        ordermine.build("timeline", folder.parent, workspace=workspace, config=config)
    return workspace


def test_every_variant_gives_the_same_instance(workspace):
    patients = ["clean", "excel", "title", "pipes", "zipped", "7", *(f"time {n}" for n in range(len(SPELLINGS)))]
    assert {row for row in instances_of(workspace) if row[2].startswith("lab")} == {
        (p, TIME, "lab:038") for p in patients
    }
    assert not sql(workspace, "from set_aside_rows")


def test_codes_stay_text(workspace):
    codes = {row["code"] for row in sql(workspace, "from items where category = 'problem'")}
    assert codes == {"486", "786.5", "786.50", "038", "o'; drop {{ x }} \\"}


def test_a_date_alone_takes_the_arrival_time(workspace):
    found = {who: time for who, time, item in instances_of(workspace) if item.startswith(("admission", "demographic"))}
    assert found == dict.fromkeys(["first instance", "declared", "by gap"], "2011-03-14 22:00:00") | {
        "midnight": "2011-03-14 00:00:00"
    }


def test_a_european_export(tmp_path):
    folder = tmp_path / "in"
    folder.mkdir()
    for name, text in {
        "PATIENTS.CSV": "PATIENT_ID;BIRTH_DATE\nA;25.12.1950",
        "encounters.csv": "patient_id;encounter_id;arrival_time\nA;1;14.03.2011 14:05\nA;2;01.02.2011 14:05",
        "other_orders.csv": "patient_id;order_time;category;order_code;order_name\nA;14.03.2011 14:05;lab;1;Hämoglobin",
        "lab_results.csv": "patient_id;result_time;test_code;value\nA;14.03.2011;K;4,5\nA;15.03.2011;K;1.234,5"
        "\nA;16.03.2011;K;1\xa0234 567,5",
    }.items():
        (folder / name).write_text(text, encoding="latin-1")
    ordermine.build("extract", folder, workspace=tmp_path, config={"min_item_instances": 1, "encoding": "latin-1"})
    assert ("A", "2011-02-01 14:05:00", "demographic:age/60-69") in instances_of(tmp_path)
    assert ordermine.search("hämo", workspace=tmp_path)[0]["item"] == "lab:1"
    assert sql(tmp_path, "select value from main_input.ordermine__input_lab_results order by 1") == [
        {"value": 4.5},
        {"value": 1234.5},
        {"value": 1234567.5},
    ]


def test_parquet_that_is_read_in_place_is_converted_too(tmp_path):
    (tmp_path / "in").mkdir()
    duckdb.sql(
        f"""from (values ('A', timestamp '{TIME}', 'Lab Result', ' 038'), ('B', timestamp '{TIME}', 'lab', '1'),
        ('C', timestamp '{TIME}', null, '1'), ('D', timestamp '{TIME}', 'lab', '')
        ) as rows (patient_id, item_time, category, code)"""
    ).write_parquet(str(tmp_path / "in" / "timeline.parquet"))
    summary = ordermine.build("timeline", tmp_path / "in", workspace=tmp_path)
    assert instances_of(tmp_path) == {("A", TIME, "lab_result:038"), ("B", TIME, "lab:1")}
    assert [row["reason"] for row in summary.set_aside] == ["no category", "no code"]
