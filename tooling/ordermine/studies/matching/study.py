"""The `match` command."""

from collections.abc import Sequence
from pathlib import Path

from ordermine.core.errors import SettingError
from ordermine.core.rows import Rows
from ordermine.core.settings import DEFAULTS, FIGURE_DPI, WORKSPACE, Progress, check_numbers
from ordermine.engines.working_copy import working_copy
from ordermine.reading.config import Config
from ordermine.reading.frames import Frame, as_file
from ordermine.statistics.matching.balance import balance
from ordermine.statistics.matching.pairing import pair_up
from ordermine.studies.matching.choices import build_cohorts, choose_settings, commonest_diagnoses
from ordermine.studies.matching.outcome import describe, read_outcome
from ordermine.studies.matching.plot import draw_balance
from ordermine.studies.matching.table import TableColumns, read_sample
from ordermine.studies.results import Study, new_figure, save_study

PLOT_ENDINGS = (".png", ".svg", ".pdf")


def match(
    table: Path | str | Frame | None = None,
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
        check_numbers("matching", caliper=caliper)
    if table is not None:
        _refuse_unused("a workspace's cohorts", method=method, diagnoses=diagnoses, config=config)
        if not (id and treatment and covariates):
            raise SettingError("--table needs --id, --treatment and --covariates.")
        if control and not treated:
            raise SettingError("--control needs --treated.")
        columns = TableColumns(id, treatment, covariates, categorical, within, treated, control)
        with as_file(table, "table", workspace) as file:
            return _match_table(Path(file), columns, caliper or DEFAULTS.matching.caliper, Path(plot) if plot else None)

    _refuse_unused("--table", id=id, treatment=treatment, categorical=categorical, within=within, plot=plot)
    with working_copy(workspace, progress) as copy:
        settings = choose_settings(copy, config, locals())
        matching = settings["matching"]
        if matching.get("method") == "within-diagnosis" and not matching.get("diagnoses"):
            with copy.connect() as warehouse:
                matching["diagnoses"] = commonest_diagnoses(warehouse)
        build_cohorts(copy, settings, config)
        with copy.connect() as warehouse:
            outcome, _ = read_outcome(warehouse)
        cohorts = (matching["treated"], matching["control"])
        figure = draw_balance(new_figure(copy, 1, 1), outcome.balance, cohorts, copy.settings["min_cell_size"])
        figures = {"match_balance": figure}
        return save_study(copy, "match", settings, outcome.tables, figures, outcome.notes, outcome.answer)


def _refuse_unused(purpose: str, **options: object) -> None:
    for name, value in options.items():
        if value:
            raise SettingError(f"--{name} is only for {purpose}.")


def _match_table(path: Path, columns: TableColumns, caliper: float, plot: Path | None) -> Study:
    if plot and plot.suffix.lower() not in PLOT_ENDINGS:
        raise SettingError(f"The plot's name must end in one of {', '.join(PLOT_ENDINGS)}.")
    sample = read_sample(path, columns)
    cohorts = (columns.treated or "treated", columns.control or "control")
    pairing = pair_up(sample, caliper, within_groups=bool(columns.within))
    outcome = describe(sample, pairing, list(balance(sample, pairing.is_kept)), cohorts)
    if plot:
        from matplotlib.figure import Figure

        draw_balance(Figure(layout="constrained"), outcome.balance, cohorts).savefig(plot, dpi=FIGURE_DPI)
    tables = {name: Rows(list(rows[0]), rows) for name, rows in outcome.tables.items()}
    settings = vars(columns) | {"table": str(path), "caliper": caliper}
    return Study(tables, [plot] if plot else [], outcome.notes, settings, outcome.answer)
