"""The one exception that users are meant to see."""

from collections.abc import Collection


class OrdermineError(Exception):
    """A fault that the user can mend. The command line prints its message alone, with no traceback."""


def check_choice(what: str, value: str, choices: Collection[str]) -> str:
    """Return the choice that `value` spells, in any letter case."""
    for choice in sorted(choices, key=lambda choice: choice != value):
        if choice.casefold() == value.strip().casefold():
            return choice
    raise OrdermineError(f"There is no {what} '{value}'. Choose from: {', '.join(choices)}.")


def check_range(what: str, value: float, lowest: float, highest: float) -> None:
    if not lowest <= value <= highest:
        raise OrdermineError(f"{what} must be from {lowest:,} to {highest:,}, not {value:,}.")
