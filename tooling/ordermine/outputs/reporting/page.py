"""Fill the report's templates from a release."""

from pathlib import Path
from typing import Any

import jinja2

from ordermine.core.spreadsheets import FORMULA_START
from ordermine.core.workspace import Workspace
from ordermine.outputs.releases import Release, open_release
from ordermine.outputs.reporting import quality, wording
from ordermine.outputs.reporting.diagnoses import COMMON_NAMES
from ordermine.outputs.reporting.findings import read_findings
from ordermine.outputs.reporting.studies import read_studies, studies_not_run


def render_report(home: Workspace, release: Release, model: str | None = None) -> str:
    with open_release(release) as published:
        findings = read_findings(published, model)
    studies = read_studies(home, findings["publication"])
    templates = jinja2.Environment(
        loader=jinja2.FileSystemLoader(Path(__file__).parent / "templates"),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        lstrip_blocks=True,
    )
    filters: dict[str, Any] = {
        "address": wording.address,
        "code": wording.code,
        "count": wording.count,
        "day": wording.day,
        "feed_name": quality.feed_name,
        "percent": wording.percent,
        "period": lambda start: wording.period(start, findings["publication"]["period_months"]),
        "rate": wording.rate,
        "some": wording.some,
    }
    templates.filters |= filters
    templates.globals |= findings | {
        "studies": studies,
        "not_run": studies_not_run(studies),
        "notes": release.notes,
        "common_names": [name for entry in COMMON_NAMES for name in entry["called"]],
        "formula_start": FORMULA_START,
        "unknown_rate": wording.UNKNOWN_RATE,
        "unrecognised": quality.UNRECOGNISED,
    }
    return templates.get_template("report.html").render()
