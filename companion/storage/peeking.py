"""Reading what the box remembers from another process, whether or not the box is running."""

import os
import sqlite3
from contextlib import closing
from pathlib import Path

from companion.storage.errors import StorageError
from companion.storage.files import MAIN


def peek(folder: Path, name: str) -> str | None:
    """What `Journal.recall` would give. Takes no lock on the folder, and leaves no file in it."""
    path = folder.absolute() / MAIN
    if not os.path.exists(path):
        return None
    # With no log beside it the file is whole, and an ordinary reader would leave a log behind.
    how = "mode=ro" if os.path.exists(f"{path}-wal") else "immutable=1"
    try:
        with closing(sqlite3.connect(f"{path.as_uri()}?{how}", uri=True, timeout=1)) as connection:
            row = connection.execute("SELECT text FROM memory WHERE name = ?", (name,)).fetchone()
    except sqlite3.Error as error:
        raise StorageError(f"{path} cannot be read ({error}).") from None
    return row[0] if row else None
