"""The `match` command."""

from collections.abc import Sequence
from pathlib import Path

from ordermine.config import Config
from ordermine.dbt_runner import Progress
from ordermine.defaults import WORKSPACE
from ordermine.errors import OrdermineError, check_range
from ordermine.matching.choices import build_cohorts, choose_settings, commonest_diagnoses
from ordermine.matching.outcome import describe
from ordermine.matching.pairing import CALIPER, pair_up
from ordermine.matching.plot import draw_balance
from ordermine.matching.table import TableColumns, read_sample
from ordermine.matching.warehouse import read_outcome
from ordermine.rows import Rows
from ordermine.studies.results import Study, declared_tables, new_figure, save_study
from ordermine.studies.working_copy import working_copy

PLOT_ENDINGS = (".png", ".svg", ".pdf")


def match(
    table: Path | str | None = None,
    *,
    id: str | None = None,
    treatment: str | None = None,
    covariates: Sequence[str] = (),
    categorical: Sequence[str] = (),
    within: str | None = None,
    plot: Path | str | None = None,
    treated: str | None = None,
    control: str | None = None,
    caliper: float | None = None,
    method: str | None = None,
    diagnoses: Sequence[str] = (),
    workspace: Path | str = WORKSPACE,
    config: Config = None,
    progress: Progress | None = None,
) -> Study:
    """Match the rows of a table, or else two of the workspace's cohorts, whose results are then stored.

    The tables are `matching_pairs`, `matching_flow` and `matching_balance`.
    """
    if caliper is not None:
        check_range("caliper", caliper, 0.001, 100)
    if table is not None:
        _refuse_unused("a workspace's cohorts", method=method, diagnoses=diagnoses, config=config)
        if not (id and treatment and covariates):
            raise OrdermineError("--table needs --id, --treatment and --covariates.")
        if control and not treated:
            raise OrdermineError("--control needs --treated.")
        columns = TableColumns(id, treatment, covariates, categorical, within, treated, control)
        return _match_table(Path(table), columns, caliper or CALIPER, Path(plot) if plot else None)

    _refuse_unused("--table", id=id, treatment=treatment, categorical=categorical, within=within, plot=plot)
    with working_copy(workspace, progress) as copy:
        settings = choose_settings(
            copy,
            config,
            treated=treated,
            control=control,
            covariates=list(covariates),
            caliper=caliper,
            method=method,
            diagnoses=list(diagnoses),
        )
        matching = settings["matching"]
        if matching.get("method") == "within-diagnosis" and not matching.get("diagnoses"):
            with copy.connect() as warehouse:
                matching["diagnoses"] = commonest_diagnoses(warehouse)
        build_cohorts(copy, settings, config)
        with copy.connect() as warehouse:
            outcome = read_outcome(warehouse)
        cohorts = (matching["treated"], matching["control"])
        figure = draw_balance(new_figure(copy, 1, 1), outcome.balance, cohorts, copy.settings["min_cell_size"])
        return save_study(copy, "match", settings, outcome.tables, {"match_balance": figure}, outcome.notes)


def _refuse_unused(purpose: str, **options: object) -> None:
    for name, value in options.items():
        if value:
            raise OrdermineError(f"--{name} is only for {purpose}.")


def _match_table(path: Path, columns: TableColumns, caliper: float, plot: Path | None) -> Study:
    if plot and plot.suffix.lower() not in PLOT_ENDINGS:
        raise OrdermineError(f"The plot's name must end in one of {', '.join(PLOT_ENDINGS)}.")
    sample = read_sample(path, columns)
    cohorts = (columns.treated or "treated", columns.control or "control")
    outcome = describe(sample, pair_up(sample, caliper, within_groups=bool(columns.within)), cohorts)
    if plot:
        from matplotlib.figure import Figure

        draw_balance(Figure(layout="constrained"), outcome.balance, cohorts).savefig(plot, dpi=130)
    tables = {
        name: Rows([column for column in declared_tables()[name]["columns"] if column != "study"], rows)
        for name, rows in outcome.tables.items()
    }
    settings = vars(columns) | {"table": str(path), "caliper": caliper}
    return Study(tables=tables, figures=[plot] if plot else [], notes=outcome.notes, settings=settings)
