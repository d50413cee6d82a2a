"""A source's patients, repeated under new ids."""

import gzip
import shutil
import tempfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import duckdb

from ordermine.core.database import Connection
from ordermine.reading.folders import Folder
from ordermine.reading.guessing import declared_tables

IDS = {
    *("subject_id", "hadm_id", "poe_id", "pharmacy_id", "uniquepid", "patientunitstayid", "patienthealthsystemstayid"),
    *("person_id", "visit_occurrence_id", "patient_id", "encounter_id"),
}
DRUG_NAMES = {"drug", "formulary_drug_cd", "drugname"}
READ = """read_csv($file, all_varchar = true, header = true, delim = ',', quote = '"', escape = '"')"""
NUMBER, WORD = "<copy>", "<word>"


def connect() -> Connection:
    return duckdb.connect().execute("set enable_progress_bar = false; set preserve_insertion_order = false")


def write_copies(source: str, demo: Path, folder: Path, copies: range, part: str, own_names: bool = False) -> None:
    """Write or extend the file `part` of each table that the source reads. A dictionary is written only once."""
    for table in declared_tables(source):
        for place, file in enumerate(Folder(demo).files_of(table)):
            (home := folder / table.name).mkdir(parents=True, exist_ok=True)
            if file.suffix == ".parquet":
                _write_parquet(file, home / f"{part}-{place}.parquet", copies)
            else:
                _append_csv(file, home / f"{part}.csv.gz", copies, own_names)


def _write_parquet(file: Path, target: Path, copies: range) -> None:
    """As MEDS has them."""
    with connect() as connection:
        demo = connection.read_parquet(str(file))
        if "subject_id" in demo.columns:
            changed = "demo.* replace (((1000 + copy) || subject_id)::bigint as subject_id)"
            rows = f"select {changed} from range({copies.start}, {copies.stop}) as copies (copy), demo"
            demo.create_view("demo")
            connection.sql(rows).write_parquet(str(target))
        else:
            shutil.copyfile(file, target)


def _append_csv(file: Path, target: Path, copies: range, own_names: bool) -> None:
    """Gzip files, end to end, are one."""
    with connect() as connection, tempfile.TemporaryDirectory() as scratch:
        connection.execute(f"create table demo as from {READ}", {"file": str(file)})
        columns = connection.table("demo").columns
        changes = {name: f"'{NUMBER}' || {name}" for name in IDS.intersection(columns)}
        if changes and own_names:
            changes |= {name: f"{name} || ' {WORD}'" for name in DRUG_NAMES.intersection(columns)}
        selected = ", ".join(f'{changes.get(name, f'"{name}"')} as "{name}"' for name in columns)
        connection.sql(f"select {selected} from demo").write_csv(f"{scratch}/pattern.csv")
        header, _, rows = Path(scratch, "pattern.csv").read_text("utf-8").partition("\n")

    def packed(copy: int) -> bytes:
        word = str(1000 + copy).translate(str.maketrans("0123456789", "bcdfghjklm"))
        return gzip.compress(rows.replace(NUMBER, str(1000 + copy)).replace(WORD, word).encode(), 2)

    if changes or copies.start == 0:
        with target.open("ab") as whole, ThreadPoolExecutor(2) as pool:
            if not whole.tell():
                whole.write(gzip.compress(f"{header}\n".encode()))
            whole.writelines(pool.map(packed, copies if changes else [0]))
