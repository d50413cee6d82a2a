"""Time a 30-item SQL query on a published file. It needs only duckdb, so any client version can run it.

Usage: python benchmarks/published_query.py WORKSPACE/published/ordermine.duckdb
"""

import random
import statistics
import sys
import time

import duckdb

ITEMS = 30
QUERIES = 50


def main(path: str) -> None:
    with duckdb.connect(path, read_only=True) as published:
        known = published.execute("select item, weighted_patients from query_items where model_position = 1").fetchall()
        chance = random.Random(1)
        milliseconds = []
        for _ in range(QUERIES):
            # Drawn by frequency, as a patient's items are. Common items have the most pairs.
            drawn = sorted(known, key=lambda row: chance.expovariate(row[1]))[:ITEMS]
            start = time.perf_counter()
            published.execute("from recommend(?) limit 10", [[item for item, _ in drawn]]).fetchall()
            milliseconds.append((time.perf_counter() - start) * 1000)
    print(
        f"DuckDB {duckdb.__version__}, {QUERIES} queries of {ITEMS} items: first {milliseconds[0]:.0f} ms, "
        f"median {statistics.median(milliseconds):.0f} ms, slowest {max(milliseconds):.0f} ms"
    )


if __name__ == "__main__":
    main(sys.argv[1])
