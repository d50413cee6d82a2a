"""What a user can set, and its limits."""

from dataclasses import dataclass

from ordermine.errors import OrdermineError

MAX_PATIENTS = 1_000_000
# Any faster and a habit is gone before a model could use it, so a short memory stops paying.
MAX_DRIFT = 1


@dataclass(frozen=True)
class Settings:
    patients: int
    seed: int
    drift: float
    service_difference: float
    outbreak: bool
    renamed_test: bool
    stale_order_sets: bool

    def __post_init__(self) -> None:
        _check_number("patients", self.patients, 1, MAX_PATIENTS, whole=True)
        _check_number("seed", self.seed, 0, 2**32 - 1, whole=True)
        _check_number("drift", self.drift, 0, MAX_DRIFT, whole=False)
        _check_number("service_difference", self.service_difference, 0, 1, whole=False)
        for name in ("outbreak", "renamed_test", "stale_order_sets"):
            if not isinstance(getattr(self, name), bool):
                raise OrdermineError(f"{name} must be true or false, not {getattr(self, name)!r}.")


def _check_number(name: str, value: float, lowest: float, highest: float, *, whole: bool) -> None:
    is_number = isinstance(value, int if whole else (int, float)) and not isinstance(value, bool)
    if not (is_number and lowest <= value <= highest):
        kind = "a whole number" if whole else "a number"
        raise OrdermineError(f"{name} must be {kind} from {lowest:,} to {highest:,}, not {value!r}.")
