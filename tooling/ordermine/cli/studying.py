"""Commands that measure prediction, and how fast practice changes."""

from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

import ordermine
from ordermine.cli.options import CategoryOption, FormatOption, ModelOption, WorkspaceOption, call, listed
from ordermine.cli.output import Format, show
from ordermine.core.errors import SettingError, check_choice
from ordermine.core.rows import Rows
from ordermine.core.settings import DEFAULTS, WORKSPACE

if TYPE_CHECKING:
    from ordermine.studies.results import Study

PERIOD_HELP = "A year, or START..END."
TestPeriodOption = Annotated[
    str | None, typer.Option(metavar="PERIOD", help=f"{PERIOD_HELP} [default: the last fifth, up to a year]")
]
FollowUpOption = Annotated[float, typer.Option(help="How soon an order must follow to count, 1 to 1440.")]
MonthsOption = Annotated[list[str] | None, typer.Option(metavar="A,B,...", help="Windows to try, in months.")]
DaysOption = Annotated[float, typer.Option(help="Within how many days of arrival.")]
ByOption = Annotated[str, typer.Option(metavar="KIND", help="site, team or clinician.")]
TableOption = Annotated[str | None, typer.Option(metavar="NAME", help="Print this stored table, not the main one.")]

TABLE_COLUMNS = {
    "accuracy": ("method", "patients", "instances", "precision", "recall", "auc", "weighted_recall"),
    "accuracy_tests": ("method", "other_method", "metric", "difference", "p_value"),
    "calibration": ("method", "band_from", "band_until", "predictions", "predicted", "observed"),
    "tuning": ("candidate", "half_life_days", "score", "gain", "is_best", "is_plausible"),
    "stability": ("item", "description", "first_patients", "second_patients", "rbo", "noise_rbo", "p_value"),
    "stability_lists": ("first_description", "overlap", "rank", "fractional_overlap", "second_description"),
    "outcome_accuracy": (
        "model_name",
        "start_time",
        "end_time",
        "cases",
        "events",
        "auc",
        "difference",
        "compared_with",
    ),
    "follow_up_accuracy": ("follow_up_minutes", "method", "cases", "precision", "recall"),
    "variation": ("unit", "admissions", "observed", "expected", "rate", "p_value", "stands_out"),
    "variation_summary": ("kind", "units", "admissions", "observed", "spread", "p_value", "standing_out"),
}


def evaluate(
    workspace: WorkspaceOption = WORKSPACE,
    model: Annotated[list[str] | None, typer.Option(metavar="NAME", help="May be repeated. [default: all]")] = None,
    ranker: Annotated[
        list[str] | None, typer.Option(metavar="NAME", help="May be repeated. [default: ppv, learned]")
    ] = None,
    test_period: TestPeriodOption = None,
    follow_up_minutes: FollowUpOption = DEFAULTS.cases.follow_up_minutes,
    order_times: Annotated[bool, typer.Option("--order-times", help="Test at order times, not order sets.")] = False,
    table: TableOption = None,
    output_format: FormatOption = Format.TABLE,
) -> None:
    """Measure models and rankers on later, unseen patients.

    Example: ordermine evaluate --ranker ppv --ranker p-value
    """
    study = call(ordermine.evaluate, locals(), "table", "model", "ranker", models=model, rankers=listed(ranker))
    _show_study(study, table, output_format)


def window_study(
    workspace: WorkspaceOption = WORKSPACE,
    months: MonthsOption = None,
    test_period: TestPeriodOption = None,
    follow_up_minutes: FollowUpOption = DEFAULTS.cases.follow_up_minutes,
    table: TableOption = None,
    output_format: FormatOption = Format.TABLE,
) -> None:
    """Compare concurrent, old and recent training data.

    Example: ordermine window-study --months 1,6,24
    """
    _show_study(call(ordermine.window_study, locals(), "table", months=_numbers(months, int)), table, output_format)


