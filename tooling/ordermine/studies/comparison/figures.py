"""What patients got; and ROC curves, precision and recall, with a panel for each diagnosis."""

import textwrap
from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING, Any

from ordermine.core.rows import Row
from ordermine.engines.working_copy import WorkingCopy
from ordermine.studies.comparison.answer import entry_name, shown_range
from ordermine.studies.comparison.contrast import ORDER_SET, Contrast, Design
from ordermine.studies.comparison.differences import DIFFERS, ORDER_MARGIN, SIDES
from ordermine.studies.results import about, least_shown, new_figure

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure

# The lower line is wider, so that it shows where the two coincide.
STYLES: dict[str, dict[str, Any]] = {
    "treated": {"color": "#0072b2", "linewidth": 3},
    "control": {"color": "#e69f00", "linewidth": 1.4},
    ORDER_SET: {"color": "#333333"},
}
COLUMNS = 3
MAX_PANELS = 12
MARKED_K = 10
MAX_ORDERS = 20


def draw_orders(copy: WorkingCopy, orders: Sequence[Row], design: Design, caption: str) -> dict[str, Figure]:
    """The first of `orders`. A small cell is drawn only as the range that it lies in."""
    least = least_shown(design.min_cell_size)
    rows = [
        row
        for row in orders
        if row["p_value"] is not None and min(row["treated_patients"], row["control_patients"]) >= 2 * least
    ][:MAX_ORDERS]
    if not rows:
        return {}
    figure = new_figure(copy, 12, 2 + 0.36 * len(rows))
    figure.suptitle("What patients got on the first day: the clearest differences")
    shares, gaps = figure.subplots(1, 2, sharey=True)
    for side, name, marker in zip(SIDES, design.cohorts, "os", strict=True):
        shares.plot([], marker, color=STYLES[side]["color"], label=name[:40].lstrip("_"))
    gaps.axvspan(-100 * ORDER_MARGIN, 100 * ORDER_MARGIN, color="#f0f0f0")
    gaps.axvline(0, color="#999999", linewidth=1)
    for place, row in enumerate(rows):
        _draw_order(shares, gaps, place, row, design)
    labels = [f"{textwrap.shorten(entry_name(row), 90, placeholder='...')}\n{_sizes(row, design)}" for row in rows]
    shares.set_yticks(range(len(rows)), labels, fontsize=9)
    shares.set(xlim=(0, 100), ylim=(len(rows) - 0.5, -0.5), xlabel="Admissions, %")
    shares.legend(loc="lower center", bbox_to_anchor=(0.5, 1), ncols=2, fontsize=10, frameon=False)
    gaps.use_sticky_edges = False
    gaps.set_xlabel("Difference in points, with its 95% interval")
    for axes in (shares, gaps):
        axes.grid(axis="y", color="#eeeeee")
    _caption(
        figure,
        f"Black differs beyond chance, and grey may not. The band is {100 * ORDER_MARGIN:.0f} points either way. Where "
        f"few had an order or few did not, a thick bar gives only the range that holds the figure. {caption}",
    )
    return {"comparison_orders": figure}


def _draw_order(shares: Axes, gaps: Axes, place: int, row: Row, design: Design) -> None:
    def draw(axes: Axes, low: float, high: float, marker: str, colour: str) -> None:
        if low == high:
            axes.plot(100 * low, place, marker, color=colour)
        else:
            axes.barh(place, 100 * (high - low), 0.35, 100 * low, color=colour, alpha=0.6)

    treated, control = (shown_range(row, side, design.min_cell_size) for side in SIDES)
    draw(shares, *treated, "o", STYLES["treated"]["color"])
    draw(shares, *control, "s", STYLES["control"]["color"])
    colour = "black" if row["verdict"] == DIFFERS else "#999999"
    low, high = treated[0] - control[1], treated[1] - control[0]
    draw(gaps, low, high, "o", colour)
    if low == high:
        gaps.plot([100 * row["difference_lower"], 100 * row["difference_upper"]], [place, place], color=colour)


def _sizes(row: Row, design: Design) -> str:
    least = least_shown(design.min_cell_size)
    sizes = (row[f"{side}_patients"] for side in SIDES)
    return (
        " and ".join(f"about {about(size):,}" if size >= least else f"under {least}" for size in sizes) + " admissions"
    )


def _caption(figure: Figure, caption: str) -> None:
    figure.supxlabel(textwrap.fill(caption, int(figure.get_figwidth() * 15)), fontsize=8, color="#555555")


