"""The `rbo` command."""

import re
from pathlib import Path

from ordermine.core.errors import InputError, SettingError
from ordermine.core.rows import Rows
from ordermine.core.settings import DEFAULTS
from ordermine.reading.user_files import read_text
from ordermine.statistics.overlap import rank_biased_overlap


def rbo(first: Path | str, second: Path | str, *, p: float = DEFAULTS.rbo.p) -> Rows:
    """The overlap of two files that each rank items, one a line and the best first."""
    if not 0 < p < 1:
        raise SettingError(f"p must lie between 0 and 1, not {p}.")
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
            raise InputError(f"{path}, line {number}: this item is already on line {lines[item]}.")
    if not lines:
        raise InputError(f"{path} is empty.")
    return list(lines)