def decay_study(
    workspace: WorkspaceOption = WORKSPACE,
    months: MonthsOption = None,
    weeks: Annotated[list[str] | None, typer.Option(metavar="A,B,...", help="Intervals to try, in weeks.")] = None,
    test_period: TestPeriodOption = None,
    follow_up_minutes: FollowUpOption = DEFAULTS.cases.follow_up_minutes,
    table: TableOption = None,
    output_format: FormatOption = Format.TABLE,
) -> None:
    """Compare decay windows and intervals.

    Example: ordermine decay-study --months 3,6,12 --weeks 2,4
    """
    study = call(ordermine.decay_study, locals(), "table", months=_numbers(months), weeks=_numbers(weeks))
    _show_study(study, table, output_format)


def tune(
    workspace: WorkspaceOption = WORKSPACE,
    months: MonthsOption = None,
    origins: Annotated[int, typer.Option(help="How many past dates to predict from.")] = DEFAULTS.tune.origins,
    metric: Annotated[
        str, typer.Option(metavar="NAME", help="recall, precision, auc or weighted_recall.")
    ] = DEFAULTS.tune.metric,
    test_period: TestPeriodOption = None,
    table: TableOption = None,
    output_format: FormatOption = Format.TABLE,
) -> None:
    """Choose the decay window to deploy, and print its config.

    Example: ordermine tune --metric auc
    """
    _show_study(call(ordermine.tune, locals(), "table", months=_numbers(months)), table, output_format)


def stability(
    workspace: WorkspaceOption = WORKSPACE,
    first: Annotated[str | None, typer.Option(metavar="PERIOD", help=f"{PERIOD_HELP} [default: first year]")] = None,
    second: Annotated[str | None, typer.Option(metavar="PERIOD", help=f"{PERIOD_HELP} [default: last year]")] = None,
    item: Annotated[str | None, typer.Option(metavar="KEY", help="Show this item's two lists side by side.")] = None,
    categories: CategoryOption = None,
    top: Annotated[int, typer.Option(help="Items of each category.")] = DEFAULTS.stability.top,
    min_patients: Annotated[int, typer.Option(help="In each period.")] = DEFAULTS.stability.min_patients,
    output_format: FormatOption = Format.TABLE,
) -> None:
    """Show how far each diagnosis's and team's orders changed.

    Example: ordermine stability --first 2009 --second 2012 --item admission_diagnosis:icd9/486
    """
    study = call(ordermine.stability, locals())
    if item:
        lists = study.tables["stability_lists"]
        lists[:] = [row for row in lists if row["item"] == study.settings["item"]]
    _show_study(study, "stability_lists" if item else None, output_format)


def outcome_study(
    workspace: WorkspaceOption = WORKSPACE,
    outcome: Annotated[
        str, typer.Option(metavar="KEY", help="An item of the category outcome.")
    ] = DEFAULTS.study.outcome,
    days: DaysOption = DEFAULTS.study.outcome_days,
    test_period: TestPeriodOption = None,
    output_format: FormatOption = Format.TABLE,
) -> None:
    """Predict 30-day mortality from old and from recent data.

    Example: ordermine outcome-study --days 7
    """
    _show_study(call(ordermine.outcome_study, locals()), None, output_format)


def follow_up_study(
    workspace: WorkspaceOption = WORKSPACE,
    minutes: Annotated[list[str] | None, typer.Option(metavar="A,B,...", help="Follow-up times, 1 to 1440.")] = None,
    model: ModelOption = None,
    test_period: TestPeriodOption = None,
    output_format: FormatOption = Format.TABLE,
) -> None:
    """Show how accuracy depends on how soon an order must follow.

    Example: ordermine follow-up-study --minutes 1,60,1440
    """
    _show_study(call(ordermine.follow_up_study, locals(), minutes=_numbers(minutes)), None, output_format)


