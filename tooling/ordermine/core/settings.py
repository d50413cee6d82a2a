"""The default and the range of each setting and option. dbt_project.yml states them, for dbt and for Python alike."""

from collections.abc import Callable
from numbers import Integral, Real
from pathlib import Path
from types import SimpleNamespace
from typing import Any

import yaml

from ordermine.core.errors import SettingError

# Called with what is under way, and the share of it that is done.
Progress = Callable[[str, float], None]

PACKAGE = Path(__file__).parents[1]
PROJECT = PACKAGE / "dbt_project" if (PACKAGE / "dbt_project").is_dir() else PACKAGE.parents[1]
WORKSPACE = Path("workspace")
FIGURE_DPI = 130
ORDER_CATEGORIES = ("medication", "lab", "imaging", "procedure", "nursing", "consult")
LEARNED = "learned"
RANKERS = ("ppv", "p-value", "popularity", LEARNED)

_LOADER = getattr(yaml, "CSafeLoader", yaml.SafeLoader)
RULES: dict[str, Any] = yaml.load((PROJECT / "dbt_project.yml").read_bytes(), _LOADER)["vars"]["ordermine_rules"]
_HOURS = RULES["study"]["follow_up_hours"]
RULES["cases"] = {"follow_up_minutes": _HOURS | {key: round(60 * _HOURS[key]) for key in ("min", "max", "default")}}
# As in DEFAULTS.search.top.
DEFAULTS = SimpleNamespace(
    **{
        group: SimpleNamespace(**{name: rule.get("default") for name, rule in rules.items()})
        for group, rules in RULES.items()
    }
)


def read_data(module_file: str, name: str) -> Any:
    """A YAML file in the folder `data` beside a module."""
    return yaml.load((Path(module_file).parent / "data" / f"{name}.yml").read_bytes(), _LOADER)


def check_numbers(group: str, **values: object) -> None:
    for name, value in values.items():
        rule = RULES[group][name]
        is_number = isinstance(value, Real if rule["kind"] == "number" else Integral) and not isinstance(value, bool)
        if not (is_number and rule["min"] <= value <= rule["max"]):
            raise SettingError(f"{name} must be a {rule['kind']} from {rule['min']:,} to {rule['max']:,}, not {value}.")
