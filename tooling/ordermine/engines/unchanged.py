"""Learn that a build would give what the workspace already holds, without starting dbt. In any doubt, it builds."""

import hashlib
import json
import re
import sys
from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from datetime import UTC, datetime, timedelta
from pathlib import Path
from stat import S_ISREG
from typing import Any

import duckdb

from ordermine.core.database import Connection, query, state_of
from ordermine.core.errors import InputError, WorkspaceError
from ordermine.core.files import checksum, make_private, replace_file
from ordermine.core.settings import PACKAGE, Progress
from ordermine.core.workspace import Workspace, build_name
from ordermine.engines.project_files import project_checksum
from ordermine.reading.declarations import Declared, FileSettings
from ordermine.reading.folders import Folder

# With these, a build reads more than files, or its result tells of the build before it.
NEVER_THE_SAME = ("tables", "typed_files", "accept_changes")
# What lets a query in `files` give other rows on another day.
_VOLATILE = re.compile(
    r"\b(now|today|age|ago|random|\w*uuid\w*|\w+_timestamp)\W*\(|current_|localtime|\b(using\s+|table)sample\b", re.I
)


class Basis:
    """All that a build's result depends on. Make it before the build reads anything."""

    def __init__(self, home: Workspace, settings: Mapping[str, Any]) -> None:
        self.home, self.settings = home, settings
        self.outline: str | None = None
        if isinstance(settings.get("input"), str) and not any(map(settings.get, NEVER_THE_SAME)):
            # A bad setting or folder is for the build to explain.
            with suppress(OSError, ValueError, TypeError, AttributeError, RuntimeError):
                if not any(_VOLATILE.search(str(entry.get("select"))) for entry in self._file_settings()):
                    self.named, self.files = self._look()
                    paths = sorted(map(str, self.files))
                    self.outline = _digest([json.dumps(sorted(settings.items()), default=str), paths, _code()])

    def same_build(self, progress: Progress | None) -> str | None:
        """The name of the workspace's build, if it is of this very basis."""
        with suppress(OSError, ValueError, KeyError, TypeError, WorkspaceError, duckdb.Error):
            last = json.loads(self.home.last_build.read_bytes())
            if self.outline and [last["outline"], last["warehouse"]] == [self.outline, state_of(self.home.warehouse)]:
                with self.home.read() as warehouse:
                    built_at, read = query(warehouse, "from build_info")[0]["built_at"], self._read_by(warehouse)
                    if last["sizes"] == self._sizes(read) and not _has_aged(warehouse, built_at):
                        if progress:
                            progress("Looking for changes", 0)
                        return build_name(built_at) if last["contents"] == checksum(read) else None
        return None

    def record(self, scratch: Path) -> None:
        """Note that the workspace's warehouse is of this basis, unless a file changed while it was being built."""
        if not self.outline:
            return
        with suppress(OSError), self.home.read() as warehouse:
            read = self._read_by(warehouse)
            last = {"outline": self.outline, "sizes": self._sizes(read), "contents": checksum(read)}
            now = self._look()[1]
            if now.keys() == self.files.keys() and all(now[path] == self.files[path] for path in read):
                draft = scratch / self.home.last_build.name
                draft.write_text(json.dumps(last | {"warehouse": state_of(self.home.warehouse)}), "utf-8")
                make_private(draft)
                replace_file(draft, self.home.last_build)

    def _file_settings(self) -> list[Mapping[str, Any]]:
        entries = (self.settings.get("files") or {}).values()
        return [entry if isinstance(entry, Mapping) else {"path": entry} for entry in entries]

    def _look(self) -> tuple[set[Path], dict[Path, tuple[int, ...]]]:
        """The files that a setting names. Then those and all in the input, each with its size and times."""
        source = Path(self.settings["input"])
        vocabularies = [Path(self.settings["vocabulary"])] if self.settings.get("vocabulary") else []
        own = {place for place in vars(self.home).values() if isinstance(place, Path)} - {self.home.folder}
        named = {path for folder in vocabularies for path in _walk(folder, own)}
        for path in (str(entry["path"]) for entry in self._file_settings() if entry.get("path")):
            for folder in (source, *vocabularies):
                with suppress(InputError):
                    named.update(Folder(folder).files_of(Declared(config=FileSettings(path=path))))
        return named, {path: _state(path) for path in named.union(_walk(source, own))}

    def _read_by(self, warehouse: Connection) -> list[Path]:
        """All files but those that the build lists as not read, which may be far larger than the rest."""
        listed = query(warehouse, "select coalesce(max(unread_files), '') as names from ordermine__source_files")
        # A name with the list's own separator in it could pass for another.
        is_clear = not any(", " in path.name for path in self.files)
        unread = {Path(self.settings["input"], name) for name in listed[0]["names"].split(", ") if name and is_clear}
        files = sorted(path for path, state in self.files.items() if state)
        return [path for path in files if path in self.named or unread.isdisjoint([path, *path.parents])]

    def _sizes(self, files: Iterable[Path]) -> str:
        """Most changes show here, and then no file need be read."""
        return _digest([self.files[path][0] for path in files])


def _walk(folder: Path, left_out: set[Path], above: tuple[Path, ...] = ()) -> Iterator[Path]:
    """Its files and folders at any depth, through links too."""
    if (real := folder.resolve()) not in above:
        with suppress(PermissionError):
            for entry in folder.iterdir():
                if not entry.name.startswith(".") and entry not in left_out:
                    yield entry
                    if entry.is_dir():
                        yield from _walk(entry, left_out, (*above, real))


def _state(path: Path) -> tuple[int, ...]:
    """Nothing, unless it is a file."""
    with suppress(OSError):
        if S_ISREG((status := path.stat()).st_mode):
            return status.st_size, status.st_mtime_ns, status.st_ctime_ns, status.st_ino
    return ()


def _has_aged(warehouse: Connection, built_at: datetime) -> bool:
    """Whether a row may have stopped being in the future. This allows for more days than `is_in_future` does."""
    day, today = built_at.date(), datetime.now(UTC).date()
    if today <= day:
        return today < day
    # An instance is either within the build's span, or set aside as misdated.
    rows = """
        select 1 from build_info where last_time >= $first and first_time <= $last
        union all
        select 1 from set_aside_rows where item_time between $first and $last
        limit 1
    """
    return bool(query(warehouse, rows, {"first": day + timedelta(days=1), "last": today + timedelta(days=7)}))


def _code() -> list[str]:
    """The project, this package, and the release of Python and of every installed library."""
    package = sorted(path for ending in ("py", "yml") for path in PACKAGE.rglob(f"*.{ending}"))
    libraries = {path.name for folder in sys.path for path in Path(folder).glob("*.dist-info")}
    return [project_checksum(), checksum(package), sys.version, *sorted(libraries)]


def _digest(value: object) -> str:
    return hashlib.sha256(json.dumps(value).encode()).hexdigest()
