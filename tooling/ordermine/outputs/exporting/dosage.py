"""The usual dose and frequency as FHIR's structures. What could be read in two ways stays text."""

import re
from typing import Any

from ordermine.outputs.exporting.drafts import Order

Element = dict[str, Any]

UCUM = "http://unitsofmeasure.org"
ROUTES = "urn:ordermine:route"
# Only amounts of the drug itself. A tablet or a millilitre is no dose until a product gives it a strength.
UNITS = {"g": "g", "mg": "mg", "mcg": "ug", "mEq": "meq", "mmol": "mmol", "units": "{Units}"}
NUMBER = r"\d+(?:\.\d+)?"
# The spellings are those of the macros plain_dose and plain_frequency.
DOSE = re.compile(rf"({NUMBER})(?:-({NUMBER}))? ({'|'.join(UNITS)})(/kg)?(/h|/min)?")
EVERY = re.compile(r"every ([1-9]\d*) (h|min)")
TIMES_A_DAY = {"daily": 1, "twice daily": 2, "three times daily": 3, "four times daily": 4}


def dosage(order: Order) -> Element:
    """Empty if nothing is known of how the drug is given."""
    route = order.route and {"coding": [{"system": ROUTES, "code": order.route}], "text": order.route}
    parts = {
        "text": order.instruction,
        "timing": order.frequency and timing(order.frequency),
        # False would say that it is scheduled, which is not known of an order that few had.
        "asNeededBoolean": order.is_as_needed,
        "route": route,
        "doseAndRate": order.dose and dose_and_rate(order.dose),
    }
    return {name: part for name, part in parts.items() if part}


def dose_and_rate(dose: str) -> list[Element]:
    if not (match := DOSE.fullmatch(dose)):
        return []
    low, high, unit, per_weight, per_time = match.groups("")
    per, kind = per_weight + per_time, "rate" if per_time else "dose"

    def quantity(text: str) -> Element:
        value = float(text) if "." in text else int(text)
        return {"value": value, "unit": unit + per, "system": UCUM, "code": UNITS[unit] + per}

    if not high:
        return [{f"{kind}Quantity": quantity(low)}]
    # "5-325 mg" is the strengths of a product's two ingredients, and no range.
    is_range = float(low) < float(high) <= 5 * float(low)
    return [{f"{kind}Range": {"low": quantity(low), "high": quantity(high)}}] if is_range else []


def timing(frequency: str) -> Element:
    repeat: Element = {}
    if frequency in TIMES_A_DAY:
        repeat = {"frequency": TIMES_A_DAY[frequency], "period": 1, "periodUnit": "d"}
    elif every := EVERY.fullmatch(frequency):
        repeat = {"frequency": 1, "period": int(every[1]), "periodUnit": every[2]}
    elif frequency == "at bedtime":
        repeat = {"frequency": 1, "period": 1, "periodUnit": "d", "when": ["HS"]}
    elif frequency == "once":
        repeat = {"count": 1}
    return ({"repeat": repeat} if repeat else {}) | {"code": {"text": frequency}}


def to_complete(order: Order) -> str:
    """What a pharmacist must supply before it can be ordered."""
    if order.lacks_members:
        return "the choice of orders, since no single one is common enough to list"
    if order.category != "medication":
        return ""
    lacking = {
        "dose": not order.dose,
        "strength": order.dose and not dose_and_rate(order.dose),
        "route": not order.route,
        "frequency": not order.frequency,
        "indication": order.is_as_needed,
    }
    return ", ".join(name for name, is_lacking in lacking.items() if is_lacking)
