"""Replace files that others may be reading."""

import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from ordermine.core.errors import OrdermineError
from ordermine.core.files import replace_file


def write_bytes(path: Path, content: bytes) -> None:
    """Replace a file in one step."""
    if path.is_dir():
        raise OrdermineError(f"{path} is a folder. Give the name of a file.")
    path.parent.mkdir(parents=True, exist_ok=True)
    draft = path.with_name(f".{path.name}.draft")
    try:
        draft.write_bytes(content)
        replace_file(draft, path)
    finally:
        draft.unlink(missing_ok=True)


@contextmanager
def replacing_together(folder: Path, outdated: list[Path]) -> Iterator[Path]:
    """The block fills a folder of drafts. They then replace their namesakes and the outdated files, all or none.

    Drafts wait in `folder`, because a rename cannot cross disks.
    """
    work = folder / ".drafts"
    shutil.rmtree(work, ignore_errors=True)
    (drafts := work / "new").mkdir(parents=True)
    try:
        yield drafts
        files = {folder / draft.relative_to(drafts): draft for draft in sorted(drafts.rglob("*")) if draft.is_file()}
        kept = {path: work / str(number) for number, path in enumerate({*files, *outdated}) if path.is_file()}
        for path, copy in kept.items():
            try:
                copy.hardlink_to(path)
            except OSError:
                shutil.copy2(path, copy)
        try:
            for path in set(outdated) - set(files):
                path.unlink(missing_ok=True)
            for path, draft in files.items():
                path.parent.mkdir(exist_ok=True)
                replace_file(draft, path)
        except BaseException:
            for path in {*files, *kept}:
                if path in kept:
                    kept[path].replace(path)
                elif path.is_file():
                    path.unlink()
            raise
    finally:
        shutil.rmtree(work, ignore_errors=True)
