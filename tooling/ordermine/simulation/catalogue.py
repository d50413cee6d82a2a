"""The clinical content, read from the YAML files in `data/`. Orders are referred to by their index in `orders`."""

import re
from dataclasses import dataclass
from functools import cache
from itertools import count
from typing import Any

from ordermine.core.settings import read_data

PHASES = ("workup", "admission", "escalation", "daily", "later", "as_needed")

# The catalogue's abbreviation: the route group of item keys, and the ways that the hospital spells it.
ROUTES = {
    "iv": ("iv", ("IV", "Intravenous")),
    "po": ("oral", ("PO", "Oral")),
    "sc": ("subcutaneous", ("SC", "Subcutaneous")),
    "im": ("intramuscular", ("IM", "Intramuscular")),
    "neb": ("inhaled", ("NEB", "Inhalation")),
    "sl": ("sublingual", ("SL", "Sublingual")),
    "pr": ("rectal", ("PR", "Rectal")),
    "top": ("topical", ("Topical",)),
}


@dataclass(frozen=True)
class Spelling:
    """One way that an order appears in the extract."""

    code: str
    name: str
    route: str = ""

    @property
    def dose(self) -> str:
        """One unit of the product. An infusion's or a solution's strength is no dose."""
        found = re.search(r"(?<![-\d.])[\d.]+ (mg|g|mcg|mEq|mL)(?![/\w])", self.name)
        return found[0] if found else ""

    @property
    def frequency(self) -> str:
        if "infusion" in self.name:
            return "Continuous"
        return _frequencies().get(re.split(r"\W", self.name.lower())[0], "Daily")


@dataclass(frozen=True)
class Order:
    category: str
    items: tuple[str, ...]  # a combination drug is one item for each ingredient
    spellings: tuple[Spelling, ...]
    ingredients: tuple[str, ...] = ()


# Slots compare by identity: two diagnoses with the same slot drift separately.
@dataclass(frozen=True, eq=False)
class Slot:
    """One decision: whether to order, and if so which of the alternatives."""

    phase: str
    options: tuple[int, ...]
    probability: float
    can_lapse: bool = False


Plan = tuple[Slot, ...]


@dataclass(frozen=True)
class Diagnosis:
    code: str
    weight: float
    mean_age: float
    median_stay_days: float
    mortality: float
    service: str
    history: str | None
    findings: dict[str, float]
    causes: tuple[str, ...]
    usual: Plan
    outbreak: Plan
    departure: Plan

    @property
    def item(self) -> str:
        return f"admission_diagnosis:icd9/{self.code}"


@dataclass(frozen=True)
class Comorbidity:
    code: str
    prevalence: float
    risk: float
    findings: dict[str, float]
    plan: Plan


@dataclass(frozen=True)
class LabTest:
    code: str
    name: str
    unit: str
    low: float
    high: float
    decimals: int
    severity: float
    flags: str
    orders: tuple[int, ...]


@dataclass(frozen=True)
class Reaction:
    test: int
    below: float
    above: float
    plan: Plan


@dataclass(frozen=True)
class OrderSet:
    id: str
    name: str
    diagnoses: tuple[int, ...]  # none for a set that nobody uses
    stale: tuple[int, ...]
    missing: tuple[int, ...]