def draw_comparison(
    copy: WorkingCopy, contrasts: Sequence[Contrast], design: Design, caption: str
) -> dict[str, Figure]:
    figures = {}
    judged = [found for found in contrasts if found.auc]
    main = [found for found in judged if not found.summary["without_order_sets"]][:MAX_PANELS]
    sensitivity = [found for found in judged if found.summary["without_order_sets"]][:MAX_PANELS]
    if main:
        figures["comparison_roc"] = _roc_figure(copy, main, design, "Orders ranked by PPV, against the guideline")
        figures["comparison_precision_recall"] = _precision_figure(copy, main, design)
    if sensitivity:
        figures["comparison_roc_without_order_sets"] = _roc_figure(
            copy, sensitivity, design, "Orders ranked by PPV, without those placed through order sets"
        )
    for figure in figures.values():
        _caption(figure, caption)
    return figures


def _panels(copy: WorkingCopy, count: int, title: str, stacked: int = 1) -> tuple[Figure, list[list[Axes]]]:
    """For each diagnosis, `stacked` axes, one above the other."""
    columns, rows = min(count, COLUMNS), -(-count // COLUMNS)
    figure = new_figure(copy, max(4.2 * columns, 6), (4 if stacked == 1 else 5) * rows + 0.7)
    figure.suptitle(title)
    return figure, [
        [
            figure.add_subplot(rows * stacked, columns, (at // columns * stacked + level) * columns + at % columns + 1)
            for level in range(stacked)
        ]
        for at in range(count)
    ]


def _title(found: Contrast, design: Design) -> str:
    """With the balance of the panel's own patients, which matching overall does not assure."""
    smd = found.summary["largest_smd_in_diagnosis"]
    state = "balanced" if found.summary["is_balanced"] else "not balanced"
    balance = "balance unknown" if smd is None else f"{state}, largest SMD {smd:.2f}"
    name = textwrap.shorten(found.summary["description"], 36, placeholder="...")
    return f"{name} ({found.summary['diagnosis'].partition(':')[2][:16]})\n{_sizes(found.summary, design)}\n{balance}"


def _series(found: Contrast, points: Sequence[Row]) -> Iterator[tuple[Row, str, list[Row]]]:
    for row in found.auc:
        name = "Order set" if row["method"] == ORDER_SET else row["name"][:24].lstrip("_")
        yield row, name, [point for point in points if point["method"] == row["method"]]


def _roc_figure(copy: WorkingCopy, contrasts: Sequence[Contrast], design: Design, title: str) -> Figure:
    figure, panels = _panels(copy, len(contrasts), title)
    for found, (axes,) in zip(contrasts, panels, strict=True):
        axes.plot([0, 1], [0, 1], color="#dddddd", linewidth=1)
        for row, name, points in _series(found, found.roc):
            axes.plot(
                [point["false_positive_rate"] for point in points],
                [point["true_positive_rate"] for point in points],
                "D" if row["method"] == ORDER_SET else "-",
                label=f"{name}: unranked, so no AUC"
                if row["method"] == ORDER_SET
                else f"{name}: {row['auc']:.2f} ({row['auc_lower']:.2f} to {row['auc_upper']:.2f})",
                **STYLES[row["method"]],
            )
        axes.set_title(f"{_title(found, design)}\nThe paper's verdict: {found.summary['verdict']}", fontsize=9)
        axes.set(xlabel="1 - specificity", ylabel="Sensitivity")
        axes.legend(loc="lower right", fontsize=8, title="AUC (95% interval)", title_fontsize=8)
    return figure


def _precision_figure(copy: WorkingCopy, contrasts: Sequence[Contrast], design: Design) -> Figure:
    title = f"The top K orders by PPV, against the guideline\nMarked: K = {MARKED_K}, and the order set's size"
    figure, panels = _panels(copy, len(contrasts), title, stacked=2)
    for found, (upper, lower) in zip(contrasts, panels, strict=True):
        marked = {MARKED_K, sum(point["method"] == ORDER_SET for point in found.precision)}
        for axes, measure in ((upper, "precision"), (lower, "recall")):
            for row, name, points in _series(found, found.precision):
                places = [k - 1 for k in sorted(marked) if 0 < k <= len(points)]
                values = ", ".join(f"{points[place][measure]:.2f} at {place + 1}" for place in places)
                axes.plot(
                    [point["k"] for point in points],
                    [point[measure] for point in points],
                    "o--" if row["method"] == ORDER_SET else "o-",
                    markevery=places,
                    markersize=4,
                    label=f"{name}: {values}",
                    **STYLES[row["method"]],
                )
            axes.set(ylabel=measure.capitalize(), ylim=(0, 1.05))
            axes.legend(loc="upper right" if axes is upper else "lower right", fontsize=7)
        upper.set_title(_title(found, design), fontsize=9)
        lower.set_xlabel("K")
    return figure
