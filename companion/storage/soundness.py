"""Telling a damaged file from a failing disk, and both from a bug."""

import sqlite3
import zlib
from typing import Literal

from companion.storage.errors import Damaged
from companion.storage.format import STEP_COLUMNS, check_games, check_step, unpack

TROUBLE = (sqlite3.Error, OSError, Damaged, UnicodeDecodeError)

# Format 1 did not record the checksum of its schema.
_FIRST_SCHEMA = 1071758604


def cause_of(error: Exception, connection: sqlite3.Connection) -> Literal["damage", "disk", "bug"]:
    if not isinstance(error, sqlite3.Error):
        return "disk" if isinstance(error, OSError) else "damage"
    if not hasattr(error, "sqlite_errorcode"):
        # Python's own errors: text that it could not decode, or a misuse of the module.
        return "damage" if isinstance(error, sqlite3.OperationalError) else "bug"
    match error.sqlite_errorcode & 0xFF:
        case sqlite3.SQLITE_CORRUPT | sqlite3.SQLITE_NOTADB:
            return "damage"
        case sqlite3.SQLITE_ERROR | sqlite3.SQLITE_CONSTRAINT | sqlite3.SQLITE_MISMATCH:
            return "bug" if passes_quick_check(connection) else "damage"
    return "disk"


def record_schema(connection: sqlite3.Connection, version: int) -> None:
    """With this, a missing column shows whether the file or the query is at fault.

    Its low byte repeats the format number, which tells a newer file from a flipped bit.
    """
    stamp = _schema_checksum(connection) & ~0xFF | version
    connection.execute(f"PRAGMA application_id = {stamp}")


def passes_quick_check(connection: sqlite3.Connection) -> bool:
    """Whether its pages and its schema are as they were written, in whichever format."""
    try:
        recorded = connection.execute("PRAGMA application_id").fetchone()[0] or _FIRST_SCHEMA
        verdict = connection.execute("PRAGMA quick_check(1)").fetchone()[0]
        return bool(verdict == "ok" and recorded >> 8 == _schema_checksum(connection) >> 8)
    except (sqlite3.Error, UnicodeDecodeError) as error:
        code = getattr(error, "sqlite_errorcode", sqlite3.SQLITE_CORRUPT) & 0xFF
        if code in (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB, sqlite3.SQLITE_ERROR):
            return False
        raise


def is_sound(connection: sqlite3.Connection) -> bool:
    """Read the whole file, which is too slow for anything but recovery."""
    try:
        if connection.execute("PRAGMA quick_check(1)").fetchone()[0] != "ok":
            return False
        for row in connection.execute(f"SELECT {STEP_COLUMNS} FROM steps"):
            check_step(row)
        for (blob,) in connection.execute("SELECT material FROM materials"):
            unpack(blob)
        check_games(connection)
        connection.execute("SELECT name, text FROM memory").fetchall()
    except TROUBLE as error:
        if cause_of(error, connection) == "damage":
            return False
        raise
    return True


def _schema_checksum(connection: sqlite3.Connection) -> int:
    tables = connection.execute("SELECT name, sql FROM sqlite_master ORDER BY name").fetchall()
    return zlib.crc32(ascii(tables).encode()) >> 1  # the header's field is signed
