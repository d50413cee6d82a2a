"""Rank-biased overlap (Webber, Moffat and Zobel, 2010)."""

import re
from collections.abc import Hashable, Sequence
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from ordermine.defaults import PERSISTENCE
from ordermine.errors import OrdermineError
from ordermine.rows import Rows
from ordermine.user_files import read_text


def overlap_by_depth(first: Sequence[Hashable], second: Sequence[Hashable]) -> NDArray[np.intp]:
    """How many items the two lists share within each depth, down to the end of the longer."""
    places = {item: place for place, item in enumerate(second)}
    shared_from = [max(place, places[item]) for place, item in enumerate(first) if item in places]
    return np.bincount(np.array(shared_from, np.intp), minlength=max(len(first), len(second))).cumsum()


def rank_biased_overlap(first: Sequence[Hashable], second: Sequence[Hashable], p: float = PERSISTENCE) -> float:
    """The extrapolated form, for lists of any two lengths without repeats. An empty list agrees with nothing."""
    short, long = sorted((len(first), len(second)))
    if not short:
        return 0.0
    overlap = overlap_by_depth(first, second)
    depths = np.arange(1, long + 1)
    # Past its end, the shorter list is taken to agree as it did up to there.
    agreement = (overlap + overlap[short - 1] / short * np.maximum(depths - short, 0)) / depths
    return round(float((1 - p) * agreement @ p ** (depths - 1) + agreement[-1] * p**long), 12)


def rbo(first: Path | str, second: Path | str, *, p: float = PERSISTENCE) -> Rows:
    """The overlap of two files that each rank items, one a line and the best first."""
    if not 0 < p < 1:
        raise OrdermineError(f"p must lie between 0 and 1, not {p}.")
    one, other = _read_ranking(Path(first)), _read_ranking(Path(second))
    row = {
        "rbo": rank_biased_overlap(one, other, p),
        "p": p,
        "first_length": len(one),
        "second_length": len(other),
        "shared_items": len(set(one) & set(other)),
    }
    return Rows(list(row), [row])


def _read_ranking(path: Path) -> list[str]:
    lines: dict[str, int] = {}
    for number, line in enumerate(read_text(path).split("\n"), 1):
        # A spreadsheet quotes a cell that holds a comma.
        item = re.sub(r'^"(.*)"$', lambda quoted: quoted[1].replace('""', '"'), line.strip())
        if item and lines.setdefault(item, number) != number:
            raise OrdermineError(f"{path}, line {number}: this item is already on line {lines[item]}.")
    if not lines:
        raise OrdermineError(f"{path} is empty.")
    return list(lines)
