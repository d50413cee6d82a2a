"""Checksum files, keep them private, and swap them in, on Windows too."""

import getpass
import hashlib
import subprocess
import sys
from collections.abc import Iterable
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from ordermine.core.errors import BusyError, WorkspaceError


def checksum(files: Iterable[Path]) -> str:
    """Of these files' contents, in this order."""

    def digest(path: Path) -> bytes:
        with path.open("rb") as file:
            return hashlib.file_digest(file, "sha256").digest()

    with ThreadPoolExecutor(4) as pool:
        return hashlib.sha256(b"".join(pool.map(digest, files))).hexdigest()


def make_private(path: Path) -> None:
    """Only its owner may read it, or what a folder holds."""
    if sys.platform == "win32":
        # chmod protects nothing there.
        rights = f"{getpass.getuser()}:{'(OI)(CI)' * path.is_dir()}F"
        if subprocess.run(["icacls", path, "/inheritance:r", "/grant:r", rights], capture_output=True).returncode:
            raise WorkspaceError(f"{path} cannot be made private. Choose a folder on a disk with NTFS permissions.")
    else:
        path.chmod(0o700 if path.is_dir() else 0o600)


def replace_file(draft: Path, path: Path) -> None:
    try:
        draft.replace(path)
    except PermissionError:
        if sys.platform == "win32":
            raise BusyError(f"Another program has {path} open. Close it, and try again.") from None
        raise