def diagnosis_counts(
    code: Annotated[
        str, typer.Argument(metavar="[CODE]", help="Only the codes that start so.", show_default=False)
    ] = "",
    workspace: WorkspaceOption = WORKSPACE,
    output_format: FormatOption = Format.TABLE,
) -> None:
    """Count each ICD code, alone and with the codes under it.

    Example: ordermine diagnosis-counts 787
    """
    _show_study(call(ordermine.diagnosis_counts, locals()), None, output_format)


def variation(
    order: Annotated[str, typer.Argument(metavar="ORDER", help="An order or a group of them, by key or name.")],
    diagnosis: Annotated[str | None, typer.Option(metavar="KEY", help="[default: all admissions]")] = None,
    by: ByOption = DEFAULTS.variation.by,
    period: Annotated[str | None, typer.Option(metavar="PERIOD", help=f"{PERIOD_HELP} [default: all]")] = None,
    workspace: WorkspaceOption = WORKSPACE,
    table: TableOption = None,
    output_format: FormatOption = Format.TABLE,
) -> None:
    """Show how far sites, teams or clinicians differ in an order.

    Example: ordermine variation lab:BCX --diagnosis 486 --by clinician
    """
    _show_study(call(ordermine.variation, locals(), "table"), table, output_format)


def mortality_cohorts(
    by: ByOption = DEFAULTS.mortality_cohorts.by,
    days: DaysOption = DEFAULTS.study.outcome_days,
    share: Annotated[
        float, typer.Option(help="Of the clinicians, in each extreme.")
    ] = DEFAULTS.mortality_cohorts.share,
    min_patients: Annotated[
        int, typer.Option(help="For a clinician to be scored.")
    ] = DEFAULTS.mortality_cohorts.min_patients,
    workspace: WorkspaceOption = WORKSPACE,
    table: TableOption = None,
    output_format: FormatOption = Format.TABLE,
) -> None:
    """Make cohorts by observed against expected deaths.

    Example: ordermine mortality-cohorts --share 0.1
    """
    _show_study(call(ordermine.mortality_cohorts, locals(), "table"), table, output_format)


def rbo(
    first: Annotated[Path, typer.Argument(metavar="FILE", help="One item a line, the best first.")],
    second: Annotated[Path, typer.Argument(metavar="FILE")],
    p: Annotated[float, typer.Option(help="Persistence: higher looks deeper.")] = DEFAULTS.rbo.p,
    output_format: FormatOption = Format.TABLE,
) -> None:
    """Give the rank-biased overlap of two ranked lists.

    Example: ordermine rbo 2009.txt 2012.txt
    """
    show(ordermine.rbo(first, second, p=p), output_format)


def _numbers(values: list[str] | None, kind: Callable[[str], float] = float) -> Sequence[float]:
    try:
        return [kind(value) for value in listed(values)]
    except ValueError:
        raise SettingError(f"Give numbers such as 3,6,12, not {','.join(values or [])}.") from None


def _show_study(study: Study, table: str | None, output_format: Format) -> None:
    name = check_choice("table", table, study.tables) if table else next(iter(study.tables))
    rows = study.tables[name]
    if output_format is Format.TABLE:
        rows = Rows(rows.columns, map(_with_intervals, rows))
    pictures = ", ".join(str(path) for path in study.figures if path.suffix == ".png")
    stored = f"Stored in studies.duckdb: {', '.join(study.tables)}.{f' Figure: {pictures}' if pictures else ''}"
    rows.notes = [*study.notes, stored, *([str(study.answer)] if study.answer else [])]
    show(rows, output_format, TABLE_COLUMNS.get(name, ()))


def _with_intervals(row: Mapping[str, Any]) -> dict[str, Any]:
    return {
        name: "{:.3f} ({:.3f} to {:.3f})".format(value, row[f"{name}_lower"], row[f"{name}_upper"])
        if row.get(f"{name}_lower") is not None
        else value
        for name, value in row.items()
    }


COMMANDS = (
    evaluate,
    window_study,
    decay_study,
    tune,
    stability,
    outcome_study,
    follow_up_study,
    diagnosis_counts,
    variation,
    mortality_cohorts,
    rbo,
)
