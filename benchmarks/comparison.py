"""Time `match` on tables of growing size, and `compare` at the 2018 paper's size. Run it alone on the machine."""

import math
import tempfile
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

import duckdb
import numpy as np
import typer
from scipy.special import expit

from timing import measure

NUMBERS, FLAGS = 8, 15
COVARIATES = [f"x{at}" for at in range(NUMBERS + FLAGS)] + ["sex", "ethnicity"]


def write_cohort(path: Path, patients: int) -> None:
    """25 confounders: numbers with 3% missing in three of them, flags, and two categories."""
    rng = np.random.default_rng(1)
    values = np.vstack([rng.normal(size=(NUMBERS, patients)).round(3), rng.random((FLAGS + 1, patients)) < 0.15])
    ethnicity = rng.integers(5, size=patients)
    log_odds = -1.2 + rng.uniform(0.05, 0.3, len(values)) @ values + 0.3 * (ethnicity == 0)
    values[:3][rng.random((3, patients)) < 0.03] = np.nan
    columns = dict(zip(COVARIATES, [*values, ethnicity], strict=True))
    with duckdb.connect() as connection:
        treated = rng.random(patients) < expit(log_odds)
        connection.register("cohort", columns | {"id": rng.permutation(patients), "treated": treated})
        connection.sql(
            "select * replace ('P' || id as id, if(sex = 1, 'F', 'M') as sex, 'group ' || ethnicity as ethnicity) "
            "from cohort"
        ).write_csv(str(path))


def main(largest: int = 1_000_000, patients: int = 20_000) -> None:
    print("| What | Seconds | Microseconds per n log2 n | Peak GB |\n|---|---|---|---|")
    with tempfile.TemporaryDirectory() as name:
        scratch = Path(name)
        table, workspace = scratch / "cohort.csv", ("--workspace", scratch / "workspace")
        columns = ("--id", "id", "--treatment", "treated", "--covariates", ",".join(COVARIATES))
        for size in (largest // 8, largest // 4, largest // 2, largest):
            # In another process, or each command would inherit this one's peak memory.
            with ProcessPoolExecutor(1) as pool:
                pool.submit(write_cohort, table, size).result()
            seconds, peak = measure("match", "--table", table, *columns, "--format", "csv")
            rate = seconds * 1e6 / (size * math.log2(size))
            print(f"| `match`, {size:,} patients | {seconds:.1f} | {rate:.2f} | {peak:.1f} |", flush=True)

        measure("simulate", scratch / "hospital", "--patients", str(patients))
        measure("build", "--source", "extract", "--input", scratch / "hospital", *workspace)
        cohorts = ("--treated", "attending-only", "--control", "teaching")
        seconds, peak = measure("compare", *cohorts, "--guidelines", "example", *workspace)
        print(f"| `compare`, {patients:,} patients, six diagnoses | {seconds:.1f} | | {peak:.1f} |")


if __name__ == "__main__":
    typer.run(main)
