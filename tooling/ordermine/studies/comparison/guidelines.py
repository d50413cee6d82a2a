"""Guideline references: give the user's file to dbt, which adjudicates it, and measure its reviewers' agreement."""

from collections import Counter
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import combinations
from pathlib import Path

from ordermine.core.database import Connection, query
from ordermine.core.keys import diagnosis_keys, item_keys
from ordermine.core.rows import Row
from ordermine.core.settings import read_data
from ordermine.engines.working_copy import replace_source
from ordermine.reading.declarations import Column
from ordermine.reading.user_files import read_table

EXAMPLE = "example"
USED = "used"
GROUP = "a group"
NO_DIAGNOSIS = "diagnosis is not an item"
MAX_NAMED = 10


@dataclass
class Reference:
    """`directions` gives each diagnosis's adjudicated items: for, against or unresolved."""

    directions: dict[str, dict[str, str]] = field(default_factory=dict)
    entries: list[Row] = field(default_factory=list)
    agreement: list[Row] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)


def read_entries(guidelines: Path | str) -> list[Row]:
    if guidelines == EXAMPLE:
        return list(_example_entries())
    direction = Column("direction", required=True, choices={"for": [], "against": []})
    return read_table(guidelines, ["diagnosis", "item", direction], ["source", "reviewer"])


def _example_entries() -> Iterator[Row]:
    lists = read_data(__file__, "example_guidelines")
    for diagnosis, directions in lists.items():
        for direction, words in directions.items():
            for word in words.split():
                yield {
                    "diagnosis": diagnosis,
                    "item": f"medication:{word}" if "/" in word else word,
                    "direction": direction,
                    "source": "model-labelled example, not clinical advice",
                    "reviewer": "model",
                }


def store_entries(warehouse: Connection, guidelines: Path | str | None, groups: Collection[str]) -> list[Row]:
    """Make them the copy's source table, under their keys. Each gets a `status`."""
    entries = read_entries(guidelines) if guidelines else []
    diagnoses = diagnosis_keys(warehouse, list(dict.fromkeys(entry["diagnosis"] for entry in entries)))
    keys = item_keys(warehouse, {entry["item"] for entry in entries})
    is_candidate = {row["item"]: row["is_candidate"] for row in query(warehouse, "from items")}
    for entry in entries:
        if entry["diagnosis"] not in diagnoses:
            entry["status"] = NO_DIAGNOSIS
            continue
        if entry["item"] in groups:
            entry["status"] = GROUP
        elif entry["item"] not in keys:
            entry["status"] = "not an item"
        elif keys[entry["item"]] not in is_candidate:
            entry["status"] = "too rare to be kept"
        else:
            entry["status"] = USED if is_candidate[keys[entry["item"]]] else "not a candidate order"
        entry |= {"diagnosis": diagnoses[entry["diagnosis"]], "item": keys.get(entry["item"], entry["item"])}
    columns = dict.fromkeys(["diagnosis", "item", "direction", "source", "reviewer"], "varchar")
    replace_source(warehouse, "guidelines", columns, entries)
    return entries


def diagnoses_of(entries: Sequence[Row]) -> list[str]:
    return list(dict.fromkeys(entry["diagnosis"] for entry in entries if entry["status"] != NO_DIAGNOSIS))


def read_reference(warehouse: Connection, entries: list[Row], *, is_example: bool) -> Reference:
    reference = Reference({diagnosis: {} for diagnosis in diagnoses_of(entries)}, entries)
    candidates = {row["item"] for row in query(warehouse, "from items where is_candidate")}
    names = {entry["reviewer"].lower(): entry["reviewer"] for entry in reversed(entries)}
    votes: dict[str, dict[str, dict[str, str]]] = {diagnosis: {} for diagnosis in reference.directions}
    for row in query(warehouse, "from ordermine__guideline_votes where diagnosis_item in ?", [list(votes)]):
        own = votes[row["diagnosis_item"]].setdefault(names.get(row["reviewer"]) or row["reviewer"], {})
        if row["order_item"] in candidates:
            own[row["order_item"]] = row["direction"]
            reference.directions[row["diagnosis_item"]][row["order_item"]] = row["adjudicated"]
    for entry in entries:
        entry["adjudicated"] = reference.directions.get(entry["diagnosis"], {}).get(entry["item"])
    for diagnosis, panel in votes.items():
        reference.agreement += [{"diagnosis": diagnosis} | row for row in agreement(panel, len(candidates))]
    reference.notes = list(_notes(reference, is_example=is_example))
    return reference


def agreement(votes: dict[str, dict[str, str]], candidate_count: int) -> Iterator[Row]:
    """Cohen's kappa of each two reviewers over all candidates, with "not listed" as a label of its own."""
    for (name, first), (other_name, second) in combinations(sorted(votes.items()), 2):
        listed = first.keys() | second.keys()
        agreed = sum(first.get(item) == second.get(item) for item in listed)
        one, other = (Counter([*own.values(), *[""] * (candidate_count - len(own))]) for own in (first, second))
        expected = sum(one[label] * other[label] for label in one)
        observed = (agreed + candidate_count - len(listed)) * candidate_count
        room = candidate_count**2 - expected
        yield {
            "reviewer": name,
            "other_reviewer": other_name,
            "items_listed": len(listed),
            "items_agreed": agreed,
            "kappa": (observed - expected) / room if room else None,
        }


def _notes(reference: Reference, *, is_example: bool) -> Iterator[str]:
    if is_example:
        yield "The example guideline lists are model-labelled, fit the simulated hospital, and are not clinical advice."
    if unused := [entry for entry in reference.entries if entry["status"] != USED]:
        named = list(
            dict.fromkeys(
                f"{entry['diagnosis' if entry['status'] == NO_DIAGNOSIS else 'item']} ({entry['status']})"
                for entry in unused
            )
        )
        more = " and more, which comparison_guidelines lists" if len(named) > MAX_NAMED else ""
        yield f"{len(unused):,} guideline entries are in no ranked list: {', '.join(named[:MAX_NAMED])}{more}."
    if kappas := [row["kappa"] for row in reference.agreement if row["kappa"] is not None]:
        unresolved = sum(list(items.values()).count("unresolved") for items in reference.directions.values())
        yield (
            f"The guideline reviewers' kappa is from {min(kappas):.2f} to {max(kappas):.2f}. An item needs more than "
            f"half of its diagnosis's reviewers, and {unresolved:,} that fell short count as not in the guideline."
        )
