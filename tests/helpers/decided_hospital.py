"""The hospital of committee_support, with drugs that have doses, and a committee that has met."""

import csv

import ordermine
from committee_support import write_hospital
from support import write_csv

REASON = '=HYPERLINK("x")'
DECISIONS = [
    ("PNA", "add", "lab:LOINC/2345-7", "accepted", "2013-01-05", REASON),
    ("PNA", "remove", "lab:STALE", "accepted", "2013-01-05", "Obsolete"),
    ("PNA", "pre-check", "lab:USUAL", "rejected", "2013-01-05", ""),
    ("PNA", "pre-check", "lab:USUAL", "accepted", "2013-02-05", "On second thoughts"),
    ("PNA", "add", "lab:REJECTED", "rejected", "2013-01-05", ""),
    ("PNA", "add", "lab:MISSING", "deferred", "2013-01-05", ""),
    # The evidence never suggested these.
    ("PNA", "pre-check", "medication:tazobactam/iv", "accepted", "2013-01-05", ""),
    ("PNA", "un-check", "lab:NEARLY", "accepted", "2013-01-05", ""),
    ("PNA", "add", "lab:TYPO", "accepted", "2013-01-05", ""),
    ("IDLE", "retire", "", "accepted", "2013-01-05", ""),
]
# Code, name, ingredients, dose and frequency. Each pneumonia patient gets one of the two.
ANTIBIOTICS = [
    ("M3", "piperacillin-tazobactam", {"piperacillin": "8339", "tazobactam": "37617"}, "3.375 g", "Q6H"),
    ("M1", "ceftriaxone", {"ceftriaxone": "2193"}, "1000 mg", "daily"),
]


def build_decided_hospital(folder):
    """Gives its workspace."""
    source = write_hospital(folder / "hospital")

    def rows(name):
        with (source / name).open(newline="") as file:
            return list(csv.reader(file))

    header, *given = rows("medication_orders.csv")
    morphine = [row for row in given if row[3] == "M2"]
    drugs = [(*row, "2-4 mg", "Q4H") for row in morphine]
    for number, row in enumerate(morphine):
        code, name, _, dose, frequency = ANTIBIOTICS[number % 2]
        drugs.append((*row[:3], code, name, "IV", False, dose, frequency))
    drugs += [(*stay[:3], "M4", "aspirin", "PO", False, "81 mg", "daily") for stay in rows("encounters.csv")[401:431]]
    write_csv(source / "medication_orders.csv", [*header, "dose", "frequency"], drugs)

    header, *known = rows("medication_ingredients.csv")
    write_csv(source / "medication_ingredients.csv", header, [*known, *(("M3", *i) for i in ANTIBIOTICS[0][2].items())])
    header, *listed = rows("order_sets.csv")
    listed += [(*listed[0][:3], "medication", code, name, "IV", False) for code, name, *_ in ANTIBIOTICS]
    write_csv(source / "order_sets.csv", header, listed)
    write_csv(source / "review_decisions.csv", "order_set_id,decision,item,outcome,decided_on,reason", DECISIONS)
    ordermine.build("extract", source, workspace=folder / "workspace", config={"min_item_instances": 1})
    return folder / "workspace"
