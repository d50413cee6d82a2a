"""Look at a source without building it."""

from pathlib import Path

from ordermine.config import Config
from ordermine.dbt_runner import Progress, run_dbt
from ordermine.defaults import WORKSPACE
from ordermine.rows import Rows
from ordermine.source_settings import source_settings
from ordermine.workspace import Workspace, open_database, query

# The dbt project enables the checks in a database of this name.
DATABASE = "source_check.duckdb"
# The tests would stop at the very faults that are to be reported.
SELECTION = ("--select", "+ordermine__findings", "--indirect-selection", "empty")


def check(
    source: str | None = None,
    input: Path | str | None = None,
    *,
    workspace: Path | str = WORKSPACE,
    config: Config = None,
    progress: Progress | None = None,
) -> Rows:
    """Findings about the files in `input`, gravest first. The workspace lends only scratch space."""
    with source_settings(source, input, config) as settings, Workspace(workspace).scratch() as scratch:
        # A parse cache of its own leaves the build's one valid.
        run_dbt(Workspace(scratch), scratch / DATABASE, settings, SELECTION, progress)
        with open_database(scratch / DATABASE) as findings:
            return query(
                findings,
                """
                from findings
                order by severity <> 'error', severity <> 'warning', topic, input, row_count desc, finding
                """,
            )
