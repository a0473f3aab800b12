"""Where a game's own files are looked for, and what kinds there are."""

import os
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from typing import NamedTuple, Protocol

from companion.files.choices import Choices
from companion.files.reading import Problem

FIRST_FEW = 5  # the cards that a check or an upload shows


class ContentFolders(NamedTuple):
    roots: Sequence[Path] = ()
    packs: Sequence[Path] = ()  # files that were named with --pack

    def named(self, name: str) -> tuple[Path, ...]:
        return tuple(root / name for root in self.roots)

    def fingerprint(self, name: str) -> list[int]:
        """Differs once any file in those folders has been added, removed or edited."""
        return [_fingerprint(f"{root}/{name}") for root in self.roots]  # quicker than a Path


class Preview(NamedTuple):
    """What a file was read as, for its author to look over."""

    summary: str
    lines: Sequence[str]  # one for each card
    problems: Sequence[Problem]
    warnings: Sequence[Problem]
    rows: Sequence[Mapping[str, object]] = ()  # the lines that the host can choose among, as JSON
    columns: Sequence[str] = ()  # that the host can pick from
    column: str = ""  # the one that was read, if that is clear


class Previewer(Protocol):
    """Pure, and run in the file reader's process. It may raise BadFile."""

    def __call__(self, data: bytes, name: str, choices: Choices | None = None, /) -> Preview: ...


class Converted(NamedTuple):
    name: str
    data: bytes
    notes: Sequence[str]  # on what was left out


class Importer(NamedTuple):
    """For another program's files, which may be too large to hold in memory."""

    suffixes: tuple[str, ...]
    size_limit: int
    too_large: str
    convert: Callable[[Path, str], Converted]  # given the file and its name. It may raise BadFile


class FileKind(NamedTuple):
    folder: str  # also its route on the phone server
    suffixes: tuple[str, ...]  # or none, if `preview` judges the name
    size_limit: int
    preview: Previewer
    nested: bool = False  # whether subfolders are read
    importer: Importer | None = None


def _fingerprint(folder: str) -> int:
    try:
        with os.scandir(folder) as files:
            return hash(frozenset((file.name, file.stat().st_mtime_ns) for file in files))
    except OSError:
        return 0


def sync_folder(folder: Path) -> None:
    """Make its renames last. Windows cannot open a folder, and journals them in order."""
    if os.name == "posix":
        descriptor = os.open(folder, os.O_RDONLY)
        try:
            os.fsync(descriptor)
        finally:
            os.close(descriptor)
