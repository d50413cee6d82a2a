"""The learned set of a diagnosis or team, as a draft."""

from collections.abc import Sequence
from itertools import pairwise

from ordermine.core.rows import Row
from ordermine.outputs.exporting.drafts import AS_NEEDED, Draft, Order
from ordermine.ranking.order_sets import arranged


def learned_draft(rows: Sequence[Row]) -> Draft:
    first = rows[0]
    subject, name, model = first["subject_item"], first["subject_description"], first["model_name"]
    size = max(row["admissions"] or 0 for row in rows)
    admissions = f"about {size:,} admissions" if size else "its admissions"
    notes = [f"Learned from the first day of {admissions}, with the model {model}."]
    if first["is_undecayed"]:
        notes.append("Decay leaves it too little weight, so these are its latest admissions, each counted in full.")
    if first["is_coded_afterwards"]:
        notes.append("This is a discharge diagnosis, which was coded after the orders were placed.")
    diagnosis = None if first["subject_category"] == "team" else (subject, name)
    orders = [_order(row, after) for row, after in pairwise([*arranged(rows), {"depth": 0}])]
    return Draft(f"learned/{model}/{subject}", f"{name} (learned)", orders, notes, diagnosis=diagnosis)


def _order(row: Row, after: Row) -> Order:
    return Order(
        item=row["order_item"].removesuffix(AS_NEEDED * row["is_as_needed"]),
        name=row["order_description"],
        section=row["section"],
        depth=row["depth"],
        is_group=row["is_group"],
        lacks_members=row["is_group"] and after["depth"] <= row["depth"],
        # An EHR could read a checked group as an order for each of its members.
        is_prechecked=row["is_prechecked"] and not row["is_group"],
        is_as_needed=row["is_as_needed"],
        rate=row["rate"],
        dose=row["usual_dose"],
        dose_share=row["dose_share"],
        route=row["usual_route"],
        frequency=row["usual_frequency"],
        frequency_share=row["frequency_share"],
    )
