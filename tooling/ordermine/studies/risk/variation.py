"""How much sites, teams or clinicians differ in placing one order."""

from pathlib import Path

import numpy as np

from ordermine.core.arrays import Bools
from ordermine.core.database import Connection, query
from ordermine.core.errors import OrdermineError, SettingError, check_choice
from ordermine.core.keys import diagnosis_keys, item_keys
from ordermine.core.rows import Row
from ordermine.core.settings import DEFAULTS, WORKSPACE, Progress
from ordermine.engines.working_copy import working_copy
from ordermine.statistics.risk import cross_fitted_risk
from ordermine.studies.admissions import Admissions, build_admissions, read_facts
from ordermine.studies.prediction.calendar import parse_period
from ordermine.studies.results import Answer, Study, save_study
from ordermine.studies.risk.funnel import funnels
from ordermine.studies.risk.grouping import KINDS, MARKS, check_first_days, choose_rows, group, unit_names

CAUTION = (
    "Case mix is only what the records show. A rate that stands out is a reason to ask why, and a site may only "
    "record the order in another way. The usual rate need not be the right one."
)


def variation(
    order: str,
    *,
    diagnosis: str | None = None,
    by: str = DEFAULTS.variation.by,
    period: str | None = None,
    workspace: Path | str = WORKSPACE,
    progress: Progress | None = None,
) -> Study:
    """Compare the share of admissions that had an order, or any of a group, on their first day."""
    kind = check_choice("by", by, KINDS)
    within = parse_period(period) if period else None
    with working_copy(workspace, progress) as copy:
        check_first_days(copy)
        has_calendar = not copy.build_info["is_date_shifted"]
        if within and not has_calendar:
            raise SettingError("--period needs real dates, and the source is date-shifted.")
        everyone = build_admissions(
            copy, {"cases_from": within.start, "cases_until": within.end} if within else {}, MARKS
        )
        with copy.connect() as warehouse:
            entry = _find(warehouse, "order", order, item_keys(warehouse, [order]).get(order, order))
            subject, is_subject = f"first-day use of {entry['description']}", everyone.is_admission
            subject += " as needed" if entry["item"].endswith("/prn") else ""
            if diagnosis:
                found = _find(
                    warehouse, "subject", diagnosis, diagnosis_keys(warehouse, [diagnosis]).get(diagnosis, "")
                )
                subject += f" for {found['description']}"
                is_subject = is_subject & _marked(warehouse, everyone, "subject", found["item"])
            admissions = everyone.take(is_subject)
            names = unit_names(warehouse, admissions, kind)
            has_feed = _marked(warehouse, admissions, "feed", entry["category"])
            rows, notes = choose_rows(
                admissions, names, kind, {f"no {entry['category']} orders are supplied": ~has_feed}
            )
            admissions = admissions.take(rows)
            happened = _marked(warehouse, admissions, "order", entry["item"])
            if happened.all() or not happened.any():
                raise OrdermineError(f"There is nothing to compare: {subject} is {happened.mean():.0%} everywhere.")
            facts = read_facts(warehouse, admissions, only_case_mix=True)

        copy.report("Fitting the case mix")
        risk = cross_fitted_risk(facts, happened, admissions.patient, with_forest=False)
        grouping = group(admissions, names[rows], kind, risk, happened, has_calendar=has_calendar)
        subject += f", {within}" if within else ""
        published, whole = funnels(copy, "variation", grouping, subject[0].upper() + subject[1:])
        tables = {
            "variation": sorted(grouping.rows(), key=lambda row: (not row["stands_out"], -row["rate"])),
            "variation_summary": [grouping.summary(subject)],
        }
        settings = {"order": entry["item"], "diagnosis": diagnosis, "by": kind, "period": within}
        answer = Answer(grouping.finding(subject), grouping.sample())
        return save_study(copy, "variation", settings, tables, published, [*notes, CAUTION], answer, unpublished=whole)


def _find(warehouse: Connection, kind: str, typed: str, key: str) -> Row:
    """By its key, or by a name that only it has."""
    found = query(
        warehouse,
        f"""
        select distinct item, category, description from {MARKS}
        where kind = $kind and (lower(item) = lower(trim($key)) or lower(description) = lower(trim($typed)))
        -- An order and its as-needed form share a name.
        qualify rank() over (order by lower(item) <> lower(trim($key)), item like '%/prn') = 1
        order by item
        """,
        {"kind": kind, "key": key, "typed": typed},
    )
    if len(found) > 1:
        raise SettingError(f"'{typed}' could be {' or '.join(row['item'] for row in found)}. Give the whole key.")
    if not found:
        missing = "as an order or a group on its first day" if kind == "order" else "as a diagnosis"
        raise OrdermineError(f"No admission has '{typed}' {missing}. ordermine search and order-set give keys.")
    return found[0]


def _marked(warehouse: Connection, admissions: Admissions, kind: str, item: str) -> Bools:
    keys = warehouse.execute(f"select encounter_key from {MARKS} where kind = ? and item = ?", [kind, item])
    return np.isin(admissions.encounter_key, keys.fetchnumpy()["encounter_key"])
