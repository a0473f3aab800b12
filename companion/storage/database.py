"""The connection to the save file, and what happens when the disk or the file lets us down."""

import logging
import os
import sqlite3
import threading
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager, suppress
from enum import Enum, auto
from pathlib import Path

from companion.storage import swap
from companion.storage.errors import (
    CannotStart,
    Damaged,
    NotSaved,
    Replaced,
    StorageBug,
    StorageError,
    bug_problem,
    disk_problem,
    recovery_notice,
)
from companion.storage.files import (
    ALONE,
    MAIN,
    SPARE,
    connect,
    copy_before_migration,
    ends_in_mid_page,
    header_forbids_writing,
    header_versions,
    hold_folder,
    set_aside,
    set_aside_while_open,
    size_of,
    still_holds,
)
from companion.storage.format import STEP_COLUMNS, check_games, write_with_care
from companion.storage.log import Log, has_stray_log
from companion.storage.migrations import (
    current_version,
    migrate_file,
    version_of,
)
from companion.storage.newer import refuse_newer
from companion.storage.open_files import OpenFiles
from companion.storage.snapshots import take_over
from companion.storage.soundness import TROUBLE, cause_of, is_sound, passes_quick_check
from companion.storage.spare import drop_if_interrupted, opened_spare, restore, update_spare
from companion.storage.stand_in import stand_in
from companion.storage.workers import DiskCall
from companion.text.messages import msg, sentences

# How many commits the spare copy may fall behind. Each update costs several syncs.
SPARE_LAG = 20
_REPLACED = msg("The save file was replaced, and the new one is in use.")
_log = logging.getLogger(__name__)


class DatabaseState(Enum):
    """Opening leads to SAVING or STANDING_IN. In any state but SAVING, a write opens again."""

    SAVING = auto()
    REFUSED = auto()  # the disk refused the last change. What is read is still true
    STANDING_IN = auto()  # the file cannot be opened to write, so the best copy is being read
    DISPLACED = auto()  # the open file has left the folder, which cannot be used. It is still read


