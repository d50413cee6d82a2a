"""What dbt makes of its own code and the project's, kept from run to run. It holds no data and no settings."""

import hashlib
import os
import pickle
import sys
import zlib
from collections.abc import Callable
from contextlib import suppress
from importlib.metadata import version
from pathlib import Path
from tempfile import NamedTemporaryFile

from ordermine.core.errors import WorkspaceError
from ordermine.core.files import make_private

MAKERS = ("dbt-core", "dbt-common", "dbt-adapters", "dbt-duckdb", "jinja2", "mashumaro")


def _folder() -> Path | None:
    """ORDERMINE_CACHE names another folder, or if it is empty, none."""
    usual = Path(os.environ.get("LOCALAPPDATA") or os.environ.get("XDG_CACHE_HOME") or "~/.cache", "ordermine")
    with suppress(RuntimeError):
        if name := os.environ.get("ORDERMINE_CACHE", usual):
            return Path(name).expanduser().absolute()
    return None


class CodeCache:
    """Bytes by key. A folder that cannot be used only makes a run slower.

    Past `most` entries, only those that this run used are kept.
    """

    def __init__(self, name: str, most: int) -> None:
        folder, self.most = _folder(), most
        makers = _digest(" ".join([sys.version, *map(version, MAKERS)]))
        self.file = folder and folder / f"{name}-{makers[:16]}"
        self.stored = self._read()
        self.used: dict[str, bytes] = {}

    def get(self, key: str, make: Callable[[], bytes]) -> bytes:
        if (name := _digest(key)) not in self.used:
            self.used[name] = self.stored.get(name) or make()
        return self.used[name]

    def save(self) -> None:
        if not self.file or self.used.keys() <= self.stored.keys():
            return
        entries = self._read() | self.used
        self.stored = entries if len(entries) <= self.most else dict(self.used)
        with suppress(OSError, WorkspaceError):
            self.file.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
            with NamedTemporaryFile(dir=self.file.parent, delete_on_close=False) as draft:
                draft.write(zlib.compress(pickle.dumps(self.stored), 1))
                draft.close()
                make_private(Path(draft.name))
                Path(draft.name).replace(self.file)

    def _read(self) -> dict[str, bytes]:
        if self.file:
            with suppress(OSError, zlib.error), self.file.open("rb") as file:
                # This code will be run, so nobody else may have been able to write it.
                status = os.fstat(file.fileno())
                if sys.platform == "win32" or (status.st_uid == os.getuid() and not status.st_mode & 0o022):
                    return dict(pickle.loads(zlib.decompress(file.read())))
        return {}


def kept_alone(kind: str, key: str, make: Callable[[], bytes], most: int) -> bytes:
    """A large entry, in a file of its own. Of its kind, the `most` that were last used stay."""
    cache = CodeCache(f"{kind}-{_digest(key)[:16]}", most=1)
    value = cache.get(key, make)
    cache.save()
    if cache.file:
        with suppress(OSError):
            os.utime(cache.file)
            alike = cache.file.parent.glob(kind + ("-" + "[0-9a-f]" * 16) * 2)
            for file in sorted(alike, key=lambda file: -file.stat().st_mtime)[most:]:
                file.unlink()
    return value


def _digest(text: str) -> str:
    return hashlib.sha256(text.encode(errors="surrogatepass")).hexdigest()
