"""The connection to the save file, and what happens when the disk or the file lets us down."""

import logging
import os
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from enum import Enum, auto
from pathlib import Path

from companion.storage.errors import (
    CannotStart,
    Damaged,
    NotSaved,
    Replaced,
    StorageBug,
    StorageError,
    TooNew,
)
from companion.storage.files import (
    MAIN,
    SPARE,
    copy_before_migration,
    header_forbids_writing,
    header_versions,
    hold_folder,
    set_aside,
    size_of,
    stamped_version,
)
from companion.storage.format import STEP_COLUMNS, check_games, write_with_care
from companion.storage.migrations import (
    current_version,
    forget_old_copy,
    migrate,
    migrate_file,
    version_of,
)
from companion.storage.soundness import TROUBLE, cause_of, is_sound
from companion.storage.spare import opened_spare, restore, update_spare

# How many commits the spare copy may fall behind. Each update costs several syncs.
SPARE_LAG = 20
_log = logging.getLogger(__name__)


class DatabaseState(Enum):
    """Opening leads to SAVING or STANDING_IN. In any state but SAVING, a write opens again."""

    SAVING = auto()
    REFUSED = auto()  # the disk refused the last change. What is read is still true
    STANDING_IN = auto()  # the file cannot be opened to write, so the best copy is being read


