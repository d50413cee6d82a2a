"""Commands that ask a built workspace."""

from contextlib import ExitStack
from functools import cache
from itertools import groupby
from pathlib import Path
from typing import Annotated

import typer

import ordermine
from ordermine.cli.options import CategoryOption, FormatOption, ModelOption, TopOption, WorkspaceOption, listed
from ordermine.cli.output import Format, progress_display, show
from ordermine.core.errors import SettingError
from ordermine.core.rows import Row, Rows
from ordermine.core.settings import DEFAULTS, RANKERS, WORKSPACE

RECOMMENDATION_COLUMNS = ("rank", "order_item", "description", "score", "ppv", "prevalence", "relative_risk", "p_value")
RANKER_HELP = f"{', '.join(RANKERS)}. [default: ppv, or for several items learned once it has beaten ppv]"

RARE_ALTERNATIVE = 0.1


def search(
    words: Annotated[list[str], typer.Argument(help="Words of a name, or a code.")],
    workspace: WorkspaceOption = WORKSPACE,
    categories: CategoryOption = None,
    top: TopOption = DEFAULTS.search.top,
    output_format: FormatOption = Format.TABLE,
) -> None:
    """Find items by words or code.

    Example: ordermine search blood culture
    """
    rows = ordermine.search(" ".join(words), workspace=workspace, categories=listed(categories), top=top)
    show(rows, output_format, ["item", "description", "instance_count", "is_candidate"])


def recommend(
    items: Annotated[list[str] | None, typer.Argument(metavar="ITEM...", help="Item keys, as search gives.")] = None,
    cases: Annotated[Path | None, typer.Option(metavar="FILE", help="A file of case_id and item instead.")] = None,
    workspace: WorkspaceOption = WORKSPACE,
    model: ModelOption = None,
    ranker: Annotated[str | None, typer.Option(metavar="NAME", help=RANKER_HELP)] = None,
    top: TopOption = DEFAULTS.recommend.top,
    categories: CategoryOption = None,
    min_prevalence: Annotated[float, typer.Option(help="Leave out orders rarer than this, 0 to 1.")] = 0,
    explain: Annotated[bool, typer.Option("--explain", help="Show each query item's part of the score.")] = False,
    site: Annotated[str | None, typer.Option(metavar="NAME", help="For learned: the patient's site.")] = None,
    hours_since_arrival: Annotated[
        float | None, typer.Option(metavar="HOURS", help="For learned: how long ago the patient arrived.")
    ] = None,
    hours_ago: Annotated[
        list[str] | None,
        typer.Option(metavar="ITEM=HOURS", help="For learned: when an item was first recorded. Repeat it for others."),
    ] = None,
    at_order_set: Annotated[
        bool, typer.Option("--at-order-set", help="For learned: an order set is being opened.")
    ] = False,
    output_format: FormatOption = Format.TABLE,
) -> None:
    """Rank the orders that follow one item or several.

    Example: ordermine recommend admission_diagnosis:icd9/486 --ranker p-value
    """
    if bool(items) == bool(cases):
        raise SettingError("Give either items or --cases. ordermine search finds the items' keys.")
    options = {name: value for name, value in locals().items() if name not in ("items", "cases", "output_format")}
    options["categories"] = listed(categories)
    if unpaired := [given for given in hours_ago or [] if "=" not in given]:
        raise SettingError(f"--hours-ago takes ITEM=HOURS, such as lab:CBC=0.5, not '{unpaired[0]}'.")
    options["hours_ago"] = dict(given.rsplit("=", 1) for given in hours_ago or [])
    with ExitStack() as displays:
        # Only a fit reports progress, and a display takes time to start.
        display = cache(lambda: displays.enter_context(progress_display()))
        options["progress"] = lambda activity, done: display()(activity, done)
        rows = ordermine.recommend_cases(cases, **options) if cases else ordermine.recommend(items or [], **options)
    wanted = ("case_id", *RECOMMENDATION_COLUMNS, "baseline", "contributions")
    show(rows, output_format, [column for column in wanted if column in rows.columns])


def order_set(
    words: Annotated[list[str], typer.Argument(metavar="NAME", help="A diagnosis or team: its key, code or name.")],
    workspace: WorkspaceOption = WORKSPACE,
    model: ModelOption = None,
    output_format: FormatOption = Format.TABLE,
) -> None:
    """Show what patients with a diagnosis get on their first day, as an order set.

    Example: ordermine order-set pneumonia
    """
    show_order_set(ordermine.order_set(" ".join(words), workspace=workspace, model=model), output_format)


def show_order_set(rows: Rows, output_format: Format = Format.TABLE) -> None:
    if output_format is not Format.TABLE:
        show(rows, output_format)
        return
    lines = Rows(["order", "rate", "vs others", "usually", "hour"], notes=rows.notes)
    # A group's first alternative always stays.
    shown = [
        row
        for before, row in zip([rows[0], *rows], rows, strict=False)
        if not 0 < row["depth"] <= before["depth"] or (row["rate"] or 1) >= RARE_ALTERNATIVE
    ]
    for section, own in groupby(shown, lambda row: row["section"]):
        lines.append(dict.fromkeys(lines.columns) | {"order": section.upper()})
        lines.extend(dict(zip(lines.columns, _order_set_cells(row), strict=True)) for row in own)
    lines.notes = [
        "[x] is pre-checked. Hours count from the arrival; the usual dose and frequency have their shares.",
        *[f"Alternatives under {RARE_ALTERNATIVE:.0%} are mostly left out: --format csv has all."] * (shown != rows),
        *lines.notes,
    ]
    show(lines)


def _order_set_cells(row: Row) -> tuple[object, ...]:
    name = f"{'  ' * row['depth']}[{'x' if row['is_prechecked'] else ' '}] {row['order_description']}"
    rate = f"{row['rate_lower']:.0%} or more" if row["rate"] is None else f"{row['rate']:.0%}"
    risk = "routine" if row["is_routine"] else row["relative_risk"] and f"{row['relative_risk']:.1f}x"
    return name + " (any)" * row["is_group"], rate, risk, row["usual_order"], row["median_hours"]


COMMANDS = (search, recommend, order_set)