class Catalogue:
    def __init__(self) -> None:
        orders = _medications() | _other_orders()
        self.orders = tuple(orders.values())
        self.order_index = {key: index for index, key in enumerate(orders)}
        self.diagnosis_names: dict[str, str] = read_data(__file__, "diagnosis_names")
        self.diagnoses = tuple(
            self._diagnosis(code, entry) for code, entry in read_data(__file__, "admissions").items()
        )

        care = read_data(__file__, "general_care")
        self.routine = self._plan(care["routine"])
        self.critical_illness = self._plan(care["critical_illness"])
        self.comorbidities = tuple(
            Comorbidity(code, entry["prevalence"], entry["risk"], entry.get("findings", {}), self._plan(entry))
            for code, entry in care["comorbidities"].items()
        )

        laboratory = read_data(__file__, "laboratory")
        self.tests = tuple(self._test(code, entry) for code, entry in laboratory["tests"].items())
        self.reactions = tuple(self._reaction(entry) for entry in laboratory["reactions"])

        order_sets = read_data(__file__, "order_sets")
        self.order_sets = tuple(self._order_set(set_id, entry) for set_id, entry in order_sets["in_use"].items())
        self.unused_order_sets = tuple(
            OrderSet(set_id, entry["name"], (), self._indexes(entry["orders"]), ())
            for set_id, entry in order_sets["unused"].items()
        )

    def _indexes(self, keys: list[str]) -> tuple[int, ...]:
        return tuple(self.order_index[key] for key in keys)

    def _slots(self, phase: str, text: str) -> Plan:
        return tuple(
            Slot(phase, self._indexes(keys.rstrip("?").split("|")), float(probability), keys.endswith("?"))
            for keys, probability in map(str.split, text.split(","))
        )

    def _plan(self, entry: dict[str, Any]) -> Plan:
        return tuple(slot for phase in PHASES if phase in entry for slot in self._slots(phase, entry[phase]))

    def _diagnosis(self, code: str, entry: dict[str, Any]) -> Diagnosis:
        return Diagnosis(
            code=code,
            weight=entry["weight"],
            mean_age=entry["age"],
            median_stay_days=entry["stay"],
            mortality=float(entry["mortality"]),
            service=entry.get("service", "medicine"),
            history=entry.get("history"),
            findings={name: float(shift) for name, shift in entry.get("findings", {}).items()},
            causes=tuple(entry.get("causes", [code])),
            usual=self._plan(entry),
            outbreak=self._plan(entry.get("outbreak", {})),
            departure=self._plan(entry.get("departure", {})),
        )

    def _test(self, code: str, entry: dict[str, Any]) -> LabTest:
        return LabTest(
            code=code,
            name=entry["name"],
            unit=entry["unit"],
            low=entry["normal"][0],
            high=entry["normal"][1],
            decimals=entry["decimals"],
            severity=entry.get("severity", 0.0),
            flags=entry.get("flags", "HL"),
            orders=self._indexes(entry["orders"]),
        )

    def _reaction(self, entry: dict[str, Any]) -> Reaction:
        return Reaction(
            test=[test.code for test in self.tests].index(entry["test"]),
            below=entry.get("below", float("-inf")),
            above=entry.get("above", float("inf")),
            plan=self._slots("reaction", entry["orders"]),
        )

    def _order_set(self, set_id: str, entry: dict[str, Any]) -> OrderSet:
        codes = [diagnosis.code for diagnosis in self.diagnoses]
        return OrderSet(
            id=set_id,
            name=entry["name"],
            diagnoses=tuple(codes.index(code) for code in entry["diagnoses"]),
            stale=self._indexes(entry.get("stale", [])),
            missing=self._indexes(entry.get("missing", [])),
        )


@cache
def load_catalogue() -> Catalogue:
    return Catalogue()


@cache
def _frequencies() -> dict[str, str]:
    return {drug: frequency for frequency, drugs in read_data(__file__, "frequencies").items() for drug in drugs}


def _medications() -> dict[str, Order]:
    formulary_numbers = count(1001)
    orders = {}
    for key, names in read_data(__file__, "medications").items():
        drug, route = key.split("/")
        route_group, route_spellings = ROUTES[route]
        products = [(f"RX{next(formulary_numbers)}", name) for name in names]
        orders[key] = Order(
            category="medication",
            items=tuple(f"medication:{ingredient}/{route_group}" for ingredient in drug.split("+")),
            spellings=tuple(Spelling(code, name, spelt) for code, name in products for spelt in route_spellings),
            ingredients=tuple(drug.replace("-", " ").split("+")),
        )
    return orders


def _other_orders() -> dict[str, Order]:
    return {
        code: Order(category, (f"{category}:{code}",), (Spelling(code, name),))
        for category, names in read_data(__file__, "other_orders").items()
        for code, name in names.items()
    }
