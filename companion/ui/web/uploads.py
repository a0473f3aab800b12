"""The packs and scenarios that the host sends from a phone. All of this runs off the loop."""

import json
import os
import unicodedata
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from typing import NamedTuple, TypeAlias

from companion.files.folders import Preview
from companion.files.reading import BadFile, Problem, decode, files_in, read_bytes
from companion.files.text import one_line

MOST_FILES = 50
LONGEST_NAME = 60
DARES_FILE = "written-dares.toml"


class UploadError(Exception):
    def __init__(self, status: int, message: str) -> None:
        super().__init__(message)
        self.status = status


class UploadFolder(NamedTuple):
    folder: Path
    suffixes: tuple[str, ...]
    size_limit: int
    check: Callable[[bytes, str], Sequence[Problem]]  # may also raise BadFile
    preview: Callable[[bytes, str], Preview] | None = None
    nested: bool = False
    elsewhere: Sequence[Path] = ()  # folders and files that the box reads too, but never writes

    def names(self) -> list[str]:
        return [path.name for path in files_in(self.folder)]

    def put(self, given_name: str, data: bytes, replace: bool) -> str:
        """Check a file and save it. Return the name that it was saved under."""
        name = _checked_name(given_name)
        if problems := self.check(data, name):
            raise BadFile(*problems)
        if not name.lower().endswith(self.suffixes):
            raise UploadError(422, f"Give the file a name that ends in {self.suffixes[0]}.")
        names = self.names()
        # Letter case is ignored, as it would be if the folder were copied to the boot partition.
        existing = next((old for old in names if old.casefold() == name.casefold()), None)
        if existing and not replace:
            raise UploadError(409, f"The box already has {existing}. Replace it, or rename yours.")
        if not existing and len(names) >= MOST_FILES:
            raise UploadError(507, f"The box already has {MOST_FILES} of these. Remove one first.")
        self._write(existing or name, data)
        return existing or name

    def remove(self, name: str) -> None:
        if name not in self.names():
            raise UploadError(404, "The box has no file of that name.")
        (self.folder / name).unlink()
        self._sync_folder()

    def add_dare(self, text: str) -> None:
        line = one_line(unicodedata.normalize("NFC", text))
        if not line:
            raise UploadError(422, "Write the Dare first.")
        # JSON's escapes for a line without control characters are TOML's too.
        entry = f"[[dare]]\ntext = {json.dumps(line, ensure_ascii=False)}\n"
        if problems := self.check(entry.encode(), DARES_FILE):
            raise UploadError(422, f"That Dare cannot be used: {problems[0].message}")
        path, old = self.folder / DARES_FILE, ""
        if path.exists():
            old = decode(read_bytes(path, self.size_limit), DARES_FILE, self.size_limit) + "\n"
        if entry in old:
            raise UploadError(409, "The box already has that Dare.")
        self.put(DARES_FILE, (old + entry).encode(), replace=True)

    def _write(self, name: str, data: bytes) -> None:
        self.folder.mkdir(parents=True, exist_ok=True)
        partial = self.folder / ".upload"
        try:
            with open(partial, "wb") as file:
                file.write(data)
                file.flush()
                os.fsync(file.fileno())
            partial.replace(self.folder / name)
        finally:
            partial.unlink(missing_ok=True)
        self._sync_folder()

    def _sync_folder(self) -> None:
        descriptor = os.open(self.folder, os.O_RDONLY)
        try:
            os.fsync(descriptor)
        finally:
            os.close(descriptor)


Uploads: TypeAlias = Mapping[str, UploadFolder]  # by the name of the folder


def _checked_name(given: str) -> str:
    name = unicodedata.normalize("NFC", given).strip()
    if not name:
        raise UploadError(422, "Give the file's name, as in ?name=party.csv.")
    if (
        len(name) > LONGEST_NAME
        or not name.isprintable()
        or any(character in '/\\:*?"<>|' for character in name)
        # The box passes over these when it reads a folder.
        or not name[0].isalnum()
        or name.lower().startswith("readme")
    ):
        raise UploadError(
            422,
            f"The box cannot use that file name. Use up to {LONGEST_NAME} letters, digits, spaces"
            ' and dashes, and do not start with "readme" or a sign.',
        )
    return name
