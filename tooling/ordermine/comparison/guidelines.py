"""Guideline references: read the user's file, adjudicate between its reviewers, and measure their agreement."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import combinations
from pathlib import Path

import yaml

from ordermine.errors import OrdermineError
from ordermine.matching.choices import diagnosis_keys
from ordermine.recommending import item_keys
from ordermine.rows import Row
from ordermine.user_files import read_table
from ordermine.workspace import Connection, query

EXAMPLE = "example"
DIRECTIONS = ("for", "against")
USED = "used"
MAX_REVIEWERS = 50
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
    entries: list[Row] = read_table(guidelines, ["diagnosis", "item", "direction"], ["source", "reviewer"])
    spellings: dict[str, str] = {}
    for entry in entries:
        place = f"{guidelines}, line {entry['line']}"
        entry["direction"] = entry["direction"].lower()
        entry["reviewer"] = spellings.setdefault(entry["reviewer"].casefold(), entry["reviewer"])
        if entry["direction"] not in DIRECTIONS:
            raise OrdermineError(f"{place}: direction must be for or against.")
        if "" in spellings and len(spellings) > 1:
            raise OrdermineError(f"{place}: some rows name a reviewer and some do not. Name one in every row.")
        if len(spellings) > MAX_REVIEWERS:
            raise OrdermineError(f"{place}: that is past the limit of {MAX_REVIEWERS} reviewers.")
    return entries


def _example_entries() -> Iterator[Row]:
    lists = yaml.safe_load((Path(__file__).parent / "data" / "example_guidelines.yml").read_text("utf-8"))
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


def load_reference(warehouse: Connection, guidelines: Path | str) -> Reference:
    entries = read_entries(guidelines)
    diagnoses = diagnosis_keys(warehouse, list(dict.fromkeys(entry["diagnosis"] for entry in entries)))
    keys = item_keys(warehouse, {entry["item"] for entry in entries})
    is_candidate = {row["item"]: row["is_candidate"] for row in query(warehouse, "from items")}
    by_diagnosis: dict[str, list[Row]] = {diagnosis: [] for diagnosis in diagnoses.values()}
    for entry in entries:
        if entry["diagnosis"] not in diagnoses:
            entry["status"] = "diagnosis is not an item"
            continue
        if entry["item"] not in keys:
            entry["status"] = "not an item"
        elif keys[entry["item"]] not in is_candidate:
            entry["status"] = "too rare to be kept"
        else:
            entry["status"] = USED if is_candidate[keys[entry["item"]]] else "not a candidate order"
        entry |= {"diagnosis": diagnoses[entry["diagnosis"]], "item": keys.get(entry["item"], entry["item"])}
        by_diagnosis[entry["diagnosis"]].append(entry)

    reference = Reference(entries=entries)
    for diagnosis, own in by_diagnosis.items():
        votes = reviewers_votes(own)
        reference.directions[diagnosis] = adjudicate(votes)
        for entry in own:
            entry["adjudicated"] = reference.directions[diagnosis].get(entry["item"])
        reference.agreement += [{"diagnosis": diagnosis} | row for row in agreement(votes, sum(is_candidate.values()))]
    reference.notes = list(_notes(reference, is_example=guidelines == EXAMPLE))
    return reference


def reviewers_votes(entries: Sequence[Row]) -> dict[str, dict[str, str]]:
    """Each reviewer's direction for each usable item. One who gives both directions votes for neither."""
    votes: dict[str, dict[str, str]] = {entry["reviewer"]: {} for entry in entries}
    for entry in entries:
        own = votes[entry["reviewer"]]
        if entry["status"] == USED and own.setdefault(entry["item"], entry["direction"]) != entry["direction"]:
            own[entry["item"]] = "both"
    return votes


def adjudicate(votes: dict[str, dict[str, str]]) -> dict[str, str]:
    """A direction needs more than half of the diagnosis's reviewers."""
    tallies: dict[str, Counter[str]] = defaultdict(Counter)
    for own in votes.values():
        for item, direction in own.items():
            tallies[item][direction] += 1
    return {
        item: next((direction for direction in DIRECTIONS if tally[direction] > len(votes) / 2), "unresolved")
        for item, tally in tallies.items()
    }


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
                f"{entry['diagnosis' if entry['status'].startswith('diagnosis') else 'item']} ({entry['status']})"
                for entry in unused
            )
        )
        more = " and more, which comparison_guidelines lists" if len(named) > MAX_NAMED else ""
        yield f"{len(unused):,} guideline entries were left out: {', '.join(named[:MAX_NAMED])}{more}."
    if kappas := [row["kappa"] for row in reference.agreement if row["kappa"] is not None]:
        unresolved = sum(list(items.values()).count("unresolved") for items in reference.directions.values())
        yield (
            f"The guideline reviewers' kappa is from {min(kappas):.2f} to {max(kappas):.2f}. An item needs more than "
            f"half of its diagnosis's reviewers, and {unresolved:,} that fell short count as not in the guideline."
        )
