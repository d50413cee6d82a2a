"""An order set in force, with the committee's changes, as a draft."""

from collections import Counter, defaultdict
from dataclasses import replace

from ordermine.core.database import Connection, query
from ordermine.core.errors import SettingError
from ordermine.core.rows import Row
from ordermine.outputs.exporting.drafts import Draft, Order
from ordermine.outputs.exporting.products import Product, as_products, products_among
from ordermine.ranking.order_sets import section_place

# An accepted change stands even when its evidence has faded, and no open suggestion overrides it.
CHANGES = """
with review as (from order_set_review where order_set_id = $id),
accepted as (
    select
        decision, order_item, decisions.order_description, true as is_accepted,
        concat(decision, ': accepted', ' on ' || decided_on, '. ' || reason) as change
    from order_set_decisions as decisions
    left join order_set_usage as listed using (order_set_id, order_item)
    -- Not is_in_set: a release that keeps earlier figures has the latest decisions, but the earlier list.
    where order_set_id = $id and outcome = 'accepted' and is_latest and problem is null and case decision
        when 'add' then listed.order_item is null
        when 'remove' then listed.order_item is not null
        when 'pre-check' then listed.is_prechecked is not true
        when 'un-check' then listed.is_prechecked
        else true
    end
),
suggested as (
    select decision, order_item, order_description, false, concat(decision, ': suggested, not decided. ', evidence)
    from review anti join accepted using (order_item)
    where coalesce(status, 'open') = 'open'
)
select changes.*, review.rate
from (from accepted union all from suggested) as changes
left join review using (decision, order_item)
order by decision <> 'add', decision = 'remove', order_item
"""
BROADER_GROUPS = """
select order_item, min(group_item) from learned_order_sets where is_group and group_item is not null group by all
"""
UNMATCHED = """
select concat_ws(' ', decision, order_description) as change, problem from order_set_decisions
where order_set_id = $id and outcome = 'accepted' and problem is not null order by all
"""


def find_order_set(published: Connection, name: str) -> Row | None:
    """By its id, or else by its name."""
    sets, typed = order_sets(published), name.strip().casefold()
    found = (
        [row for row in sets if row["order_set_id"] == name]
        or [row for row in sets if row["order_set_id"].casefold() == typed]
        or [row for row in sets if (row["order_set_name"] or "").casefold() == typed]
    )
    if len(found) > 1:
        raise SettingError(f"'{name}' could be {' or '.join(row['order_set_id'] for row in found)}. Give the id.")
    return found[0] if found else None


def order_sets(published: Connection) -> list[Row]:
    columns = "order_set_id, min(order_set_name) as order_set_name, max(version_from) as version_from"
    return query(published, f"select {columns} from order_set_usage group by all order by all")


def revised_draft(published: Connection, order_set: Row, products: dict[str, Product], include_open: bool) -> Draft:
    chosen = {"id": (set_id := order_set["order_set_id"])}
    details, listed = (
        {row["order_item"]: row for row in query(published, f"from {table} where order_set_id = $id", chosen)}
        for table in ("order_set_details", "order_set_usage")
    )
    proposed = query(published, CHANGES, chosen)
    changes = [row for row in proposed if include_open or row["is_accepted"]]
    products = products_among({*listed, *(row["order_item"] for row in changes if row["decision"] == "add")}, products)
    orders, removed = {item: _order(row, details) for item, row in listed.items()}, []
    version = f"of {order_set['version_from']}" if order_set["version_from"] else "in force"
    notes = [f"The version {version}, with accepted changes{' and open suggestions' * include_open}."]
    if left_out := len(proposed) - len(changes):
        notes.append(f"Open suggestions left out: {left_out}. Use --include-open to apply them.")

    for row in changes:
        item, decision, change = row["order_item"], row["decision"], row["change"]
        if decision == "retire":
            notes.append(f"For the whole set, {change.rstrip('.')}.")
        elif decision == "add":
            orders[item] = replace(_order(row, details), change=change)
        elif item not in orders:
            notes.append(f"Not applied: {decision} {row['order_description']}, because the set does not list it.")
        elif decision == "remove":
            removed.append(replace(orders.pop(item), change=change, is_prechecked=False))
        else:
            change = "; ".join(filter(None, (orders[item].change, change)))
            orders[item] = replace(orders[item], is_prechecked=decision == "pre-check", change=change)
    for row in query(published, UNMATCHED, chosen):
        notes.append(f"Not applied: {row['change']}, because {row['problem']}.")
    whole = as_products(orders, products)
    partly_removed = {products[order.item].name for order in removed if order.item in products}
    notes += [
        f"{order.name} stays, because only a part of it was removed." for order in whole if order.name in partly_removed
    ]

    return Draft(
        key=f"{'suggested' if include_open else 'revised'}/{set_id}",
        title=f"{order_set['order_set_name'] or set_id} (revised)",
        orders=_arranged(whole, _groups(published, whole, details)),
        notes=notes,
        removed=removed,
        order_set_id=set_id,
        is_retired=any(row["decision"] == "retire" and row["is_accepted"] for row in changes),
    )


def _order(row: Row, details: dict[str, Row]) -> Order:
    # A workspace that an earlier release built has no details.
    detail = details.get(item := row["order_item"], {})
    route = item.partition("/")[2] if item.startswith("medication:") else ""
    return Order(
        item=item,
        name=row["order_description"] or item,
        section=detail.get("section") or item.partition(":")[0].capitalize(),
        is_prechecked=bool(row.get("is_prechecked")),
        is_as_needed=bool(detail.get("is_as_needed", row.get("is_as_needed"))),
        rate=row["rate"],
        dose=detail.get("usual_dose"),
        route=None if route in ("", "unspecified") else route,
        frequency=detail.get("usual_frequency"),
    )


def _groups(published: Connection, orders: list[Order], details: dict[str, Row]) -> dict[str, tuple[str, str]]:
    """The key and name of each order's group. One that is now alone there moves to a broader group of the set."""
    names = {row["group_item"]: row["group_description"] for row in details.values() if row["group_item"]}
    own: dict[str, str] = {order.item: details.get(order.item, {}).get("group_item") or "" for order in orders}
    broader: dict[str, str] = dict(published.execute(BROADER_GROUPS).fetchall())
    sizes = Counter(own.values())
    placed = {item: group if sizes[group] > 1 else broader.get(group, group) for item, group in own.items()}
    return {item: (group, names[group]) for item, group in placed.items() if group in names}


def _arranged(orders: list[Order], groups: dict[str, tuple[str, str]]) -> list[Order]:
    """In sections, commonest first, with alternatives under their group."""
    sections: dict[str, dict[tuple[str, str], list[Order]]] = defaultdict(lambda: defaultdict(list))
    for order in sorted(orders, key=lambda order: (_place(order), -(order.rate or 0), order.name)):
        sections[order.section][groups.get(order.item, (order.item, order.name))].append(order)
    arranged = []
    for section, entries in sections.items():
        for group, members in entries.items():
            if is_choice := len(members) > 1:
                arranged.append(Order(*group, section, is_group=True))
            arranged += [replace(member, depth=int(is_choice)) for member in members]
    return arranged


def _place(order: Order) -> tuple[bool, int, bool]:
    return section_place(order.is_as_needed, order.category, order.section)
