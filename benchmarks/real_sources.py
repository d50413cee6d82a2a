"""Time builds of the MIMIC-IV and eICU demos, with their patients repeated under new ids. Run it alone on the machine.

Neither source has a real calendar, so one more copy of the patients stands for one more day. At the default sizes that
is a hundredth of the rows, which is more than a day of either.
"""

import shutil
import tempfile
import time
from pathlib import Path
from typing import Annotated

import duckdb
import typer

from ordermine.core.database import Connection
from ordermine.reading.folders import Folder
from ordermine.reading.guessing import declared_tables
from timing import HEADER, apart, measure, print_row

Mimic = Annotated[Path | None, typer.Option(help="The folder of the MIMIC-IV demo.")]
Eicu = Annotated[Path | None, typer.Option(help="The folder of the eICU demo.")]
Copies = Annotated[
    int | None, typer.Option(min=1, help="Copies of each demo. By default 100 of MIMIC-IV, and 115 of eICU.")
]

IDS = {"subject_id", "hadm_id", "poe_id", "pharmacy_id", "uniquepid", "patientunitstayid", "patienthealthsystemstayid"}
DRUG_NAMES = {"drug", "formulary_drug_cd", "drugname"}
READ = """read_csv($file, all_varchar = true, header = true, delim = ',', quote = '"', escape = '"')"""


def connect() -> Connection:
    return duckdb.connect().execute("set enable_progress_bar = false; set preserve_insertion_order = false")


def write_copies(source: str, demo: Path, folder: Path, copies: range, part: str, own_names: bool = False) -> None:
    """Write or extend the file `part` of each table that the source reads. A dictionary is written only once."""
    for table in declared_tables(source):
        for file in Folder(demo).files_of(table):
            with connect() as connection:
                connection.execute(f"create table demo as from {READ}", {"file": str(file)})
                columns = connection.table("demo").columns
                changes = [f"(1000 + copy) || {name} as {name}" for name in columns if name in IDS]
                if changes and own_names:
                    word = "translate((1000 + copy)::text, '0123456789', 'bcdfghjklm')"
                    changes += [f"{name} || ' ' || {word} as {name}" for name in columns if name in DRUG_NAMES]
                if changes:
                    numbers = f"range({copies.start}, {copies.stop}) as copies (copy)"
                    rows = f"select demo.* replace ({', '.join(changes)}) from {numbers}, demo"
                    append_csv(connection, rows, folder / table.name / f"{part}.csv.gz")
                elif copies.start == 0:
                    append_csv(connection, "from demo", folder / table.name / f"{part}.csv.gz")


def append_csv(connection: Connection, rows: str, file: Path) -> None:
    """Two gzip files, end to end, are one."""
    file.parent.mkdir(parents=True, exist_ok=True)
    addition = file.with_name("addition")
    connection.sql(rows).write_csv(str(addition), header=not file.exists(), compression="gzip")
    with addition.open("rb") as added, file.open("ab") as whole:
        shutil.copyfileobj(added, whole)
    addition.unlink()


def time_plain_read(folder: Path) -> float:
    """One `read_csv` of every column of each file."""
    started = time.perf_counter()
    with connect() as connection:
        for file in sorted(folder.rglob("*.csv.gz")):
            connection.execute(f"select count(columns(*)) from {READ}", {"file": str(file)}).fetchall()
    return time.perf_counter() - started


def time_source(title: str, source: str, demo: Path, copies: int) -> None:
    with tempfile.TemporaryDirectory() as name:
        export, workspace = Path(name) / "export", Path(name) / "workspace"

        def build() -> tuple[float, float]:
            return measure("build", "--source", source, "--input", export, "--workspace", workspace)

        apart(write_copies, source, demo, export, range(copies), "history")
        read = print_row(f"A plain read of {title}, {copies} copies", apart(time_plain_read, export)), "the read"
        full = print_row("Its `build`", *build(), against=read), "its `build`"
        print_row("The same input again", *build(), against=full)
        apart(write_copies, source, demo, export, range(copies, copies + 1), "news")
        print_row("One more copy, as new files beside the old", *build(), against=full)
        apart(write_copies, source, demo, export, range(copies + 1, copies + 2), "history")
        print_row("One more copy, inside a whole new export", *build(), against=full)
        shutil.rmtree(export)
        shutil.rmtree(workspace)
        apart(write_copies, source, demo, export, range(copies), "history", True)
        print_row("A first `build` where each copy has its own drug names", *build(), against=full)


def time_real_sources(mimic: Path | None, eicu: Path | None, copies: int | None) -> None:
    if mimic:
        time_source("MIMIC-IV", "mimic-iv", mimic, copies or 100)
    if eicu:
        time_source("eICU", "eicu", eicu, copies or 115)


def main(mimic: Mimic = None, eicu: Eicu = None, copies: Copies = None) -> None:
    if not (mimic or eicu):
        raise typer.BadParameter("Give --mimic, --eicu or both.")
    print(HEADER)
    time_real_sources(mimic, eicu, copies)


if __name__ == "__main__":
    typer.run(main)
