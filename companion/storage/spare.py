"""The last good copy. It is brought up to date row by row, so the cost does not grow with play."""

import logging
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from companion.storage.errors import Damaged
from companion.storage.files import building, copy_before_migration, set_aside
from companion.storage.format import (
    STEP_COLUMNS,
    check_games,
    check_step,
    delete_game,
    put_game,
    read_games,
    step_ids,
    unpack,
    write_with_care,
)
from companion.storage.migrations import forget_old_copy, migrate, migrate_file
from companion.storage.soundness import TROUBLE, cause_of, is_sound

# Steps after the copy was made are lost with the damaged file; their prompt ids must stay used.
_REVISIONS_SKIPPED = 1_000_000
_log = logging.getLogger(__name__)


def update_spare(source: sqlite3.Connection, path: Path) -> None:
    """Copy what has changed. Damage in `source` is raised, and leaves the copy as it was."""
    check_games(source)
    with opened_spare(path) as spare, spare:
        copied = {game.id: game for game in read_games(spare)}
        for game in read_games(source):
            if copied.pop(game.id, None) != game:
                put_game(spare, game)
                _copy_game(source, spare, game.id)
        for game_id in copied:
            delete_game(spare, game_id)
        memory = set(source.execute("SELECT name, text FROM memory"))
        spare.executemany(
            "REPLACE INTO memory (name, text) VALUES (?, ?)",
            memory - set(spare.execute("SELECT name, text FROM memory")),
        )


@contextmanager
def opened_spare(path: Path) -> Iterator[sqlite3.Connection]:
    """In the current format."""
    with closing(sqlite3.connect(path)) as spare, _damage_named(spare):
        write_with_care(spare)
        migrate_file(spare, path)
        check_games(spare)
        forget_old_copy(spare, path)
        yield spare


@contextmanager
def _damage_named(connection: sqlite3.Connection) -> Iterator[None]:
    """Only while a file is still open can its damage be told from a bug."""
    try:
        yield
    except TROUBLE as error:
        if cause_of(error, connection) == "damage":
            raise Damaged(str(error)) from error
        raise


def _copy_game(source: sqlite3.Connection, spare: sqlite3.Connection, game_id: int) -> None:
    if not spare.execute("SELECT 1 FROM materials WHERE id = ?", (game_id,)).fetchone():
        for row in source.execute("SELECT id, material FROM materials WHERE id = ?", (game_id,)):
            unpack(row[-1])
            spare.execute("INSERT INTO materials (id, material) VALUES (?, ?)", row)
    # Playing on after an undo rewrites the end of a game: go back to the last step both share.
    first, last = step_ids(game_id)
    newest_first = "SELECT id, revision FROM steps WHERE id BETWEEN ? AND ? ORDER BY id DESC"
    with closing(spare.execute(newest_first, (first, last))) as steps:
        for step in steps:
            if source.execute("SELECT 1 FROM steps WHERE id = ? AND revision = ?", step).fetchone():
                first = step[0] + 1
                break
    spare.execute("DELETE FROM steps WHERE id BETWEEN ? AND ?", (first, last))
    query = f"SELECT {STEP_COLUMNS} FROM steps WHERE id BETWEEN ? AND ?"
    for row in source.execute(query, (first, last)):
        check_step(row)
        spare.execute(
            f"INSERT INTO steps ({STEP_COLUMNS}) VALUES ({','.join('?' * len(row))})", row
        )


def restore(main: Path, spare: Path) -> bool:
    """Make `main` from the best sound copy, if there is one. A damaged copy is set aside too."""
    for source in (copy_before_migration(main), spare, copy_before_migration(spare)):
        if not source.exists():
            continue
        try:
            _restore_from(source, main)
            return True
        except Damaged:
            _log.warning("The spare copy was damaged. It is kept as %s.", set_aside(source))
    return False


def _restore_from(source: Path, main: Path) -> None:
    with building(main) as restored, _damage_named(restored):
        with closing(sqlite3.connect(source)) as copy:
            copy.backup(restored)
        if not restored.execute("SELECT 1 FROM sqlite_master").fetchone():
            raise Damaged("the copy is empty")
        migrate(restored)
        if not is_sound(restored):
            raise Damaged("the copy does not pass its check")
        for game in read_games(restored):
            put_game(restored, game._replace(revision=game.revision + _REVISIONS_SKIPPED))
