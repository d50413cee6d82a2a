"""A draft as a table, for the analyst who builds the set by hand."""

import csv
from io import BytesIO, StringIO
from typing import Any

from ordermine.core.rows import Row
from ordermine.core.spreadsheets import inert
from ordermine.outputs.exporting.codes import Codes
from ordermine.outputs.exporting.dosage import to_complete
from ordermine.outputs.exporting.drafts import CAUTION, Draft, Order, Origin

# With their widths.
COLUMNS = {
    **{"Section": 24, "Group": 24, "Order": 42, "Kind": 12, "Pre-checked": 14, "Dose": 12, "Route": 14},
    **{"Frequency": 18, "As needed": 12, "To complete": 24, "Change": 44, "Rate": 8, "Dose share": 13},
    **{"Frequency share": 18, "Key": 36, "Standard code": 16, "Code system": 44},
}
SHARES = ("Rate", "Dose share", "Frequency share")
ABOUT, BUILD = "About", "Build"


def csv_file(draft: Draft, origin: Origin, codes: Codes) -> bytes:
    """It has one sheet, so the notes go in the first row."""
    writer = csv.DictWriter(text := StringIO(), ["Order set", *COLUMNS, BUILD, ABOUT])
    writer.writeheader()
    for number, row in enumerate(_rows(draft, codes)):
        row |= {"Order set": draft.title, BUILD: origin.build, ABOUT: "" if number else " ".join(_notes(draft, origin))}
        writer.writerow({column: _csv_cell(value) for column, value in row.items()})
    # Excel reads UTF-8 only after a byte-order mark.
    return text.getvalue().encode("utf-8-sig")


def xlsx_file(draft: Draft, origin: Origin, codes: Codes) -> bytes:
    from xlsxwriter import Workbook

    rows, notes = _rows(draft, codes), _notes(draft, origin)
    with Workbook(file := BytesIO(), {"in_memory": True}) as book:
        bold, percent = book.add_format({"bold": True}), book.add_format({"num_format": "0%", "valign": "top"})
        # As text, a cell stays what it is even when someone edits it.
        text = book.add_format({"num_format": "@", "text_wrap": True, "valign": "top"})
        orders, about = book.add_worksheet("Orders"), book.add_worksheet(ABOUT)
        orders.write_string(0, 0, draft.title, bold)
        orders.write_string(1, 0, f"{CAUTION} The sheet {ABOUT} says how it was made.")
        for place, (column, width) in enumerate(COLUMNS.items()):
            orders.set_column(place, place, width)
            orders.write_string(2, place, column, bold)
            for number, row in enumerate(rows, 3):
                if column in SHARES and row[column] is not None:
                    orders.write_number(number, place, row[column], percent)
                elif row[column]:
                    orders.write_string(number, place, row[column], text)
        orders.freeze_panes(3, 0)
        orders.autofilter(2, 0, len(rows) + 2, len(COLUMNS) - 1)
        about.set_column(0, 0, 120)
        for number, line in enumerate([draft.title, *notes, f"{BUILD} {origin.build}"]):
            about.write_string(number, 0, line, text)
    return file.getvalue()


def _notes(draft: Draft, origin: Origin) -> list[str]:
    return [*origin.notes, *draft.notes, CAUTION]


def _rows(draft: Draft, codes: Codes) -> list[Row]:
    rows, groups = [], list[str]()
    for order in draft.orders:
        groups[order.depth :] = [order.name] * order.is_group
        rows.append(_row(order, codes) | {"Group": " > ".join(groups[: order.depth])})
    gone = {"Section": "To remove", "Pre-checked": None, "To complete": None}
    return rows + [_row(order, codes) | gone for order in draft.removed]


def _row(order: Order, codes: Codes) -> Row:
    system, code = codes.standard(order.item) or (None, None)
    return {
        "Section": order.section,
        "Group": None,
        "Order": order.name,
        "Kind": order.category,
        "Pre-checked": None if order.is_group else "yes" if order.is_prechecked else "no",
        "Dose": order.dose,
        "Route": order.route,
        "Frequency": order.frequency,
        "As needed": "yes" if order.is_as_needed else None,
        "To complete": to_complete(order),
        "Change": order.change,
        "Rate": order.rate,
        "Dose share": order.dose_share,
        "Frequency share": order.frequency_share,
        "Key": order.item,
        "Standard code": code,
        "Code system": system,
    }


def _csv_cell(value: Any) -> Any:
    if isinstance(value, float):
        return round(value, 3)
    return inert(value) if isinstance(value, str) else value
