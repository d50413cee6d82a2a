"""The plain self-join that speed is stated against: patients for each four-week interval and pair of items."""

import time
from pathlib import Path

import duckdb

PREPARE = """
    create table events as
    with kept as (
        select category, code, (row_number() over ())::smallint as item
        from timeline
        group by category, code
        having count(*) >= (select greatest(5, ceil(count(*) / 216000)) from timeline)
    ),
    patients as (select patient_id, (row_number() over ())::int as patient from timeline group by patient_id)
    select
        date_diff('minute', timestamp '1970-01-05', item_time)::int as minute,
        (minute // 40320)::smallint as period,
        patient::bigint * 1024 + period as unit,
        item,
        category in ('medication', 'lab', 'imaging') as is_order
    from timeline join kept using (category, code) join patients using (patient_id)
    order by unit, minute
"""

COUNT = """
    create table counts as
    select earlier.period, earlier.item as query_item, later.item as order_item, count(distinct earlier.unit) as n_ab
    from events as earlier
    join events as later on earlier.unit = later.unit and later.minute between earlier.minute and earlier.minute + 1440
    where later.is_order
    group by all
"""


def time_plain_self_join(workload: Path, scratch: Path) -> float:
    """Seconds to count. Loading, the cut-off and encoding are not timed."""
    database = scratch / "baseline.duckdb"
    with duckdb.connect(database) as connection:
        connection.execute("set enable_progress_bar = false; set preserve_insertion_order = false")
        connection.read_parquet(str(workload / "timeline" / "*.parquet")).create_view("timeline")
        connection.execute(PREPARE)
        started = time.perf_counter()
        connection.execute(COUNT)
        seconds = time.perf_counter() - started
    database.unlink()
    return seconds
