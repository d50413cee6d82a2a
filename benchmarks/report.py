"""Time a large report in Chromium: python benchmarks/report.py DEMO_WORKSPACE

The demo's diagnoses and order sets are repeated under new names, up to 500 and 300.
"""

import shutil
import sys
import time
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

import duckdb
from playwright.sync_api import sync_playwright

from ordermine.core.workspace import Workspace
from ordermine.outputs.releases import Release, current_release
from ordermine.outputs.reporting.page import render_report

SUBJECTS = (
    "subject_item",
    "subject_description",
    ("learned_order_sets", "undecayed_order_sets", "order_trends", "subjects"),
)
SETS = ("order_set_id", "order_set_name", ("order_set_usage", "order_set_review", "order_set_details"))
FLAGS = ["--disable-gpu", "--disable-background-networking", "--disable-component-update", "--disable-sync"]
# Milliseconds from a key to the next frame.
TYPE = """async ([id, text]) => {
    const start = performance.now(), box = document.getElementById(id);
    box.value = text;
    box.dispatchEvent(new Event("input"));
    await new Promise((done) => requestAnimationFrame(() => setTimeout(done)));
    return performance.now() - start;
}"""


def repeat(release: duckdb.DuckDBPyConnection, kind: tuple[str, str, tuple[str, ...]], where: str, size: int) -> None:
    key, name, tables = kind
    release.execute(f"""
        create or replace temporary table copies as
        select distinct {key}, copy from {tables[0]}, range({size}) as numbers (copy) where {where}
        order by copy, {key} limit {size}
    """)
    for table in tables:
        has_name = name in release.table(table).columns
        renamed = f", concat({name}, ' ', copy) as {name}" * has_name
        release.execute(f"""
            create or replace table {table} as
            select own.* replace (concat(own.{key}, '-', copy) as {key}{renamed})
            from {table} as own join copies using ({key})
        """)


def main() -> None:
    home = Workspace(sys.argv[1])
    with TemporaryDirectory() as folder:
        file, page_file = Path(folder) / "release.duckdb", Path(folder) / "report.html"
        shutil.copyfile(current_release(home).file, file)
        with duckdb.connect(file) as release:
            # Admission diagnoses have trends, and so make the largest pages.
            repeat(release, SUBJECTS, "subject_category = 'admission_diagnosis' and not repeats_a_child", 500)
            repeat(release, SETS, "true", 300)
        start = time.perf_counter()
        page_file.write_text(render_report(home, Release(file, "", [])), "utf-8")
        print(f"Written in {time.perf_counter() - start:.1f} s, {page_file.stat().st_size / 1e6:.0f} MB")
        with (
            sync_playwright() as driver,
            driver.chromium.launch(executable_path=shutil.which("chromium"), args=FLAGS) as browser,
        ):
            openings = []
            for _ in range(5):
                page = browser.new_page(offline=True)
                start = time.perf_counter()
                page.goto(f"{page_file.as_uri()}#diagnoses")
                page.locator(".subject").wait_for()
                openings.append(time.perf_counter() - start)
            print(f"{page.locator('.entries a').count()} entries open in {median(openings):.2f} s, the median of five")
            for view, box in (("diagnoses", "search"), ("review", "set-search")):
                page.goto(f"{page_file.as_uri()}#{view}")
                typed = [text[:end] for text in ("heart failure", "vancomycin", "486") for end in range(len(text) + 1)]
                delays = [page.evaluate(TYPE, [box, text]) for text in typed]
                print(f"A key in {view}: median {median(delays):.0f} ms, slowest {max(delays):.0f} ms")


if __name__ == "__main__":
    main()
