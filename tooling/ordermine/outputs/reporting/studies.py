"""What the report shows of the studies. Their tables can name patients, so it shows only what is asked for here."""

import base64
import re
from collections.abc import Iterator
from typing import Any

from ordermine.core.database import Connection, open_database, query
from ordermine.core.rows import Row
from ordermine.core.settings import FIGURE_DPI, read_data
from ordermine.core.workspace import Workspace, build_name

CONTENTS = read_data(__file__, "studies")

# Each query finds a row if a study has too few patients to be shown at all.
TOO_SMALL = {
    "case_counts": "from case_counts where study = $study and fate = 'scored' and small(patients)",
    "outcome_accuracy": "from outcome_accuracy where $study = 'outcome-study' "
    "and (small(events) or small(cases - events))",
    "variation_summary": "from variation_summary where study = $study "
    "and (small(observed) or small(admissions - observed))",
    "stability": "from stability where $study = 'stability' and (small(first_patients) or small(second_patients))",
    "matching_flow": "from matching_flow where study = $study "
    "and status in ('matched', 'compared without matching') and small(patients)",
}
# The rows whose names a study's figures may draw.
DRAWN = {
    "comparison_orders": "from comparison_orders where $study = 'compare' and p_value is not null",
    "stability": "from stability where $study = 'stability'",
    "variation_summary": "from variation_summary where study = $study",
}
# A study has the workspace's names, and one of those could have been typed for one patient.
PRIVATE_NAMES = """
select distinct codes.description, names.description
from ordermine__replaced_names as names join ordermine__item_codes as codes using (item)
where codes.description <> names.description
order by length(codes.description) desc
"""
CONFIG = {"tuning_choice": "select config from tuning_choice where $study = 'tune'"}
# A study's tables give its counts, rounded. A note that has a whole number beside one of these words could give more.
COUNT = re.compile(r"(?<![\w./-])\d[\d,]*(?![\w./%-]*[\w%]| of \d+ diagnoses| (hour|day|week|month|diagnose)s?\b)")
COUNTED = re.compile(r"patient|case|pair|control|value|encounter|admission|event|\bids\b", re.IGNORECASE)
# What a study says to the one who ran it: options, commands, settings and names of columns.
FOR_THE_ANALYST = re.compile(
    r"--\w|\bordermine |[a-z]_[a-z]|^\s|config:$|^Left out as constant|^The paper's|papers' comparator"
)


def read_studies(workspace: Workspace, publication: Row) -> list[Row]:
    """Studies are stored outside dbt, so they are rounded here, by the publication's step."""
    if not workspace.studies.exists():
        return []
    step, least = publication["rounding_step"], publication["min_cell_size"]
    with workspace.read() as warehouse:
        names = dict(warehouse.execute(PRIVATE_NAMES).fetchall())
    with open_database(workspace.studies) as database:
        database.execute(f"""
            create temporary macro rounded(count) as count // {step} * {step} + {step // 2};
            create temporary macro small(count) as {step > 1} and count // {step} * {step} < {least};
            create temporary macro shown(count) as case when not small(count) then rounded(count) end
        """)
        reader = _Reader(database, workspace, publication, names)
        return [reader.study(run) for run in query(database, "from study_runs order by run_at")]


class _Reader:
    def __init__(self, database: Connection, workspace: Workspace, publication: Row, names: dict[str, str]) -> None:
        self.database, self.workspace, self.publication, self.names = database, workspace, publication, names
        self.private = re.compile(rf"(?<!\w)({'|'.join(map(re.escape, names)) or '(?!)'})(?!\w)")
        self.stored = {row["name"] for row in query(database, "show tables")}

    def study(self, run: Row) -> Row:
        name, build = run["study"], build_name(run["warehouse_built_at"])
        study: Row = CONTENTS["studies"].get(name, {"title": name.replace("-", " ").capitalize(), "about": ""}) | {
            "name": name,
            "run_at": run["run_at"],
            "build": build,
            "is_of_this_build": build == self.publication["build"],
            "is_withheld": bool(self._found(TOO_SMALL, name)),
        }
        if study["is_withheld"] or not study["is_of_this_build"]:
            return study
        texts = [value for row in self._found(DRAWN, name) for value in row.values() if isinstance(value, str)]
        draws_a_private_name = any(map(self.private.search, texts))
        study |= {
            "finding": self._renamed(run.get("finding")),
            "notes": [self._renamed(note) for note in run["notes"] if self._may_show(note)],
            "draws_a_private_name": draws_a_private_name,
            "figures": [] if draws_a_private_name else list(_figures(self.workspace, run["figures"])),
            "tables": list(self._tables(name)),
            "config": next((row["config"] for row in self._found(CONFIG, name)), None),
        }
        return study | {"terms": _terms(study)}

    def _tables(self, study: str) -> Iterator[Row]:
        for table in CONTENTS["tables"]:
            found = self._found({table["from"]: table["query"]}, study)
            if rows := [{column: self._renamed(value) for column, value in row.items()} for row in found]:
                yield {"caption": table["caption"], "is_detail": table.get("is_detail", False), "rows": rows}

    def _found(self, queries: dict[str, str], study: str) -> list[Row]:
        possible = [sql for table, sql in queries.items() if table in self.stored]
        return [row for sql in possible for row in query(self.database, sql, {"study": study})]

    def _renamed(self, value: Any) -> Any:
        return self.private.sub(lambda name: self.names[name[0]], value) if isinstance(value, str) else value

    def _may_show(self, note: str) -> bool:
        gives_a_count = self.publication["rounding_step"] > 1 and COUNT.search(note) and COUNTED.search(note)
        return not (gives_a_count or FOR_THE_ANALYST.search(note))


def studies_not_run(studies: list[Row]) -> list[Row]:
    run = {study["name"] for study in studies}
    return [{"needs_dates": False} | study for name, study in CONTENTS["studies"].items() if name not in run]


def _terms(study: Row) -> dict[str, str]:
    """The meaning of each term that the study uses."""
    tables = (f"{table['caption']} {' '.join(table['rows'][0])}" for table in study["tables"])
    captions = (figure["caption"] for figure in study["figures"])
    text = " ".join([study["finding"] or "", study["about"], *study["notes"], *tables, *captions])
    return {
        term: meaning
        for term, meaning in CONTENTS["terms"].items()
        if re.search(rf"\b{term}s?\b", text, 0 if term.isupper() else re.IGNORECASE)
    }


def _figures(workspace: Workspace, names: list[str]) -> Iterator[Row]:
    for name in names:
        caption = CONTENTS["figures"].get(name)
        if caption and (path := workspace.figures / f"{name}.png").exists():
            picture = path.read_bytes()
            # A PNG's header holds its width here.
            inches = int.from_bytes(picture[16:20]) / FIGURE_DPI
            yield {"caption": caption, "inches": inches, "picture": base64.b64encode(picture).decode()}
