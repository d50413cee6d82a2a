"""Write a `timeline` source with the 2017 paper's shape. It is a load for timing, with no clinical meaning."""

from pathlib import Path

import duckdb
import numpy as np
from numpy.typing import NDArray

PAPER_PATIENTS = 74_000
PATIENTS_PER_FILE = 7_400
ITEMS = 45_000
CONDITIONS = 60
DAY = 1440
SPAN = 5 * 365 * DAY
Integers = NDArray[np.int64]


def quiet_connection() -> duckdb.DuckDBPyConnection:
    return duckdb.connect().execute("set enable_progress_bar = false")


def write_workload(folder: Path, patients: int = PAPER_PATIENTS, seed: int = 1) -> None:
    rng = np.random.default_rng(seed)
    popularity = (np.arange(ITEMS) + 25.0) ** -1.75 * rng.lognormal(0, 1.2, (CONDITIONS, ITEMS))
    cumulative = np.cumsum(popularity / popularity.sum(axis=1, keepdims=True), axis=1)
    (folder / "timeline").mkdir(parents=True)
    with quiet_connection() as connection:
        for part, first in enumerate(range(0, patients, PATIENTS_PER_FILE)):
            count = min(PATIENTS_PER_FILE, patients - first)
            stay_patient, stay, minute = _draw_times(rng, count)
            condition = rng.integers(0, CONDITIONS, count)[stay_patient[stay]]
            item = _draw_items(rng, stay, condition, cumulative)
            connection.register("drawn", {"patient": stay_patient[stay], "stay": stay, "minute": minute, "item": item})
            # 44% of items are orders, as in the paper.
            connection.sql(f"""
                select distinct
                    'P' || (patient + {first}) as patient_id,
                    'E{part}-' || stay as encounter_id,
                    timestamp '2009-01-01' + to_minutes(minute) as item_time,
                    ['medication', 'lab', 'imaging', 'lab_result', 'problem'][
                        1 + len(list_filter([26, 37, 44, 80], lambda edge: item * 37 % 100 >= edge))
                    ] as category,
                    'C' || item as code
                from drawn
                where minute < {SPAN}
                order by item_time, patient_id, code
            """).write_parquet(str(folder / "timeline" / f"part-{part:04}.parquet"), compression="zstd")


def _draw_times(rng: np.random.Generator, patients: int) -> tuple[Integers, Integers, Integers]:
    """Each stay's patient, then each instance's stay and minute."""
    stays = rng.geometric(0.62, patients)
    stay_patient = np.repeat(np.arange(patients), stays)
    waited = np.cumsum(rng.exponential(120 * DAY, len(stay_patient)) + 20 * DAY)
    since_first = waited - np.repeat(waited[np.cumsum(stays) - stays], stays)
    arrival = (rng.uniform(0, SPAN, patients)[stay_patient] + since_first) % SPAN
    days = np.clip(rng.lognormal(np.log(3.6), 0.85, len(stay_patient)), 0.3, 150)

    # Instances come in bursts that share a minute: about eight on arrival, then ten a day.
    expected_bursts = 8 + days * 10
    burst_stay = np.repeat(np.arange(len(stay_patient)), rng.poisson(expected_bursts))
    bursts = len(burst_stay)
    on_arrival = rng.random(bursts) < (8 / expected_bursts)[burst_stay]
    delay = np.where(on_arrival, rng.exponential(240, bursts), rng.random(bursts) * days[burst_stay] * DAY)
    sizes = rng.geometric(1 / 9.9, bursts)
    return stay_patient, np.repeat(burst_stay, sizes), np.repeat(arrival[burst_stay] + delay, sizes).astype(np.int64)


def _draw_items(
    rng: np.random.Generator, stay: Integers, condition: Integers, cumulative: NDArray[np.float64]
) -> Integers:
    item = np.empty(len(stay), np.int64)
    for number, shares in enumerate(cumulative):
        chosen = condition == number
        item[chosen] = np.searchsorted(shares, rng.random(chosen.sum())).clip(max=ITEMS - 1)

    # Most instances repeat one of the stay's first 70, as daily labs do.
    lengths = np.bincount(stay)
    routine = (rng.random(len(stay)) ** 2 * np.minimum(lengths[stay], 70)).astype(np.int64)
    repeated = item[(np.cumsum(lengths) - lengths)[stay] + routine]
    return np.where(rng.random(len(stay)) < 0.72, repeated, item)


def write_all_but_the_last_day(workload: Path, folder: Path) -> None:
    """The export of the night before. No new decay interval begins in the day that it lacks."""
    (folder / "timeline").mkdir(parents=True)
    with quiet_connection() as connection:
        for file in sorted((workload / "timeline").iterdir()):
            earlier = connection.read_parquet(str(file)).filter(
                f"item_time < timestamp '2009-01-01' + to_minutes({SPAN - DAY})"
            )
            earlier.write_parquet(str(folder / "timeline" / file.name), compression="zstd")
