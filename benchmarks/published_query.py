"""Time 30-item SQL queries on a published file."""

import random
import time
from pathlib import Path

import duckdb

ITEMS = 30
QUERIES = 50


def time_queries(path: Path) -> list[float]:
    with duckdb.connect(path, read_only=True) as published:
        known = published.execute("select item, weighted_patients from query_items where model_position = 1").fetchall()
        chance = random.Random(1)
        seconds = []
        for _ in range(QUERIES):
            # Drawn by frequency, as a patient's items are. Common items have the most pairs.
            drawn = sorted(known, key=lambda row: chance.expovariate(row[1]))[:ITEMS]
            start = time.perf_counter()
            published.execute("from recommend(?) limit 10", [[item for item, _ in drawn]]).fetchall()
            seconds.append(time.perf_counter() - start)
    return seconds
