"""A draft as a FHIR R4 Bundle: one PlanDefinition, then an ActivityDefinition for each order."""

import re
from itertools import groupby
from operator import attrgetter
from typing import Any
from uuid import NAMESPACE_URL, uuid5

from ordermine.outputs.exporting.codes import Codes
from ordermine.outputs.exporting.dosage import Element, dosage, timing, to_complete
from ordermine.outputs.exporting.drafts import CAUTION, Draft, Order, Origin

TERMINOLOGY = "http://terminology.hl7.org/CodeSystem"
LOCAL_SYSTEM = "urn:ordermine:item"
ORDER_SETS = "urn:ordermine:order-set"
SYNTHETIC = {"system": f"{TERMINOLOGY}/v3-ActReason", "code": "HTEST", "display": "test health data"}


class BundleWriter:
    def __init__(self, draft: Draft, origin: Origin, codes: Codes, local_system: str) -> None:
        self.draft, self.origin, self.codes, self.local_system = draft, origin, codes, local_system

    def bundle(self) -> Element:
        activities = [self._activity(order) for order in self.draft.orders if not order.is_group]
        entries = [{"fullUrl": resource["url"], "resource": resource} for resource in (self._plan(), *activities)]
        return dict(_tidy({"resourceType": "Bundle", "meta": self._meta(), "type": "collection", "entry": entries}))

    def _plan(self) -> Element:
        draft = self.draft
        removals = [f"Left out: {order.name} ({order.change})." for order in draft.removed]
        plan = self._resource("PlanDefinition", None, draft.title) | {
            "type": {"coding": [{"system": f"{TERMINOLOGY}/plan-definition-type", "code": "order-set"}]},
            "description": f"Made by ordermine from the hospital's orders. {CAUTION}",
            "usage": "\n".join([*self.origin.notes, *draft.notes, *removals]),
            "action": self._sections(),
        }
        if draft.is_retired:
            plan["status"] = "retired"
        if draft.order_set_id:
            plan["identifier"] = [{"system": ORDER_SETS, "value": draft.order_set_id}]
        if draft.diagnosis:
            focus = {"system": f"{TERMINOLOGY}/usage-context-type", "code": "focus"}
            plan["useContext"] = [{"code": focus, "valueCodeableConcept": self._concept(*draft.diagnosis)}]
        return plan

    def _sections(self) -> list[Element]:
        sections = []
        for title, orders in groupby(self.draft.orders, attrgetter("section")):
            # The last action at each depth, which holds those that follow it more deeply.
            holders: list[Element] = [{"title": title, "groupingBehavior": "visual-group", "selectionBehavior": "any"}]
            sections.append(holders[0])
            for order in orders:
                holders[order.depth + 1 :] = [self._action(order)]
                holders[-2].setdefault("action", []).append(holders[-1])
        return sections

    def _action(self, order: Order) -> Element:
        action: Element = {"title": order.name, "description": _evidence(order)}
        if order.is_group:
            # The records do not show that alternatives exclude each other: two antibiotics are often given together.
            return action | {"groupingBehavior": "logical-group", "selectionBehavior": "any"}
        return action | {
            "textEquivalent": ": ".join(filter(None, (order.name, order.instruction))),
            "reason": [{"text": order.change}],
            "precheckBehavior": "yes" if order.is_prechecked else "no",
            "definitionCanonical": f"urn:uuid:{self._id(order)}",
        }

    def _activity(self, order: Order) -> Element:
        activity = self._resource("ActivityDefinition", order, order.name)
        activity |= {"topic": [{"text": order.category}], "intent": "proposal"}
        concept = self._concept(order.item, order.name)
        if order.category == "medication":
            return activity | {
                "usage": _gaps(order),
                "kind": "MedicationRequest",
                "productCodeableConcept": concept,
                "dosage": [dosage(order)],
            }
        if order.is_as_needed:
            # Outside a dosage, this is the only way to set that element of the request.
            always = {"language": "text/fhirpath", "expression": "true"}
            activity["dynamicValue"] = [{"path": "asNeeded", "expression": always}]
        when = order.frequency and timing(order.frequency)
        return activity | {"kind": "ServiceRequest", "code": concept, "timingTiming": when}

    def _resource(self, kind: str, order: Order | None, title: str) -> Element:
        return {
            "resourceType": kind,
            "id": self._id(order),
            "meta": self._meta(),
            "url": f"urn:uuid:{self._id(order)}",
            "version": self.origin.build,
            "name": _computable(kind, title),
            "title": title,
            "status": "draft",
            "experimental": self.origin.is_synthetic,
            "date": self.origin.built_on,
        }

    def _id(self, order: Order | None) -> str:
        """The same in every build, so that a later export is a new version of an earlier one."""
        own = (order.item, order.is_as_needed) if order else ()
        return str(uuid5(NAMESPACE_URL, repr((self.local_system, self.draft.key, *own))))

    def _meta(self) -> Element:
        return {"security": [SYNTHETIC]} if self.origin.is_synthetic else {}

    def _concept(self, item: str, name: str) -> Element:
        # A code may hold only single spaces.
        codings = [{"system": self.local_system, "code": " ".join(item.split())}]
        if standard := self.codes.standard(item):
            codings.append({"system": standard[0], "code": standard[1]})
        return {"coding": codings, "text": name}


def _evidence(order: Order) -> str:
    shares = {"Ordered for {:.0%} of patients.": order.rate}
    shares |= {"{:.0%} of stated doses were this one.": order.dose_share if order.dose else None}
    shares |= {"{:.0%} of stated frequencies were this one.": order.frequency_share if order.frequency else None}
    sentences = [sentence.format(share) for sentence, share in shares.items() if share is not None]
    return " ".join([*sentences, _gaps(order)])


def _gaps(order: Order) -> str:
    return f"To complete: {lacking}." if (lacking := to_complete(order)) else ""


def _computable(kind: str, title: str) -> str:
    """Invariants pdf-0 and adf-0 want a name that a program can use."""
    name = "".join(word.capitalize() for word in re.findall(r"[A-Za-z0-9]+", title))
    return (name if name[:1].isalpha() else kind + name)[:255]


def _tidy(value: Any) -> Any:
    """FHIR forbids nulls, empty elements, and most control characters."""
    if isinstance(value, dict):
        return {name: kept for name, part in value.items() if (kept := _tidy(part)) not in (None, "", [], {})}
    if isinstance(value, list):
        return [kept for part in value if (kept := _tidy(part))]
    return re.sub(r"[\x00-\x09\x0b-\x1f]", " ", value).strip() if isinstance(value, str) else value
