"""The dbt project's two Python models, and reading back what they made."""

import json
from dataclasses import replace

import numpy as np
from duckdb import DuckDBPyRelation as Relation

from ordermine.errors import OrdermineError
from ordermine.matching.balance import balance
from ordermine.matching.outcome import Outcome, count_text, describe
from ordermine.matching.pairing import Pairing, keep_everyone, pair_up
from ordermine.matching.sample import Ints, Sample, read_covariates
from ordermine.rows import Row
from ordermine.studies.results import declared_tables
from ordermine.workspace import Connection, query

CATEGORICAL = ("sex", "ethnicity")


def matches_model(session: Connection, settings: Relation, covariates: Relation, onsets: Relation) -> Relation:
    chosen = _only_row(settings)
    try:
        sample = _read_sample(session, chosen, covariates, onsets)
        if not sample.smaller_size():
            raise OrdermineError(
                f"Every patient of {chosen['control' if sample.is_treated.any() else 'treated']} is also in the other "
                "cohort, from the same encounter or an earlier one. Choose cohorts that do not hold one another."
            )
        if chosen["method"] == "none":
            pairing = keep_everyone(sample)
        else:
            pairing = pair_up(sample, chosen["caliper"], within_groups=chosen["method"] == "within-diagnosis")
    except OrdermineError as error:
        # Marked as macros/refusals.sql marks a fault. dbt quotes this line too, so the mark is put together here.
        raise RuntimeError(": ".join(["ordermine", str(error)])) from None
    keys = _visit_keys(covariates)
    session.register(
        "pairing",
        {"visit_key": keys, "score": pairing.scores, "partner_row": pairing.partners, "is_kept": pairing.is_kept},
    )
    return session.sql(
        "select visit_key, nullif(score, 'nan') as score, partner_row, is_kept, ? as separating from pairing",
        params=[",".join(pairing.separating)],
    )


def balance_model(
    session: Connection, settings: Relation, covariates: Relation, onsets: Relation, matches: Relation
) -> Relation:
    rows = balance(_read_sample(session, _only_row(settings), covariates, onsets), _read_pairing(matches).is_kept)
    types = {
        name: kind for name, (kind, _) in declared_tables()["matching_balance"]["columns"].items() if name != "study"
    }
    return session.sql(
        f"select entry.* from unnest(from_json(?, '{json.dumps([types])}')) as _(entry)",
        params=[json.dumps(list(rows))],
    )


def read_outcome(warehouse: Connection) -> Outcome:
    """The warehouse's matching, with the patients who were left out before it."""
    settings, covariates, onsets, matches = (
        warehouse.sql(f"from main_work.ordermine__{name}")
        for name in ("matching_settings", "covariates", "diagnosis_onsets", "matches")
    )
    chosen = _only_row(settings)
    cohorts, least = (chosen["treated"], chosen["control"]), chosen["min_cell_size"]
    outcome = describe(_read_sample(warehouse, chosen, covariates, onsets), _read_pairing(matches), cohorts, least)
    left_out = query(
        warehouse,
        """
        select cohort, is_treated, exclusion as status, count(*) as patients
        from main_work.ordermine__index_visits where exclusion is not null group by all order by status
        """,
    )
    notes = [
        f"{count_text(row['unknown_listed_ids'], least)} listed ids of {row['cohort']} name no encounter of the source."
        for row in query(warehouse, "from cohorts where unknown_listed_ids > 0 and cohort in (?, ?)", cohorts)
    ]
    if left_out:
        notes.append(
            "A patient who is in both cohorts counts only in that of their first encounter, and in neither if that "
            "encounter is in both."
        )
    flow = sorted([*outcome.flow, *left_out], key=lambda row: not row["is_treated"])
    return replace(outcome, flow=flow, notes=[*notes, *outcome.notes])


def _only_row(relation: Relation) -> Row:
    return dict(zip(relation.columns, relation.fetchall()[0], strict=True))


def _visit_keys(covariates: Relation) -> Ints:
    return np.asarray(covariates.order("visit_key").select("visit_key").fetchnumpy()["visit_key"])


def _read_sample(connection: Connection, settings: Row, covariates: Relation, onsets: Relation) -> Sample:
    """Visit keys are in the order of the patients' ids."""
    people = covariates.order("visit_key").select("patient_id, is_treated").fetchnumpy()
    columns = {name: name for name in settings["covariates"].split(",")}
    keys = _visit_keys(covariates)
    diagnosed = onsets.aggregate("diagnosis, list(distinct visit_key)").order("diagnosis").fetchall()
    return Sample(
        ids=people["patient_id"].tolist(),
        is_treated=np.asarray(people["is_treated"], bool),
        covariates=read_covariates(connection, f"({covariates.sql_query()})", "visit_key", columns, CATEGORICAL),
        groups={diagnosis: np.searchsorted(keys, sorted(visits)) for diagnosis, visits in diagnosed},
    )


def _read_pairing(matches: Relation) -> Pairing:
    found = matches.order("visit_key").select("coalesce(score, 'nan') as score, partner_row, is_kept").fetchnumpy()
    separating = _only_row(matches.aggregate("min(separating) as names"))["names"]
    scores, partners, is_kept = map(np.asarray, found.values())
    return Pairing(scores, partners, is_kept, separating.split(",") if separating else [])
