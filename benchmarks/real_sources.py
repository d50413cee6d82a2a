"""Time builds of each kind of source, with its patients repeated under new ids. Run it alone on the machine.

The public demos have no real calendar, so one more copy of the patients stands for one more day. At the default sizes
that is a hundredth of the rows, which is more than a day of either.
"""

import shutil
import tempfile
import time
from pathlib import Path
from typing import Annotated

import typer

from copies import READ, connect, write_copies
from timing import HEADER, apart, measure, print_row

Demos = Annotated[
    Path | None, typer.Option(help="A folder with the public demos, in the folders mimic-iv, eicu, omop and meds.")
]
FullSize = Annotated[bool, typer.Option(help="Also build MIMIC-IV at its full size, on 25 GB of disk.")]
COPIES = {"mimic-iv": 100, "eicu": 115, "omop": 100, "meds": 15, "extract": 8}
NIGHTLY = ("mimic-iv", "eicu")
FULL_MIMIC_COPIES = 1400


def time_plain_read(folder: Path) -> float:
    """One read of every column of each file. Parquet knows its counts without one, so its values are hashed."""
    started = time.perf_counter()
    with connect() as connection:
        for file in sorted(folder.rglob("*.*")):
            sql = "select max(hash(columns(*))) from read_parquet($file)"
            sql = sql if file.suffix == ".parquet" else f"select count(columns(*)) from {READ}"
            connection.execute(sql, {"file": str(file)}).fetchall()
    return time.perf_counter() - started


def time_source(source: str, demo: Path, full_size: bool) -> None:
    copies = COPIES[source]
    with tempfile.TemporaryDirectory() as name:
        export, workspace = Path(name) / "export", Path(name) / "workspace"

        def build() -> tuple[float, float]:
            return measure("build", "--source", source, "--input", export, "--workspace", workspace)

        def start_again(copies: int, own_names: bool = False) -> None:
            for folder in (export, workspace):
                shutil.rmtree(folder, ignore_errors=True)
            apart(write_copies, source, demo, export, range(copies), "history", own_names)

        start_again(copies)
        read = print_row(f"A plain read of {source}, {copies} copies", apart(time_plain_read, export)), "the read"
        full = print_row("Its `build`", *build(), against=read, goal=4), "its `build`"
        if source in NIGHTLY:
            print_row("The same input again", *build(), against=full, goal=0.1)
            apart(write_copies, source, demo, export, range(copies, copies + 1), "news")
            print_row("One more copy, as new files beside the old", *build(), against=full, goal=0.2)
            apart(write_copies, source, demo, export, range(copies + 1, copies + 2), "history")
            print_row("One more copy, inside a whole new export", *build(), against=full, goal=0.6)
        if source == "eicu":
            start_again(copies, own_names=True)
            print_row("A first `build` where each copy has its own drug names", *build(), against=full)
        if full_size and source == "mimic-iv":
            start_again(FULL_MIMIC_COPIES)
            print_row(f"`build` of {FULL_MIMIC_COPIES:,} copies", *build(), against=full, goal=17)


def time_sources(demos: Path | None, full_size: bool, sources: list[str]) -> None:
    """An extract has no public demo, so it is the simulator's."""
    for source in sources:
        if source == "extract":
            with tempfile.TemporaryDirectory() as name:
                measure("simulate", hospital := Path(name) / "hospital")
                time_source(source, hospital, full_size)
        elif demos and (demos / source).exists():
            time_source(source, demos / source, full_size)


def main(
    demos: Demos = None,
    full_size: FullSize = False,
    source: Annotated[list[str] | None, typer.Option(help=f"Time only these, of {', '.join(COPIES)}.")] = None,
) -> None:
    print(HEADER)
    time_sources(demos, full_size, source or list(COPIES))


if __name__ == "__main__":
    typer.run(main)