class Database:
    state: DatabaseState
    problem: str  # why nothing can be saved; empty while SAVING

    def __init__(self, folder: Path) -> None:
        self._path = folder.absolute() / MAIN
        self._spare = folder.absolute() / SPARE
        self._lock = hold_folder(folder)
        self._damaged_name = ""  # set aside, and not yet replaced
        self.generation = 0  # rises whenever `Replaced` is raised
        self.recovery = ""  # what was last done about damage
        try:
            # A log left behind means a power cut, before which the spare had fallen behind.
            self._unspared = SPARE_LAG if os.path.exists(f"{self._path}-wal") else 0
            self._refuse_newer()
            self._connection = self._open()
            self._migrate_spare()
        except BaseException:
            os.close(self._lock)
            raise

    @contextmanager
    def reading(self) -> Iterator[sqlite3.Connection]:
        try:
            yield self._connection
        except TROUBLE as error:
            raise self._explained(error) from error

    @contextmanager
    def writing(self) -> Iterator[sqlite3.Connection]:
        """One transaction, on the disk when the block ends."""
        if (before := self.state) is not DatabaseState.SAVING:
            self._reopen()
            if self.problem:
                raise NotSaved(self.problem)
            if before is DatabaseState.STANDING_IN:
                self.generation += 1
                raise Replaced("The disk takes saves again. Do that once more.")
        with self.reading() as connection, connection:
            yield connection
        self._unspared += 1

    def tidy(self, now: bool = False) -> None:
        """The slower chores, for after a result has been shown."""
        if self._unspared < (1 if now else SPARE_LAG) or self.state is not DatabaseState.SAVING:
            return
        self._unspared = 0
        with self.reading() as connection:
            try:
                connection.execute("PRAGMA wal_checkpoint(PASSIVE)")
                update_spare(connection, self._spare)
            except TROUBLE as error:
                cause = cause_of(error, connection)
                if cause == "disk":
                    _log.warning("The spare copy was not updated. %s", _disk_problem(error))
                elif cause == "damage" and is_sound(connection):
                    name = set_aside(self._spare)
                    _log.warning("The spare copy was damaged. It is kept as %s.", name)
                    update_spare(connection, self._spare)
                else:
                    raise

    def close(self) -> None:
        try:
            self.tidy(now=True)
        except StorageError as error:
            _log.warning("%s", error)
        self._connection.close()
        os.close(self._lock)

    def _enter(self, state: DatabaseState, problem: str = "") -> None:
        self.state, self.problem = state, problem

    def _explained(self, error: Exception) -> StorageError:
        match cause_of(error, self._connection):
            case "bug":
                return StorageBug(_bug_problem(error))
            case "disk":
                if self.state is DatabaseState.SAVING:
                    self._enter(DatabaseState.REFUSED, _disk_problem(error))
                return NotSaved(self.problem)
        self._set_aside()
        self._reopen()
        self.generation += 1
        return Replaced(self.problem or self.recovery)

    def _reopen(self) -> None:
        self._connection.close()
        self._connection = self._open()

    def _set_aside(self) -> None:
        # The last connection to close folds the log into the file, and a damaged file must stay
        # as it is. So this comes before closing: SQLite leaves alone a file that has moved.
        with suppress(OSError):
            self._damaged_name = set_aside(self._path)

    def _refuse_newer(self) -> None:
        found = {path: self._versions(path) for path in (self._path, self._spare)}
        both_agree = found[self._path][0] == found[self._spare][0]
        for path, (version, stamped) in found.items():
            one_flipped_bit = (version ^ stamped).bit_count() == 1 and not both_agree
            if version > current_version() and not one_flipped_bit:
                raise TooNew(
                    f"{path} was saved by a newer version (format {version}; this one reads "
                    f"{current_version()}) and has not been touched. "
                    "Upgrade, or move that file away."
                )

    def _versions(self, path: Path) -> tuple[int, int]:
        try:
            version, stamped = header_versions(path)
        except OSError as error:
            raise CannotStart(
                f"{path} cannot be read ({error.strerror}). Check its owner and permissions."
            ) from None
        if 0 < version <= current_version() and size_of(path, "-wal"):
            with suppress(sqlite3.Error), closing(self._connect("mode=ro")) as reader:
                version = version_of(reader) % 2**32
                stamped = stamped_version(reader.execute("PRAGMA application_id").fetchone()[0])
        return version, stamped

    def _migrate_spare(self) -> None:
        if self.state is not DatabaseState.SAVING:
            return
        if size_of(self._spare) and set(header_versions(self._spare)) != {current_version()}:
            try:
                with opened_spare(self._spare):
                    pass
            except TROUBLE:
                self._unspared = SPARE_LAG  # `tidy` tries again, and deals with what it finds

    def _open(self) -> sqlite3.Connection:
        self._enter(DatabaseState.SAVING)
        try:
            if not self._damaged_name:
                try:
                    return self._open_writable()
                except Damaged:
                    if not self._damaged_name:
                        raise
            self._restore()
            return self._open_writable()
        except (*TROUBLE, StorageBug) as error:
            problem = str(error) if isinstance(error, StorageBug) else _disk_problem(error)
            self._enter(DatabaseState.STANDING_IN, problem)
            return self._open_to_read()

    def _restore(self) -> None:
        restored = restore(self._path, self._spare)
        source = "the last good copy is back" if restored else "there was no good copy"
        self.recovery = f"The save file was missing; {source}."
        if self._path.with_name(self._damaged_name).exists():
            self.recovery = f"The save file was damaged; {source}. See {self._damaged_name}."
        self._damaged_name = ""
        self._unspared = SPARE_LAG

    def _open_writable(self) -> sqlite3.Connection:
        traces = (self._spare, Path(f"{self._path}-wal"), copy_before_migration(self._path))
        emptied = not size_of(self._path) and any(map(size_of, traces))
        if emptied or header_forbids_writing(self._path):
            self._set_aside()
            raise Damaged("the file is empty, or its header is wrong")
        with suppress(sqlite3.Error):
            return self._prepared(self._connect("mode=rwc"), "NORMAL")
        # A full disk has no room for the shared index, and an exclusive connection needs none.
        return self._prepared(self._connect("mode=rwc"), "EXCLUSIVE")

    def _prepared(self, connection: sqlite3.Connection, locking: str) -> sqlite3.Connection:
        """Any SQLite error that this lets out is the disk's."""
        try:
            connection.execute(f"PRAGMA locking_mode = {locking}")
            write_with_care(connection)
            connection.execute("PRAGMA cache_size = -128")
            has_tables = connection.execute("SELECT 1 FROM sqlite_master").fetchone()
            if not version_of(connection) and (has_tables or size_of(self._spare)):
                raise Damaged("the file is not the one that the box wrote")
            connection.execute("PRAGMA journal_mode = WAL")
            migrate_file(connection, self._path)
            connection.execute(f"SELECT {STEP_COLUMNS} FROM steps LIMIT 0")
            connection.execute("SELECT name, text, material FROM memory, materials LIMIT 0")
            check_games(connection)
            connection.execute("BEGIN IMMEDIATE")
            connection.rollback()
            forget_old_copy(connection, self._path)
        except TROUBLE as error:
            with closing(connection):
                match cause_of(error, connection):
                    case "damage":
                        self._set_aside()
                        raise Damaged(str(error)) from error
                    case "bug":
                        raise StorageBug(_bug_problem(error)) from error
            raise
        return connection

    def _open_to_read(self) -> sqlite3.Connection:
        """Show the best copy there is, though nothing can be saved."""
        for path, how, locking in (
            (self._path, "mode=ro", "NORMAL"),
            (self._path, "mode=rw", "EXCLUSIVE"),  # reads the log with no room for its index
            (self._path, "immutable=1", "NORMAL"),
            (self._spare, "mode=ro", "NORMAL"),
        ):
            with suppress(*TROUBLE):
                return _readable(sqlite3.connect(f"{path.as_uri()}?{how}", uri=True), locking)
        connection = sqlite3.connect(":memory:")
        with suppress(sqlite3.Error):  # a migration's bug, which is already the problem on show
            migrate(connection)
        return connection

    def _connect(self, how: str) -> sqlite3.Connection:
        return sqlite3.connect(f"{self._path.as_uri()}?{how}", uri=True, timeout=0.5)


def _readable(connection: sqlite3.Connection, locking: str) -> sqlite3.Connection:
    """A file of an older format that cannot be written is migrated in memory instead."""
    try:
        connection.execute(f"PRAGMA locking_mode = {locking}")
        if 0 < version_of(connection) < current_version():
            with closing(connection) as file:
                connection = sqlite3.connect(":memory:")
                file.backup(connection)
            migrate(connection)
        check_games(connection)
    except TROUBLE:
        connection.close()
        raise
    return connection


def _bug_problem(error: Exception) -> str:
    return f"Not saved: that is a bug ({error}). The save file is sound, and has been left alone."


def _disk_problem(error: Exception) -> str:
    text = str(error).lower()
    if "full" in text or "no space" in text:
        return "Not saved: the disk is full. Free some space, then try again."
    if "readonly" in text or "read-only" in text or "unable to open" in text:
        return "Not saved: the disk is read-only or full. Check the card and the folder's owner."
    if "locked" in text:
        return "Not saved: another program has the save file open. Close it, then try again."
    return f"Not saved: the disk is full or failing ({error}). Free some space, or check the card."
