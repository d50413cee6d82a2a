"""Ingredients that nearly always come together, as the published learned sets show."""

from collections.abc import Collection
from dataclasses import replace
from typing import NamedTuple

from ordermine.core.database import Connection, query
from ordermine.outputs.exporting.drafts import AS_NEEDED, Order

# A product's name joins its ingredients with hyphens. Hydrocodone has such a name and no part, since acetaminophen is
# also given alone.
COMBINED = """
select distinct order_item, coalesce(part_of_item, order_item) as lead_item, order_description
from (select *, split(lower(split_part(order_description, ' (', 1)), '-') as names from learned_order_sets)
where len(names) > 1 and list_contains(names, replace(regexp_extract(order_item, '^medication:([^/]+)', 1), '-', ' '))
    and starts_with(order_item, 'medication:')
order by all
"""


class Product(NamedTuple):
    name: str
    lead: str


def combination_products(published: Connection) -> dict[str, Product]:
    """By the item of each ingredient. A product's lead is the one that stands for all."""
    products = {}
    for row in query(published, COMBINED):
        part, lead = (row[column].removesuffix(AS_NEEDED) for column in ("order_item", "lead_item"))
        products[part] = products[lead] = Product(row["order_description"], lead)
    return products


def products_among(items: Collection[str], products: dict[str, Product]) -> dict[str, Product]:
    """Those whose every part is there. A set that lists ampicillin alone means no sulbactam."""
    lacking = {product.lead for item, product in products.items() if item not in items}
    return {item: product for item, product in products.items() if product.lead not in lacking}


def as_products(orders: dict[str, Order], products: dict[str, Product]) -> list[Order]:
    """A set lists ingredients, but piperacillin and tazobactam are one order, and its dose is that of both."""
    whole: dict[str, Order] = {}
    parts = {item for item, product in products.items() if product.lead != item}
    for item in sorted(orders, key=parts.__contains__):
        if not (product := products.get(item)):
            whole[item] = orders[item]
            continue
        first = whole.get(product.lead, orders[item])
        # A decision on one ingredient is about the product.
        decided = first if first.change or not orders[item].change else orders[item]
        whole[product.lead] = replace(
            first, name=product.name, change=decided.change, is_prechecked=decided.is_prechecked
        )
    return list(whole.values())
