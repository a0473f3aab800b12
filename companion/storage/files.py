"""The files of a data folder: holding it, and moving them safely."""

import itertools
import os
import shutil
import sqlite3
import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import closing, contextmanager, suppress
from pathlib import Path

from companion.storage.errors import CannotStart, InUse

MAIN = "games.sqlite3"
SPARE = "games.spare"
ALONE = "mode=ro&immutable=1"  # how to read a file with no log applied, and none made
# The database comes last: its log must never be left to be applied to a new file.
SUFFIXES = ("-wal", "-shm", "-journal", "")
SAVE_FILES = tuple(name + end for name in (MAIN, SPARE) for end in (".before-upgrade", *SUFFIXES))
OPEN_FILES_CAN_MOVE = sys.platform != "win32"

if sys.platform == "win32":
    import filelock

    _LOCKED, _LOCK_FLAGS = ".lock", os.O_RDWR | os.O_CREAT  # a folder cannot be opened

    def _lock(descriptor: int) -> bool:
        return filelock.lock_descriptor(descriptor, blocking=False)

else:
    import fcntl  # which filelock would call, after adding a tenth to the box's start and memory

    _LOCKED, _LOCK_FLAGS = ".", os.O_RDONLY

    def _lock(descriptor: int) -> bool:
        with suppress(BlockingIOError):
            fcntl.flock(descriptor, fcntl.LOCK_EX | fcntl.LOCK_NB)
            return True
        return False


def hold_folder(folder: Path) -> int:
    """Lock the folder until the descriptor closes. This works on a Pi's read-only disk too."""
    try:
        folder.mkdir(parents=True, exist_ok=True)
        descriptor = os.open(folder / _LOCKED, _LOCK_FLAGS, 0o666)
    except OSError as error:
        cause = "it is a file" if isinstance(error, FileExistsError) else error.strerror
        raise CannotStart(
            f"Games cannot be kept in {folder} ({cause}). Name another folder with --data."
        ) from None
    if not _lock(descriptor):
        os.close(descriptor)
        raise InUse(
            f"Another meeseeks is already running on {folder}. "
            "Stop it, or name another folder with --data."
        )
    return descriptor


def still_holds(descriptor: int, folder: Path) -> bool:
    try:
        return os.path.samestat(os.fstat(descriptor), os.stat(folder / _LOCKED))
    except OSError:
        return False


def size_of(path: Path, suffix: str = "") -> int:
    try:
        return os.stat(f"{path}{suffix}").st_size
    except FileNotFoundError:
        return 0


def _header(path: Path) -> bytes:
    """Read without SQLite, which may write to a file that it opens."""
    if not size_of(path):
        return b""
    with path.open("rb") as file:
        return file.read(72)


def header_versions(path: Path) -> tuple[int, int]:
    """The format number, and the one that the file's stamp repeats."""
    header = _header(path)
    if not header.startswith(b"SQLite format 3\0"):
        return 0, 0
    return int.from_bytes(header[60:64]), stamped_version(int.from_bytes(header[68:]))


def stamped_version(application_id: int) -> int:
    return application_id & 0xFF or 1  # format 1 had no stamp


def header_forbids_writing(path: Path) -> bool:
    """SQLite takes damage to this byte for a read-only disk."""
    return _header(path)[18:19] > b"\2"


def ends_in_mid_page(path: Path) -> bool:
    """SQLite reads what is missing as zeros. With a log beside it, the log may have the rest."""
    page_size = int.from_bytes(_header(path)[16:18])
    return bool(page_size and size_of(path) % page_size and not size_of(path, "-wal"))


def unused_name(stem: str) -> Path:
    names = (f"{stem}-{number}" for number in itertools.count(1))
    return Path(next(it for it in names if not any(os.path.exists(it + end) for end in SUFFIXES)))


def set_aside(path: Path, why: str = "damaged", suffixes: Sequence[str] = SUFFIXES) -> str:
    """Rename a database and its side files to a name not yet used, and return that name."""
    name = unused_name(f"{path}.{why}")
    for suffix in suffixes:
        if os.path.exists(f"{path}{suffix}"):
            os.rename(f"{path}{suffix}", f"{name}{suffix}")
    return name.name


def set_aside_while_open(path: Path, close: Callable[[], None]) -> str:
    """Closing folds the log into a file that has not moved, and a damaged one must not change."""
    if OPEN_FILES_CAN_MOVE:
        return set_aside(path)
    name = unused_name(f"{path}.damaged")
    for suffix in ("-wal", "-journal", ""):  # the shared index is locked, and holds nothing
        with suppress(FileNotFoundError):
            shutil.copyfile(f"{path}{suffix}", f"{name}{suffix}")
    close()
    for suffix in SUFFIXES:
        Path(f"{path}{suffix}").unlink(missing_ok=True)
    return name.name


def connect(path: Path, how: str) -> sqlite3.Connection:
    uri = f"{path.absolute().as_uri()}?{how}"
    return sqlite3.connect(uri, uri=True, timeout=0.5, check_same_thread=False)


def copy_before_migration(path: Path) -> Path:
    return Path(f"{path}.before-upgrade")


@contextmanager
def building(path: Path) -> Iterator[sqlite3.Connection]:
    """A new database, which gets its name only once it is whole."""
    partial = Path(f"{path}.partial")
    leftovers = [Path(f"{partial}{suffix}") for suffix in SUFFIXES]
    try:
        for leftover in leftovers:
            leftover.unlink(missing_ok=True)
        with closing(sqlite3.connect(partial)) as connection, connection:
            yield connection
        os.replace(partial, path)
    finally:
        for leftover in leftovers:
            with suppress(OSError):
                leftover.unlink()
