"""The tables of each save format. A released migration never changes: add one at the end."""

import sqlite3
from collections.abc import Callable
from pathlib import Path

from companion.files.folders import sync_folder
from companion.storage.errors import Damaged
from companion.storage.files import building, copy_before_migration, stamped_version
from companion.storage.format import checksum
from companion.storage.soundness import passes_quick_check, record_schema

_FIRST_TABLES = (
    """CREATE TABLE games (
    id INTEGER PRIMARY KEY,
    game TEXT NOT NULL,
    mode TEXT NOT NULL,
    seed TEXT NOT NULL,
    head INTEGER NOT NULL,      -- the step in force; undo and redo move it
    over INTEGER NOT NULL,
    revision INTEGER NOT NULL,  -- rises with each change to any game; the highest is on the table
    status TEXT NOT NULL,
    timer_left REAL,
    opened TEXT NOT NULL,       -- the key of the prompt that a hold opened
    checksum INTEGER NOT NULL
)""",
    """CREATE TABLE materials (id INTEGER PRIMARY KEY, material BLOB NOT NULL)""",
    """CREATE TABLE steps (
    id INTEGER PRIMARY KEY,
    revision INTEGER NOT NULL,
    label TEXT NOT NULL,
    events TEXT NOT NULL,
    step BLOB NOT NULL
)""",
    """CREATE TABLE memory (name TEXT PRIMARY KEY, text TEXT NOT NULL) WITHOUT ROWID""",
)


def _create_tables(connection: sqlite3.Connection) -> None:
    for table in _FIRST_TABLES:
        connection.execute(table)


def _add_bookmarks(connection: sqlite3.Connection) -> None:
    columns = "id, game, mode, seed, head, over, revision, status, timer_left, opened"
    games = connection.execute(f"SELECT {columns}, checksum FROM games").fetchall()
    if any(checksum(game[:-1]) != game[-1] for game in games):
        raise Damaged("a game does not match its checksum")
    for column in ("bookmarks", "played", "about"):
        connection.execute(f"ALTER TABLE games ADD COLUMN {column} TEXT NOT NULL DEFAULT ''")
    # Set on the first of several steps that one Undo took back: the last step, for Redo.
    connection.execute("ALTER TABLE steps ADD COLUMN redo_to INTEGER")
    connection.execute("ALTER TABLE steps ADD COLUMN checksum INTEGER")
    connection.create_function("crc", 4, lambda *words: checksum(words))
    connection.execute("UPDATE steps SET checksum = crc(id, revision, label, events)")
    query = f"SELECT {columns}, bookmarks, played, about FROM games"
    for game in connection.execute(query).fetchall():
        connection.execute("UPDATE games SET checksum = ? WHERE id = ?", (checksum(game), game[0]))


def _add_label_and_material_version(connection: sqlite3.Connection) -> None:
    # Where this is empty, the material has the version of its game's first step.
    connection.execute("ALTER TABLE materials ADD COLUMN version INTEGER")
    connection.execute("CREATE TABLE label (text TEXT NOT NULL)")
    connection.execute(
        "INSERT INTO label VALUES ('log from ' || hex(zeroblob(8)) || ' to ' || hex(randomblob(8)))"
    )


def _allow_messages(connection: sqlite3.Connection) -> None:
    """No table changes, but an earlier version could not read a message where it expects text."""


MIGRATIONS: list[Callable[[sqlite3.Connection], None]] = [
    _create_tables,
    _add_bookmarks,
    _add_label_and_material_version,
    _allow_messages,
]


def current_version() -> int:
    return len(MIGRATIONS)


def version_of(connection: sqlite3.Connection) -> int:
    version: int = connection.execute("PRAGMA user_version").fetchone()[0]
    return version


def migrate(connection: sqlite3.Connection) -> None:
    """In one transaction, so a cut leaves the file in its old format or in this one."""
    version = version_of(connection)
    has_tables = connection.execute("SELECT 1 FROM sqlite_master").fetchone()
    stamp = connection.execute("PRAGMA application_id").fetchone()[0]
    if version != (stamped_version(stamp) if has_tables else 0):
        raise Damaged("the file's format number is not the one that the box wrote")
    if version < current_version():
        with connection:
            connection.execute("BEGIN IMMEDIATE")
            for migration in MIGRATIONS[version:]:
                migration(connection)
            connection.execute(f"PRAGMA user_version = {current_version()}")
            record_schema(connection, current_version())


def migrate_file(connection: sqlite3.Connection, path: Path) -> None:
    """Bring a file up to date. A copy of the old one is left, for the caller to remove."""
    if 0 < version_of(connection) < current_version():
        # A copy from an earlier try must not give way to a damaged one.
        if not passes_quick_check(connection):
            raise Damaged("the file does not pass its check")
        with building(copy_before_migration(path)) as copy:
            connection.backup(copy)
            copy.execute("PRAGMA journal_mode = DELETE")
        sync_folder(path.parent)
    migrate(connection)
