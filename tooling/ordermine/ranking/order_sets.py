"""A learned order set as a clinician reads it: in sections, with each group's alternatives under it."""

from collections import defaultdict
from collections.abc import Sequence
from itertools import chain
from pathlib import Path

from ordermine.core.database import Connection, query
from ordermine.core.errors import SettingError
from ordermine.core.keys import choose_model, diagnosis_keys
from ordermine.core.rows import Row, Rows
from ordermine.core.settings import ORDER_CATEGORIES, WORKSPACE
from ordermine.core.workspace import Workspace
from ordermine.ranking.searching import best_matches

# A group that adds no more than this to its only member says nothing new.
NEGLIGIBLE = 0.05


def order_set(name: str, *, workspace: Path | str = WORKSPACE, model: str | None = None) -> Rows:
    """The learned set of a diagnosis or team, by its key, its code or words of its name."""
    with Workspace(workspace).read() as warehouse:
        key = diagnosis_keys(warehouse, [name]).get(name)
        rows = read_learned_set(warehouse, name, key, choose_model(warehouse, model))
    first = rows[0]
    coded = ", a discharge diagnosis that was coded afterwards" * first["is_coded_afterwards"]
    size = max(row["admissions"] or 0 for row in rows)
    notes = [f"The first day of {size:,} admissions: {first['subject_description']}{coded}."] * bool(size)
    if fewer := {row["order_category"]: row["admissions"] for row in rows if 0 < (row["admissions"] or 0) < size}:
        sizes = ", ".join(f"{category} rates are of {count:,}" for category, count in sorted(fewer.items()))
        notes.append(f"Some of their sites lack a feed, so {sizes}.")
    return Rows(
        ["depth", "usual_order", *rows.columns],
        arranged(rows),
        [*notes, "Common orders are not always the right ones."],
    )


def read_learned_set(warehouse: Connection, name: str, key: str | None, model: str) -> Rows:
    """By its key if `name` is one, or else by words."""
    subjects = query(
        warehouse,
        """
        select distinct subject_item as item, subject_description as description, item as code
        from learned_order_sets where model_name = ? order by item
        """,
        [model],
    )
    found = [row for row in subjects if row["item"] == key] if key else best_matches(subjects, name)
    if len(found) != 1:
        names = ", ".join(f"{row['item']} ({row['description']})" for row in found[:6])
        raise SettingError(
            f"'{name}' could be {names}. Give the key."
            if found
            else f"The model '{model}' has no learned order set for {key or name}. Only a diagnosis or team with "
            "enough patients and a common order has one; ordermine search finds keys."
        )
    sql = "from learned_order_sets where subject_item = ? and model_name = ? order by order_rank"
    return query(warehouse, sql, [found[0]["item"], model])


def arranged(rows: Sequence[Row]) -> list[Row]:
    """One set's rows in reading order, each with its `depth` and `usual_order`. Routine ones come late."""
    listed = {row["order_item"] for row in rows}
    under: dict[str | None, list[Row]] = defaultdict(list)
    for row in rows:
        if row["part_of_item"] not in listed:
            under[row["group_item"]].append(row)

    def tree(row: Row, depth: int) -> list[Row]:
        members = under[row["order_item"]]
        if len(members) == 1 and row["rate_lower"] - members[0]["rate_lower"] <= NEGLIGIBLE:
            return tree(members[0], depth)
        branches = sorted((tree(member, depth + 1) for member in members), key=lambda rows: rows[0]["order_rank"])
        return [row | {"depth": depth, "usual_order": _usual_order(row)}, *chain(*branches)]

    sections: dict[str, list[Row]] = defaultdict(list)
    for top in sorted(under[None], key=_prominence):
        sections[top["section"]] += [row | {"section": top["section"]} for row in tree(top, 0)]
    in_order = sorted(
        sections.values(),
        key=lambda rows: section_place(rows[0]["is_as_needed"], rows[0]["order_category"], rows[0]["section"]),
    )
    return list(chain(*in_order))


def _prominence(row: Row) -> tuple[bool, bool, float, float]:
    """Rounded rates often tie, and then the order that is more particular to these patients leads."""
    return row["is_as_needed"], row["is_routine"], -(row["rate"] or row["rate_lower"]), -(row["relative_risk"] or 0)


def section_place(is_as_needed: bool, category: str, section: str) -> tuple[bool, int, bool]:
    """Sorts a set's sections. A hospital's own set may list what is no order, and that comes last."""
    return is_as_needed, (*ORDER_CATEGORIES, category).index(category), section.startswith("Other")


def _usual_order(row: Row) -> str:
    """Such as "1 g (62%), daily (70%)"."""
    shares = {
        row[f"usual_{detail}"]: row[f"{detail}_share"] for detail in ("dose", "frequency") if row[f"usual_{detail}"]
    }
    return ", ".join(value if share is None else f"{value} ({share:.0%})" for value, share in shares.items())
