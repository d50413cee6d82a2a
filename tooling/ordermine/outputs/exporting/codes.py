"""The standard code of an item, where the source gives evidence of one."""

import re
from collections.abc import Collection
from dataclasses import dataclass

from ordermine.core.database import Connection

RXNORM = "http://www.nlm.nih.gov/research/umls/rxnorm"
# A code is standard only if it names its system, as in icd9/486 or LOINC/2345-7.
SYSTEMS = {
    "icd9": "http://hl7.org/fhir/sid/icd-9-cm",
    "icd10": "http://hl7.org/fhir/sid/icd-10-cm",
    "loinc": "http://loinc.org",
    "rxnorm": RXNORM,
    "snomed": "http://snomed.info/sct",
    "cpt4": "http://www.ama-assn.org/go/cpt",
}
RXCUIS = """
select ingredient, min(ingredient_rxcui) from ordermine__distinct_order_ingredients
group by ingredient having count(distinct ingredient_rxcui) = 1
"""


def read_rxcuis(warehouse: Connection) -> dict[str, str]:
    return dict(warehouse.execute(RXCUIS).fetchall())


@dataclass(frozen=True)
class Codes:
    rxcuis: dict[str, str]
    combinations: Collection[str]

    def standard(self, item: str) -> tuple[str, str] | None:
        """Its system and code."""
        category, _, code = item.partition(":")
        prefix, _, rest = code.partition("/")
        if category == "medication":
            # One ingredient's code would order the wrong drug in place of a combination.
            system, standard = RXNORM, "" if item in self.combinations else self.rxcuis.get(prefix, "")
        else:
            system, standard = SYSTEMS.get(prefix.lower(), ""), rest
        # ICD's chapters and blocks, such as 480-488, are ranges and not codes.
        pattern = r"[\w.]+" if prefix.startswith("icd") else r"[\w.-]+"
        return (system, standard) if system and re.fullmatch(pattern, standard) else None
