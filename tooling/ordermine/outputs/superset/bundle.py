"""The command `superset`, which writes the dashboard for a published file. It holds no figures, only queries."""

from collections.abc import Iterator
from functools import partial
from importlib.resources import files
from io import BytesIO
from pathlib import Path, PurePosixPath, PureWindowsPath
from uuid import NAMESPACE_URL, uuid5
from zipfile import ZipFile

import duckdb
import yaml

from ordermine.core.database import Connection, open_database, query
from ordermine.core.errors import SettingError, WorkspaceError
from ordermine.core.settings import WORKSPACE
from ordermine.core.workspace import Workspace
from ordermine.outputs.exporting.files import write_bytes
from ordermine.outputs.publishing import DATABASE
from ordermine.outputs.superset.charts import Config, parameters
from ordermine.outputs.superset.layout import Identify, native_filter, positions

BUNDLE = "superset.zip"
SLUG = "ordermine"


def superset(
    *,
    workspace: Path | str = WORKSPACE,
    published: Path | str | None = None,
    out: Path | str | None = None,
    seen_as: str | None = None,
) -> Path:
    """Write the bundle for the folder that `publish` wrote. `seen_as` is that folder's path on Superset's machine."""
    folder = Path(published).expanduser().absolute() if published else Workspace(workspace).published
    if not (file := folder / DATABASE).is_file():
        raise WorkspaceError(f"{folder} has no {DATABASE}. Run ordermine publish, or give its folder as --published.")
    path = Path(out).expanduser().absolute() if out else folder / BUNDLE
    if path.suffix.lower() != ".zip":
        raise SettingError(f"Superset imports a zip file, so {path} must end in .zip.")
    uri = _uri(seen_as or str(folder))
    try:
        with open_database(file) as tables:
            contents = dict(_contents(tables, uri))
    except duckdb.Error, WorkspaceError:
        raise WorkspaceError(f"{file} lacks what the dashboard reads. Run ordermine publish again.") from None
    with ZipFile(archive := BytesIO(), "w") as bundle:
        for name, config in contents.items():
            bundle.writestr(f"{SLUG}/{name}.yaml", yaml.safe_dump(config | {"version": "1.0.0"}, sort_keys=False))
    write_bytes(path, archive.getvalue())
    return path


def _uri(folder: str) -> str:
    if not (PurePosixPath(folder).is_absolute() or PureWindowsPath(folder).is_absolute()):
        raise SettingError(f"Give --seen-as a whole path, such as /srv/dashboards, and not '{folder}'.")
    if "?" in folder:
        raise SettingError(f"Superset cannot open a path with a question mark, as in {folder}.")
    return f"duckdb:///{folder.rstrip('/')}/{DATABASE}"


def _contents(tables: Connection, uri: str) -> Iterator[tuple[str, Config]]:
    dashboard, data = (
        yaml.safe_load((files(__package__) / "data" / f"{name}.yml").read_bytes()) for name in ("dashboard", "datasets")
    )
    cells = [cell for rows in dashboard["tabs"].values() for row in rows for cell in row]
    charts = [(cell, parameters(cell)) for cell in cells if "chart" in cell]
    # An import replaces a dashboard, but keeps any connection, dataset or chart that it knows. Changed ones must be new.
    identify = partial(_uuid, edition := _uuid(uri, repr((dashboard, data, charts))))

    yield "metadata", {"type": "Dashboard"}
    yield f"databases/{SLUG}", _database(f"ordermine {edition[:6]}", uri) | {"uuid": edition}
    for name, text in data["datasets"].items():
        sql = text.format(**data["phrases"])
        sorts = [
            entry["first_by"] for entry in dashboard["filters"] if entry["dataset"] == name and "first_by" in entry
        ]
        yield (
            f"datasets/{SLUG}/{name}",
            {
                "table_name": f"ordermine_{name}",
                "uuid": identify(name),
                "database_uuid": edition,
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


def _database(name: str, uri: str) -> Config:
    # Superset needs this one file, and DuckDB would otherwise let a query read any other.
    connection = {"read_only": True, "config": {"enable_external_access": False}}
    return {
        "database_name": name,
        "sqlalchemy_uri": uri,
        # No cache, which could show figures that a later release has withdrawn.
        "cache_timeout": -1,
        "expose_in_sqllab": False,
        "allow_csv_upload": False,
        "extra": {"engine_params": {"connect_args": connection}},
    }


def _column(described: Config, labels: dict[str, str]) -> Config:
    name, kind = described["column_name"], described["column_type"]
    label = labels.get(name, name.replace("_", " ").capitalize())
    return {"column_name": name, "verbose_name": label, "type": kind, "is_dttm": kind == "DATE"}


def _dashboard(dashboard: Config, identify: Identify) -> Config:
    return {
        "dashboard_title": dashboard["title"],
        "slug": SLUG,
        "uuid": _uuid(SLUG, "dashboard"),
        "published": True,
        "position": positions(dashboard, identify),
        "metadata": {
            "native_filter_configuration": [native_filter(entry, identify) for entry in dashboard["filters"]],
            "cross_filters_enabled": False,
        },
    }


def _uuid(scope: str, name: str) -> str:
    return str(uuid5(NAMESPACE_URL, f"{scope}/{name}"))
