"""Putting new contents in a data folder, so that a cut leaves all of the old or all of the new.

They are gathered in a staging folder. Renaming that to `restoring` commits to them, and whoever
next holds the data folder finishes the job, which can be begun again from any point.
"""

import os
import shutil
import tempfile
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from companion.files.folders import sync_folder
from companion.storage.errors import CannotStart
from companion.storage.files import hold_folder, unused_name

NEW = "new"  # within a staging folder
KEPT = "before-restore"
_STAGING = ".staging-"
_COMMITTED = "restoring"
_TO_CLEAR = "to-clear"  # lists what must leave the data folder, until all of that has


@contextmanager
def staging(folder: Path) -> Iterator[Path]:
    """It is removed afterwards, unless it was committed."""
    staged = Path(tempfile.mkdtemp(prefix=_STAGING, dir=folder))
    try:
        staged.chmod(0o755)
        (staged / NEW).mkdir()
        yield staged
    finally:
        # Renamed first, so that a commit on another thread gets all of it or fails.
        with suppress(OSError):
            shutil.rmtree(staged.rename(f"{staged}-unused"))


def seal(staged: Path, replaces: Iterable[str]) -> None:
    """Name all that the new contents replace, and put the staging folder on the disk."""
    (staged / _TO_CLEAR).write_text("\n".join(replaces), encoding="utf-8")
    for parent, _, names in os.walk(staged):
        for name in names:
            with open(Path(parent, name), "r+b") as file:
                os.fsync(file.fileno())
        sync_folder(Path(parent))


def commit(staged: Path) -> None:
    staged.rename(staged.with_name(_COMMITTED))


def finish(folder: Path) -> Path | None:
    """Return where the old contents are kept. The caller holds the folder, with no file open."""
    old = folder / _COMMITTED
    if not old.exists():
        return None
    sync_folder(folder)
    if (to_clear := old / _TO_CLEAR).exists():
        _move(to_clear.read_text(encoding="utf-8").split("\n"), folder, old)
        to_clear.unlink()
        sync_folder(old)
    if (new := old / NEW).exists():
        _move(os.listdir(new), new, folder)
        new.rmdir()
    kept = None
    if os.listdir(old):
        kept = old.rename(unused_name(str(folder / KEPT)))
    else:
        old.rmdir()
    sync_folder(folder)
    return kept


def last_kept(folder: Path) -> Path | None:
    """What the latest restore replaced."""
    return max(folder.glob(f"{KEPT}-*"), key=lambda it: (len(it.name), it.name), default=None)


def recover(folder: Path) -> None:
    """Finish or clear away what a cut interrupted, before anything in the folder is read."""
    # A running box sees to its own. One that cannot write will say so when it opens the saves.
    with suppress(CannotStart, OSError):
        abandoned = list(folder.glob(f"{_STAGING}*"))
        if abandoned or (folder / _COMMITTED).exists():
            lock = hold_folder(folder)
            try:
                finish(folder)
                for staged in abandoned:
                    shutil.rmtree(staged)
            finally:
                os.close(lock)


def _move(names: Iterable[str], source: Path, target: Path) -> None:
    for name in names:
        if os.path.lexists(source / name):
            os.replace(source / name, target / name)
    sync_folder(target)
    sync_folder(source)
