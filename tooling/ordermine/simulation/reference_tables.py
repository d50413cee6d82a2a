"""The extract's files that describe the hospital and hold no patients."""

from collections.abc import Iterator

import numpy as np

from ordermine.simulation.catalogue import Catalogue
from ordermine.simulation.clock import date_of
from ordermine.simulation.csv_files import Table, table_of_rows
from ordermine.simulation.order_sets import Version
from ordermine.simulation.population import ZIP_INCOMES


def reference_tables(catalogue: Catalogue, versions: list[Version]) -> dict[str, Table]:
    ingredients = {
        (spelling.code, ingredient)
        for order in catalogue.orders
        for spelling in order.spellings
        for ingredient in order.ingredients
    }
    version_header = ["order_set_id", "order_set_name", "valid_from", "valid_to"]
    order_set_header = [*version_header, "category", "code", "name", "route", "is_prechecked"]
    return {
        "order_sets.csv": table_of_rows(order_set_header, _order_set_rows(catalogue, versions)),
        "medication_ingredients.csv": table_of_rows(["medication_code", "ingredient_name"], sorted(ingredients)),
        "diagnosis_names.csv": table_of_rows(
            ["icd_version", "icd_code", "description"], ((9, *entry) for entry in catalogue.diagnosis_names.items())
        ),
        "zip_incomes.csv": table_of_rows(["zip_code", "median_household_income"], ZIP_INCOMES.items()),
    }


def _order_set_rows(catalogue: Catalogue, versions: list[Version]) -> Iterator[tuple[str, ...]]:
    for version in versions:
        for index in np.flatnonzero(version.is_listed):
            order = catalogue.orders[index]
            spelling = order.spellings[0]
            yield (
                version.order_set.id,
                version.order_set.name,
                f"{date_of(version.first_day)} 00:00:00",
                "" if version.is_current else f"{date_of(version.end_day)} 00:00:00",
                order.category,
                spelling.code,
                spelling.name,
                spelling.route,
                "true" if version.is_prechecked[index] else "false",
            )
