"""The command `superset`, which writes the dashboard for a published file. It holds no figures, only queries."""

from collections.abc import Iterator
from functools import partial
from io import BytesIO
from pathlib import Path
from uuid import NAMESPACE_URL, uuid5
from zipfile import ZipFile

import duckdb
import yaml

from ordermine.core.database import Connection, open_database, query
from ordermine.core.errors import SettingError, WorkspaceError
from ordermine.core.settings import WORKSPACE, read_data
from ordermine.core.workspace import Workspace
from ordermine.outputs.publishing import DATABASE
from ordermine.outputs.releases import UNDECAYED
from ordermine.outputs.superset.charts import Config, parameters
from ordermine.outputs.superset.connections import Source, in_folder, in_postgresql
from ordermine.outputs.superset.layout import Identify, native_filter, positions
from ordermine.outputs.writing import write_bytes

BUNDLE = "superset.zip"
SLUG = "ordermine"


def superset(
    *,
    workspace: Path | str = WORKSPACE,
    published: Path | str | None = None,
    database: str | None = None,
    out: Path | str | None = None,
    seen_as: str | None = None,
) -> Path:
    """Write the bundle for what `publish` wrote in the folder `published`.

    Superset reads the copy in `database`, a PostgreSQL address. Or else it reads the file, in the folder `seen_as`.
    """
    if database is not None and seen_as is not None:
        raise SettingError("Superset reads either a database or the file. Give only one of --database and --seen-as.")
    folder = Path(published).expanduser().absolute() if published else Workspace(workspace).published
    if not (file := folder / DATABASE).is_file():
        raise WorkspaceError(f"{folder} has no {DATABASE}. Run ordermine publish, or give its folder as --published.")
    path = Path(out).expanduser().absolute() if out else folder / BUNDLE
    if path.suffix.lower() != ".zip":
        raise SettingError(f"Superset imports a zip file, so {path} must end in .zip.")
    source = in_folder(seen_as or str(folder)) if database is None else in_postgresql(database)
    try:
        with open_database(file) as tables:
            contents = dict(_contents(tables, source))
    except duckdb.Error, WorkspaceError:
        raise WorkspaceError(f"{file} lacks what the dashboard reads. Run ordermine publish again.") from None
    with ZipFile(archive := BytesIO(), "w") as bundle:
        for name, config in contents.items():
            bundle.writestr(f"{SLUG}/{name}.yaml", yaml.safe_dump(config | {"version": "1.0.0"}, sort_keys=False))
    write_bytes(path, archive.getvalue())
    return path


def _contents(tables: Connection, source: Source) -> Iterator[tuple[str, Config]]:
    dashboard, data = (read_data(__file__, name) for name in ("dashboard", "datasets"))
    cells = [cell for rows in dashboard["tabs"].values() for row in rows for cell in row]
    charts = [(cell, parameters(cell)) for cell in cells if "chart" in cell]
    # An import replaces a dashboard, but keeps each connection, dataset and chart that it knows by its UUID.
    identify = partial(_uuid, edition := _uuid(SLUG, repr((source, dashboard, data, charts))))

    yield "metadata", {"type": "Dashboard"}
    yield f"databases/{SLUG}", _database(f"ordermine {edition[:6]}", source) | {"uuid": edition}
    for name, text in data["datasets"].items():
        sql = text.format(**data["phrases"], undecayed=UNDECAYED)
        sorts = [
            entry["first_by"] for entry in dashboard["filters"] if entry["dataset"] == name and "first_by" in entry
        ]
        yield (
            f"datasets/{SLUG}/{name}",
            {
                "table_name": f"ordermine_{name}_{edition[:6]}",
                "uuid": identify(name),
                "database_uuid": edition,
                "schema": source.schema,
                "sql": sql,
                "columns": [_column(row, data["labels"]) for row in query(tables, f"describe {sql}")],
                "metrics": [{"metric_name": "position", "expression": sort} for sort in sorts],
            },
        )
    for number, (chart, params) in enumerate(charts):
        yield (
            f"charts/{number}",
            {
                "slice_name": chart["chart"],
                "description": chart.get("description"),
                "uuid": identify(chart["chart"]),
                "dataset_uuid": identify(chart["dataset"]),
                "viz_type": params["viz_type"],
                "params": params,
            },
        )
    yield f"dashboards/{SLUG}", _dashboard(dashboard, identify)


def _database(name: str, source: Source) -> Config:
    return {
        "database_name": name,
        "sqlalchemy_uri": source.uri,
        # No cache, which could show figures that a later release has withdrawn.
        "cache_timeout": -1,
        "expose_in_sqllab": False,
        "allow_csv_upload": False,
        "extra": {"engine_params": {"connect_args": source.connect_args}},
    }


def _column(described: Config, labels: dict[str, str]) -> Config:
    name, kind = described["column_name"], described["column_type"]
    label = labels.get(name, name.replace("_", " ").capitalize())
    return {"column_name": name, "verbose_name": label, "type": kind, "is_dttm": kind == "DATE"}


def _dashboard(dashboard: Config, identify: Identify) -> Config:
    tree = positions(dashboard, identify)
    charts = [node["meta"]["chartId"] for name, node in tree.items() if name.startswith("CHART")]
    return {
        "dashboard_title": dashboard["title"],
        "slug": SLUG,
        "uuid": _uuid(SLUG, "dashboard"),
        "published": True,
        "position": tree,
        "metadata": {
            "native_filter_configuration": [native_filter(entry, identify) for entry in dashboard["filters"]],
            # This shows their descriptions.
            "expanded_slices": {str(chart): True for chart in charts},
            "cross_filters_enabled": False,
        },
    }


def _uuid(scope: str, name: str) -> str:
    return str(uuid5(NAMESPACE_URL, f"{scope}/{name}"))