class Database:
    """For one thread at a time, but that a "copy" job may run beside it."""

    state: DatabaseState
    problem: str  # why nothing can be saved; empty while SAVING
    _wal: Log  # unless STANDING_IN

    def __init__(self, folder: Path) -> None:
        self._path = folder.absolute() / MAIN
        self._spare = folder.absolute() / SPARE
        self._lock = hold_folder(folder)
        self._files: OpenFiles | None = None  # unless STANDING_IN
        self._copying = threading.RLock()  # no file is moved or reopened during a copy
        self._after_copy: Callable[[], None] | None = None
        self._saves = 0
        self._damaged_name = ""  # set aside, and not yet replaced
        self.generation = 0  # rises whenever `Replaced` is raised
        self.recovery = ""  # what was last done about damage
        try:
            # A log left behind means a power cut, before which the spare had fallen behind.
            self._unspared = SPARE_LAG if os.path.exists(f"{self._path}-wal") else 0
            refuse_newer(self._path, self._spare)
            self._connection = self._open()
            self._check_spare()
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
    def writing(self, for_spare: bool = True) -> Iterator[sqlite3.Connection]:
        """One transaction, on the disk and in the data folder when the block ends."""
        self._follow_files()
        if (before := self.state) is not DatabaseState.SAVING:
            self._reopen()
            if self.problem:
                raise NotSaved(self.problem)
            if before is DatabaseState.STANDING_IN:
                self.generation += 1
                raise Replaced(msg("The disk takes saves again. Do that once more."))
        while not self._wal.ready:
            self._advance_log()
        with self.reading() as connection, connection:
            yield connection
        self._unspared += for_spare
        self._saves += for_spare
        if self._files:
            self._files.note_commit()
        self._follow_files()

    def next_chore(self, may_write: bool) -> DiskCall[None] | None:
        """Ask only while no job is running."""
        if self.state is not DatabaseState.SAVING:
            return None
        if may_write and not self._wal.ready:
            return DiskCall("chore", self._advance_log)
        if self._unspared >= SPARE_LAG:
            self._unspared = 0
            return DiskCall("copy", self._copy_beside)
        if self._after_copy and may_write:
            chore, self._after_copy = self._after_copy, None
            return DiskCall("chore", chore)
        return None

    def replace_with(self, staged: Path) -> None:
        """Commit to a restore, and open what it brings."""
        with self._copying:
            try:
                take_over(staged / swap.NEW / MAIN, self._connection)
                swap.commit(staged)
            except TROUBLE as error:
                raise NotSaved(disk_problem(error)) from error
            self._damaged_name, self._after_copy = "", None
            self._reopen()
        self.generation += 1
        if self.problem:
            raise Replaced(self.problem)

    def close(self) -> None:
        try:
            self._follow_files()
            if self.state is DatabaseState.SAVING and (
                self._unspared or self._after_copy == self._copy_in_line
            ):
                self._copy_in_line()
        except StorageError as error:
            _log.warning("%s", error)
        self._close_files()
        os.close(self._lock)

    def _copy_beside(self) -> None:
        """Update the spare, on a connection that no step has to wait for."""
        self._after_copy = self._copy_in_line
        with self._copying, suppress(*TROUBLE):
            if self._files is None or self._files.fate() != "here":
                return
            with closing(connect(self._path, "mode=ro")) as connection, connection:
                connection.execute("PRAGMA cache_size = -64")
                connection.execute("BEGIN")  # so that all of it is from one moment
                update_spare(connection, self._spare)
            self._after_copy = self._fold_log
            self._confirm_upgrade()

    def _copy_in_line(self) -> None:
        """The same on the writing connection, which can deal with whatever trouble it finds."""
        self._follow_files()
        self._wal.want_fold()
        with self.reading() as connection:
            try:
                update_spare(connection, self._spare)
            except TROUBLE as error:
                cause = cause_of(error, connection)
                if cause == "disk":
                    _log.warning("The spare copy was not updated. %s", disk_problem(error))
                elif cause == "damage" and is_sound(connection):
                    name = set_aside(self._spare)
                    _log.warning("The spare copy was damaged. It is kept as %s.", name)
                    update_spare(connection, self._spare)
                else:
                    raise

    def _confirm_upgrade(self) -> None:
        """Until this version has shown that it can play, the installer may go back to the last."""
        if self._saves >= SPARE_LAG:
            copy_before_migration(self._path).unlink(missing_ok=True)

    def _fold_log(self) -> None:
        self._wal.want_fold()
        self._advance_log()

    def _advance_log(self) -> None:
        self._follow_files()
        if self.problem:
            raise NotSaved(self.problem)
        with self.reading():
            self._wal.advance()

    def _enter(self, state: DatabaseState, problem: str = "") -> None:
        self.state, self.problem = state, problem

    def _explained(self, error: Exception) -> StorageError:
        if self.state is DatabaseState.STANDING_IN:  # what failed may not be the file at all
            return NotSaved(self.problem)
        match cause_of(error, self._connection):
            case "bug":
                return StorageBug(bug_problem(error))
            case "disk":
                if self.state is DatabaseState.SAVING:
                    self._enter(DatabaseState.REFUSED, disk_problem(error))
                return NotSaved(self.problem)
        if self._files and self._files.fate() != "here":
            self._follow_files()  # what is in the folder is somebody else's, and not damaged
        with self._copying:
            self._set_aside(self._close_files)
            self._reopen()
        self.generation += 1
        return Replaced(self.problem or self.recovery)

    def _reopen(self) -> None:
        with self._copying:
            self._close_files()
            self._connection = self._open()

    def _close_files(self) -> None:
        self._connection.close()
        files, self._files = self._files, None
        if files:
            files.close()

    def _follow_files(self) -> None:
        """Put things right if the folder or its files were deleted or replaced while open."""
        files, folder = self._files, self._path.parent
        if files.fate() == "here" if files else still_holds(self._lock, folder):
            return
        try:
            with self._copying:
                if new_folder := not still_holds(self._lock, folder):
                    old, self._lock = self._lock, hold_folder(folder)
                    os.close(old)
                if files is None:
                    return
                if files.fate() == "replaced" or (new_folder and size_of(self._spare)):
                    kept = files.give_way(self._connection, self._close_files)
                    old_one = msg("The old one is kept as {name}.", name=kept) if kept else ""
                    news = sentences([_REPLACED, old_one])
                    self.generation += 1
                else:
                    files.save_afresh(self._connection)
                    news = ""
                self._reopen()
        except (CannotStart, *TROUBLE) as error:
            cause = sentences([msg("Not saved: the data folder has changed."), str(error)])
            self._enter(
                DatabaseState.DISPLACED,
                cause if isinstance(error, CannotStart) else disk_problem(error),
            )
            raise NotSaved(self.problem) from error
        self.recovery = news or msg("The save file had gone, so every game has been saved afresh.")
        if news:
            raise Replaced(news)
        self._unspared = SPARE_LAG

    def _set_aside(self, close: Callable[[], None] | None = None) -> None:
        """Give `close` if the file is open."""
        with suppress(OSError):
            self._damaged_name = (
                set_aside_while_open(self._path, close) if close else set_aside(self._path)
            )

    def _check_spare(self) -> None:
        if self.state is not DatabaseState.SAVING:
            return
        try:
            if drop_if_interrupted(self._connection, self._spare):
                self._unspared = SPARE_LAG
            if size_of(self._spare) and set(header_versions(self._spare)) != {current_version()}:
                with opened_spare(self._spare):
                    pass
        except TROUBLE:
            self._unspared = SPARE_LAG  # a chore tries again, and deals with what it finds

    def _open(self) -> sqlite3.Connection:
        try:
            swap.finish(self._path.parent)
            if not self._damaged_name:
                try:
                    return self._open_writable()
                except Damaged:
                    if not self._damaged_name:
                        raise
            self._restore()
            return self._open_writable()
        except (*TROUBLE, StorageError) as error:
            problem = str(error) if isinstance(error, StorageError) else disk_problem(error)
            self._enter(DatabaseState.STANDING_IN, problem)
            return stand_in(self._path, self._spare)

    def _restore(self) -> None:
        restored = restore(self._path, self._spare)
        kept = self._damaged_name if self._path.with_name(self._damaged_name).exists() else ""
        self.recovery = recovery_notice(restored, kept)
        self._damaged_name = ""
        self._unspared = SPARE_LAG

    def _open_writable(self) -> sqlite3.Connection:
        if self.generation:  # the file may have come from anywhere
            refuse_newer(self._path, self._spare)
        traces = (self._spare, Path(f"{self._path}-wal"), copy_before_migration(self._path))
        emptied = not size_of(self._path) and any(map(size_of, traces))
        if emptied or ends_in_mid_page(self._path) or header_forbids_writing(self._path):
            self._set_aside()
            raise Damaged("the file is empty or cut short, or its header is wrong")
        if has_stray_log(self._path):
            self._set_log_aside()
        with suppress(sqlite3.Error):
            return self._prepared(connect(self._path, "mode=rwc"), "NORMAL")
        # A full disk has no room for the shared index, and an exclusive connection needs none.
        return self._prepared(connect(self._path, "mode=rwc"), "EXCLUSIVE")

    def _set_log_aside(self) -> None:
        with closing(connect(self._path, ALONE)) as alone:
            is_whole = passes_quick_check(alone)
        if not is_whole:
            self._set_aside()
            raise Damaged("the file does not match its log")
        set_aside(self._path, "replaced", ("-shm", "-wal"))
        self.recovery = _REPLACED

    def _prepared(self, connection: sqlite3.Connection, locking: str) -> sqlite3.Connection:
        """Any SQLite error that this lets out is the disk's."""
        try:
            connection.execute(f"PRAGMA locking_mode = {locking}")
            write_with_care(connection)
            connection.execute("PRAGMA cache_size = -128")
            connection.execute("PRAGMA wal_autocheckpoint = 0")
            has_tables = connection.execute("SELECT 1 FROM sqlite_master").fetchone()
            if not version_of(connection) and (has_tables or size_of(self._spare)):
                raise Damaged("the file is not the one that the box wrote")
            if connection.execute("PRAGMA journal_mode").fetchone()[0] != "wal":
                # The switch writes one page. A rollback log of it would have no label.
                connection.execute("PRAGMA journal_mode = MEMORY")
                connection.execute("PRAGMA journal_mode = WAL")
            migrate_file(connection, self._path)
            connection.execute(f"SELECT {STEP_COLUMNS} FROM steps LIMIT 0")
            connection.execute("SELECT name, text, material FROM memory, materials LIMIT 0")
            check_games(connection)
            connection.execute("BEGIN IMMEDIATE")
            connection.rollback()
            self._files = OpenFiles(self._path)
        except TROUBLE as error:
            with closing(connection):
                match cause_of(error, connection):
                    case "damage":
                        self._set_aside(connection.close)
                        raise Damaged(str(error)) from error
                    case "bug":
                        raise StorageBug(bug_problem(error)) from error
            raise
        self._wal = Log(connection, self._files)
        self._enter(DatabaseState.SAVING)
        return connection
