"""Find items by words or code."""

import difflib
import re
from collections.abc import Sequence
from pathlib import Path

from ordermine.core.database import Connection, query
from ordermine.core.errors import SettingError, check_choice
from ordermine.core.rows import Row, Rows
from ordermine.core.settings import DEFAULTS, WORKSPACE, check_numbers
from ordermine.core.workspace import Workspace


def search(
    text: str, *, workspace: Path | str = WORKSPACE, categories: Sequence[str] = (), top: int = DEFAULTS.search.top
) -> Rows:
    """Kept items whose key or name holds every word of `text`: exact matches first, then the commonest."""
    check_numbers("search", top=top)
    if not text.strip():
        raise SettingError("Give a word or code to search for.")
    with Workspace(workspace).read() as warehouse:
        items = all_items(warehouse)
    if categories:
        known = sorted({item["category"] for item in items})
        wanted = {check_choice("category", category, known) for category in categories}
        items = Rows(items.columns, (item for item in items if item["category"] in wanted))
    found = _matches(items, text)
    notes = [] if found else [f"No item matches '{text}'.{near_matches_hint(items, text)}"]
    if len(found) > top:
        notes.append(f"These are the first {top} of {len(found):,} matches.")
    return Rows(items.columns, found[:top], notes)


def all_items(warehouse: Connection) -> Rows:
    return query(warehouse, "select * from items order by instance_count desc, item")


def near_matches_hint(items: Sequence[Row], text: str) -> str:
    """A sentence that names a few items like `text`, forgiving a wrong category or a misspelt word."""
    found = _matches(items, text) or _matches(items, text.partition(":")[2] or text)
    if not found:
        vocabulary = {word for item in items for word in _words(_haystack(item))}
        typed = _words(text.partition(":")[2] or text)[:10]
        mended = [near for word in typed for near in difflib.get_close_matches(word[:50], vocabulary, 1, 0.7)]
        found = _matches(items, " ".join(mended)) or _matches(items, max(mended, key=len, default=""))
    names = ", ".join(f"{item['item']} ({item['description']})" for item in found[:4])
    return f" Near matches: {names}." if found else ""


def _words(text: str) -> list[str]:
    # Without its dot, 786.5 finds 7865 and the other way round.
    return re.findall(r"[^\W_]+", text.casefold().replace(".", ""))


def _haystack(item: Row) -> str:
    return f"{item['item']} {item['description']}".casefold().replace(".", "")


def best_matches(items: Sequence[Row], text: str) -> list[Row]:
    """Only those that fit as well as any does."""
    found = _matches(items, text)
    return [item for item in found if _remoteness(item, text) == _remoteness(found[0], text)]


def _matches(items: Sequence[Row], text: str) -> list[Row]:
    words = _words(text)
    found = [item for item in items if words and all(word in _haystack(item) for word in words)]
    return sorted(found, key=lambda item: _remoteness(item, text))


def _remoteness(item: Row, text: str) -> tuple[bool, bool]:
    names, words = (item["item"], item["code"], item["code"].rpartition("/")[2], item["description"]), _words(text)
    return words not in map(_words, names), not set(words) <= set(_words(_haystack(item)))
