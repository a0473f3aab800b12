"""A folder of files that the host keeps from a phone. All of this runs off the loop."""

import json
import os
import unicodedata
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import NamedTuple, TypeAlias

from companion.files.choices import CHOICES_FILE, CHOICES_LIMIT, Choices, file_id, read_choices
from companion.files.folders import FileKind, Preview, sync_folder
from companion.files.names import storable
from companion.files.reader import read_data
from companion.files.reading import BadFile, files_in, is_litter, read_bytes, refuse_if_over
from companion.files.text import visible

MOST_FILES = 50
LONGEST_NAME = 255  # characters as given, and bytes as stored


class ShelfError(Exception):
    def __init__(self, status: int, message: str) -> None:
        super().__init__(message)
        self.status = status


class Shelf(NamedTuple):
    folder: Path
    kind: FileKind
    elsewhere: Sequence[Path]  # folders that the box reads too, but never writes

    def names(self, fixed: bool = False) -> list[str]:
        """With `fixed`, those of the folders elsewhere."""
        return list(self._paths(fixed))

    def read(self, name: str, fixed: bool = False) -> bytes:
        data = read_bytes(self._path(name, fixed), self.kind.size_limit)
        refuse_if_over(self.kind.size_limit, data, name)
        return data

    def file_id(self, name: str, fixed: bool = False) -> str:
        return file_id(self._path(name, fixed), self.folder)

    def by_id(self) -> dict[str, tuple[str, bool]]:
        """Each file's name, and whether it is fixed."""
        return {
            file_id(path, self.folder): (name, fixed)
            for fixed in (False, True)
            for name, path in self._paths(fixed).items()
        }

    def preview(self, name: str, fixed: bool = False) -> Preview:
        choices = self.choices(self.file_id(name, fixed))
        return read_data(self.kind.preview, self.read(name, fixed), name, choices)

    def choices(self, file: str) -> Choices:
        return self._all_choices().get(file, {})

    def choose(self, file: str, choices: Choices) -> None:
        before = self._all_choices()
        after = before | {file: {key: value for key, value in choices.items() if value}}
        if (after := {key: value for key, value in after.items() if value}) != before:
            data = json.dumps(after).encode()
            refuse_if_over(CHOICES_LIMIT, data, CHOICES_FILE)
            self._write(CHOICES_FILE, data)

    def takes(self, given_name: str, data: bytes) -> bool:
        try:
            name = _checked_name(given_name)
            return not self._check(name, data, {}).problems
        except (BadFile, ShelfError):
            return False

    def put(self, given_name: str, data: bytes, replace: bool, column: str) -> tuple[str, Preview]:
        """Save a file, unless its preview has problems. The name is the one that it has now."""
        name = _checked_name(given_name)
        # Letter case is ignored, as it would be if the folder were copied to the boot partition.
        existing = next((old for old in self.names() if old.casefold() == name.casefold()), None)
        choices = self.choices(existing) if existing else {}
        if column:
            choices["column"] = column
        preview = self._check(name, data, choices)
        if preview.problems:
            return name, preview
        if existing and not replace:
            raise ShelfError(409, f"The box already has {existing}. Replace it, or rename yours.")
        self.store(existing or name, data)
        self.choose(existing or name, choices)
        return existing or name, preview

    def store(self, name: str, data: bytes) -> None:
        refuse_if_over(self.kind.size_limit, data, name)
        names = self.names()
        if name not in names and len(names) >= MOST_FILES:
            raise ShelfError(507, f"The box already has {MOST_FILES} of these. Remove one first.")
        self._write(name, data)

    def remove(self, name: str) -> None:
        path = self._path(name, fixed=False)
        path.unlink()
        sync_folder(path.parent)
        self.choose(name, {})

    def _all_choices(self) -> dict[str, Choices]:
        try:
            return read_choices(self.folder)
        except BadFile:  # A new game's log says so, and the next choice replaces the file.
            return {}

    def _check(self, name: str, data: bytes, choices: Choices) -> Preview:
        preview = read_data(self.kind.preview, data, name, choices)
        if preview.problems:
            return preview
        if self.kind.suffixes and not name.lower().endswith(self.kind.suffixes):
            raise ShelfError(422, f"Give the file a name that ends in {self.kind.suffixes[0]}.")
        if is_litter(name):
            raise ShelfError(422, "The box passes over files of that name. Rename it.")
        return preview

    def _paths(self, fixed: bool) -> dict[str, Path]:
        return {
            file_id(path, folder): path
            for folder in (self.elsewhere if fixed else [self.folder])
            for path in files_in(folder, self.kind.nested)
        }

    def _path(self, name: str, fixed: bool) -> Path:
        if (path := self._paths(fixed).get(name)) is None:
            raise ShelfError(404, "The box has no file of that name.")
        return path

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
        sync_folder(self.folder)


Shelves: TypeAlias = Mapping[str, Shelf]  # by the name of the folder


def _checked_name(given: str) -> str:
    name = unicodedata.normalize("NFC", given).strip()
    if not name:
        raise ShelfError(422, "Give the file's name, as in ?name=party.csv.")
    if len(name) > LONGEST_NAME or visible(name) != name or "/" in name or "\\" in name:
        raise ShelfError(
            422,
            f"The box cannot use that file name. Use up to {LONGEST_NAME} characters, "
            "without slashes.",
        )
    name = storable(name)
    if len(name.encode()) <= LONGEST_NAME:
        return name
    # Phones count a name's characters, and the box's disk counts its bytes.
    stem, ending = os.path.splitext(name)
    ending = ending[:10]
    return stem.encode()[: LONGEST_NAME - len(ending.encode())].decode(errors="ignore") + ending
