"""What a matching did, as tables and notes."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from ordermine.matching.balance import SMD_LIMIT, balance, imbalance_note
from ordermine.matching.pairing import PATIENTS_PER_TERM, UNMATCHED, Pairing
from ordermine.matching.sample import Sample
from ordermine.rows import Row


@dataclass(frozen=True)
class Outcome:
    pairs: list[Row]
    flow: list[Row]
    balance: list[Row]
    notes: list[str]

    @property
    def tables(self) -> dict[str, list[Row]]:
        return {"matching_pairs": self.pairs, "matching_flow": self.flow, "matching_balance": self.balance}


def count_text(count: int, min_cell_size: int) -> str:
    """Notes and figures are copied into reports, so they state no small cell."""
    return f"fewer than {min_cell_size}" if 0 < count < min_cell_size else f"{count:,}"


def describe(sample: Sample, pairing: Pairing, cohorts: tuple[str, str], min_cell_size: int = 1) -> Outcome:
    treated = np.flatnonzero(sample.is_treated & (pairing.partners != UNMATCHED))
    controls = pairing.partners[treated]
    columns = (treated, controls, pairing.scores[treated], pairing.scores[controls])
    pairs = [
        {"treated_id": sample.ids[one], "control_id": sample.ids[other], "treated_score": high, "control_score": low}
        for one, other, high, low in zip(*(column.tolist() for column in columns), strict=True)
    ]
    statuses = {
        "matched" if pairs else "compared without matching": pairing.is_kept,
        "not matched": ~pairing.is_kept & ~np.isnan(pairing.scores),
        "no counterpart (separation)": ~pairing.is_kept & np.isnan(pairing.scores),
    }
    flow = [
        {"cohort": cohort, "is_treated": is_treated, "status": status, "patients": count}
        for cohort, is_treated in zip(cohorts, (True, False), strict=True)
        for status, has_status in statuses.items()
        if (count := int((has_status & (sample.is_treated == is_treated)).sum()))
    ]
    rows = list(balance(sample, pairing.is_kept))
    notes = [
        *_covariate_notes(sample, min_cell_size),
        *(_fit_notes(sample, pairing, len(pairs), min_cell_size) if pairs else ["The cohorts were not matched."]),
        imbalance_note(rows),
    ]
    if uneven := {row["diagnosis"] for row in rows if row["diagnosis"] is not None and not row["is_balanced"]}:
        notes.append(
            f"Within {len(uneven)} of {len(sample.groups)} diagnoses, some SMD is {SMD_LIMIT} or more, which can also "
            "be chance in a small group. --show balance gives each."
        )
    return Outcome(pairs, flow, rows, notes)


def _covariate_notes(sample: Sample, min_cell_size: int) -> Iterator[str]:
    unused = [covariate for covariate in sample.covariates if not covariate.varies]
    for cause, is_missing in {"missing for every patient": True, "constant": False}.items():
        if names := [covariate.name for covariate in unused if bool(covariate.missing_count) == is_missing]:
            yield f"Left out as {cause}: {', '.join(names)}."
    if gaps := [covariate for covariate in sample.varying if covariate.missing_count]:
        counts = ", ".join(f"{gap.name} {count_text(gap.missing_count, min_cell_size)}" for gap in gaps)
        yield f"Missing values: {counts}. These patients stay in, and being missing is matched on too."


def _fit_notes(sample: Sample, pairing: Pairing, pair_count: int, min_cell_size: int) -> Iterator[str]:
    smaller = sample.smaller_size()
    terms = sum(covariate.width for covariate in sample.varying)
    controls, treated = (count_text(int(size), min_cell_size) for size in np.bincount(sample.is_treated))
    yield f"Made {count_text(pair_count, min_cell_size)} pairs from {treated} treated patients and {controls} controls."
    if smaller < PATIENTS_PER_TERM * terms:
        yield (
            f"The sample is too small to trust the scores: {terms} coefficients call for about "
            f"{PATIENTS_PER_TERM * terms:,} patients in each cohort, and one has {count_text(smaller, min_cell_size)}."
        )
    if separated := int(np.isnan(pairing.scores).sum()):
        yield (
            f"Separation by {', '.join(pairing.separating)}: {count_text(separated, min_cell_size)} patients have "
            "values that only their own cohort has. They stay unmatched, and the scores were fitted without them."
        )
    if pair_count < smaller / 2:
        yield "Poor overlap: under half of the smaller cohort was matched, so the pairs may not be typical of it."
