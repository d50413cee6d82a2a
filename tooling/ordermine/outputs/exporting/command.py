"""The command `export`."""

import json
import re
from dataclasses import replace
from pathlib import Path

from ordermine.core.database import Connection, query
from ordermine.core.errors import SettingError
from ordermine.core.keys import choose_model, diagnosis_keys
from ordermine.core.settings import WORKSPACE
from ordermine.core.workspace import Workspace
from ordermine.outputs.exporting.codes import Codes, read_rxcuis
from ordermine.outputs.exporting.dosage import Element
from ordermine.outputs.exporting.drafts import Origin
from ordermine.outputs.exporting.fhir import LOCAL_SYSTEM, BundleWriter
from ordermine.outputs.exporting.learned import learned_draft
from ordermine.outputs.exporting.products import combination_products
from ordermine.outputs.exporting.revised import find_order_set, order_sets, revised_draft
from ordermine.outputs.exporting.spreadsheets import csv_file, xlsx_file
from ordermine.outputs.releases import Release, current_release, open_release
from ordermine.outputs.writing import write_bytes
from ordermine.ranking.order_sets import read_learned_set

SPREADSHEETS = {".csv": csv_file, ".xlsx": xlsx_file}
OTHER_SPREADSHEETS = (".xls", ".xlsm", ".ods", ".tsv")
DOSES = (
    "A dose or frequency is the commonest in patients' first such order, so it may be that of a loading dose. "
    "The two are found apart. Have a pharmacist check them."
)
SYNTHETIC = "SYNTHETIC DATA: no real patient is behind this set. Do not use it for care."


def export(
    name: str,
    *,
    workspace: Path | str = WORKSPACE,
    out: Path | str | None = None,
    model: str | None = None,
    include_open: bool = False,
    local_system: str | None = None,
) -> Element:
    """An order set's id or name gives that set with the accepted changes; a diagnosis or team, its learned set.

    The result is a FHIR Bundle. `out` gets that, or a spreadsheet if it ends in .xlsx or .csv.
    """
    path = Path(out).expanduser() if out else None
    if path and path.suffix.lower() in OTHER_SPREADSHEETS:
        raise SettingError(f"End {path} in .json for FHIR, or in .xlsx or .csv for a spreadsheet.")
    if local_system is not None and not re.fullmatch(r"[a-z][a-z0-9+.-]*:\S+", local_system):
        raise SettingError(f"--local-system needs a URI, such as https://example.org/orders, not '{local_system}'.")
    home = Workspace(workspace)
    with home.read() as warehouse:
        model, key = choose_model(warehouse, model), diagnosis_keys(warehouse, [name]).get(name)
        rxcuis = read_rxcuis(warehouse)
    release = current_release(home)
    with open_release(release) as published:
        origin, products = _origin(published, release), combination_products(published)
        if order_set := find_order_set(published, name):
            draft = revised_draft(published, order_set, products, include_open)
        elif key:
            draft = learned_draft(read_learned_set(published, name, key, model))
        else:
            ids = ", ".join(row["order_set_id"] for row in order_sets(published)[:30])
            sets = f" The order sets are: {ids}." if ids else ""
            raise SettingError(f"'{name}' is no order set, diagnosis or team. ordermine search finds keys.{sets}")
    if origin.is_synthetic:
        draft = replace(draft, title=f"{draft.title}, from synthetic data")

    named = {(order.item, order.name) for order in draft.orders}
    codes = Codes(rxcuis, {item for item, product in products.items() if (item, product.name) in named})
    bundle = BundleWriter(draft, origin, codes, local_system or LOCAL_SYSTEM).bundle()
    if path and (spreadsheet := SPREADSHEETS.get(path.suffix.lower())):
        write_bytes(path, spreadsheet(draft, origin, codes))
    elif path:
        write_bytes(path, f"{json.dumps(bundle, indent=2)}\n".encode())
    return bundle


def _origin(published: Connection, release: Release) -> Origin:
    facts = query(published, "from publication")[0]
    notes = [
        *[SYNTHETIC] * bool(facts["is_synthetic"]),
        "The source's dates are shifted, so the age of its records is unknown."
        if facts["is_date_shifted"]
        else f"From records up to {facts['as_of_date']}.",
        *release.notes,
        DOSES,
    ]
    return Origin(release.build, facts["built_on"].isoformat(), bool(facts["is_synthetic"]), notes)
