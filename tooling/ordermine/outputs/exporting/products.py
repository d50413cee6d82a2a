"""Ingredients that nearly always come together, as the published learned sets show."""

from typing import NamedTuple

from ordermine.core.database import Connection, query
from ordermine.outputs.exporting.drafts import AS_NEEDED


class Product(NamedTuple):
    name: str
    lead: str


def combination_products(published: Connection) -> dict[str, Product]:
    """By the item of each ingredient. A product's lead is the one that stands for all."""
    parts = query(
        published,
        "select distinct order_item, part_of_item, order_description from learned_order_sets "
        "where part_of_item is not null order by is_as_needed desc, order_description",
    )
    products = {}
    for row in parts:
        part, lead = (row[column].removesuffix(AS_NEEDED) for column in ("order_item", "part_of_item"))
        products[part] = products[lead] = Product(row["order_description"], lead)
    return products
