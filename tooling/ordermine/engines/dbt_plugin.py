"""A dbt-duckdb plugin, named in profiles.yml, so that a bare `dbt build` keeps patient data as private as a command."""

import os
from pathlib import Path
from typing import Any

from dbt.adapters.duckdb.plugins import BasePlugin

from ordermine.core.database import Connection
from ordermine.core.files import make_private


class Plugin(BasePlugin):
    def initialize(self, plugin_config: dict[str, Any]) -> None:
        os.umask(0o077)
        # dbt has opened its log by now, and a database error in it can quote a row.
        logs = Path(plugin_config["log_path"])
        files = list(logs.glob("dbt.log*"))
        for path in [*files, logs] if files and len(files) == len(list(logs.iterdir())) else files:
            make_private(path)

    def configure_connection(self, conn: Connection) -> None:
        for (path,) in conn.execute(
            "select path from duckdb_databases() where path is not null and not readonly"
        ).fetchall():
            make_private(Path(path))
