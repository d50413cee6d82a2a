"""Where Superset is to find the published tables: in PostgreSQL, or in the DuckDB file."""

from dataclasses import dataclass, field
from pathlib import PurePosixPath, PureWindowsPath
from urllib.parse import parse_qsl, urlencode, urlsplit

from ordermine.core.errors import SettingError
from ordermine.outputs.publishing import DATABASE
from ordermine.outputs.superset.charts import Config
from ordermine.reading.databases.addresses import EXAMPLE, KINDS, POSTGRESQL, refuse_password

# Where Superset finds this in place of a password, its import asks for one.
ASK_FOR_PASSWORD = "X" * 10


@dataclass(frozen=True)
class Source:
    uri: str
    schema: str | None = None
    connect_args: Config = field(default_factory=dict)


def in_postgresql(address: str) -> Source:
    refuse_password(address)
    refusal = SettingError(f"The dashboard reads PostgreSQL. Give its user, host and schema, as in {EXAMPLE}.")
    try:
        url = urlsplit(address.strip())
    except ValueError:
        raise refusal from None
    options = dict(parse_qsl(url.query))
    schema = options.pop("schema", None)
    if KINDS.get(url.scheme.partition("+")[0]) is not POSTGRESQL or not (url.username and url.hostname and schema):
        raise refusal
    place = f"{url.username}:{ASK_FOR_PASSWORD}@{url.netloc.rpartition('@')[2]}"
    return Source(url._replace(scheme="postgresql", netloc=place, query=urlencode(options)).geturl(), schema)


def in_folder(folder: str) -> Source:
    if not (PurePosixPath(folder).is_absolute() or PureWindowsPath(folder).is_absolute()):
        raise SettingError(f"Give --seen-as a whole path, such as /srv/dashboards, and not '{folder}'.")
    if "?" in folder:
        raise SettingError(f"Superset cannot open a path with a question mark, as in {folder}.")
    # Superset needs this one file, and DuckDB would otherwise let a query read any other.
    confined = {"read_only": True, "config": {"enable_external_access": False}}
    return Source(f"duckdb:///{folder.rstrip('/')}/{DATABASE}", connect_args=confined)
