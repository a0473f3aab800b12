"""The one place where files that people write become text, however they were saved."""

import os
import re
import stat
import tomllib
import unicodedata
from collections.abc import Iterable
from pathlib import Path
from typing import Any, NamedTuple

from companion.files.text import quoted, visible

# tomllib takes time and memory by the square of the number of dots in a key.
_ENDLESS_KEY = r"""(?:\.[ \t]*(?:[\w-]+|"[^"\\\n]*(?:\\.[^"\\\n]*)*"|'[^'\n]*')[ \t]*){32}"""
# Each of these can cost tomllib a kilobyte, and a Pi Zero has little to spare.
_MOST_TOML_MARKS = 100_000
_NOT_TEXT = ("PK\3\4", "{\\rtf", "%PDF")
# What operating systems and editors leave beside people's files, in lower case.
_LITTER_STARTS = (".", "~$", "readme", "thumbs.db", "ehthumbs.db", "desktop.ini", "icon\r")
_LITTER_NAMES = ("__macosx", "license", "licence", "copying")
_LITTER_ENDS = (
    "~",
    "#",
    ".bak",
    ".tmp",
    ".swp",
    ".orig",
    ".part",
    ".crdownload",
    "zone.identifier",
)


class Problem(NamedTuple):
    file: str
    line: int | None
    message: str  # the cause and the fix

    def __str__(self) -> str:
        where = self.file if self.line is None else f"{self.file}, line {self.line}"
        return visible(f"{where}: {self.message}")


class BadFile(Exception):
    """A file cannot be used."""

    def __init__(self, *problems: Problem) -> None:
        super().__init__("\n".join(map(str, problems)))
        self.problems = problems


class Decoded(NamedTuple):
    text: str
    warnings: list[Problem]


def is_litter(name: str) -> bool:
    """Whether a file or folder of this name is passed over, as no content of anybody's."""
    lower = name.lower()
    return (
        lower.startswith(_LITTER_STARTS)
        or lower.endswith(_LITTER_ENDS)
        or lower.partition(".")[0] in _LITTER_NAMES
    )


def files_in(folder: Path, nested: bool = False) -> list[Path]:
    """The files that a person put in `folder`, by name, and if `nested` those of its subfolders.

    A missing folder has none.
    """
    try:
        names = sorted(os.listdir(folder), key=lambda name: (name.lower(), name))
    except (FileNotFoundError, NotADirectoryError):
        return []
    except OSError as error:
        raise _unreadable(folder, error) from None
    paths = [folder / name for name in names if not is_litter(name)]
    files = [path for path in paths if os.path.isfile(path)]
    for path in paths if nested else ():
        # A link could lead round in a circle.
        if os.path.isdir(path) and not os.path.islink(path) and os.access(path, os.R_OK):
            files += files_in(path, nested)
    return files


def read_bytes(path: Path, limit: int) -> bytes:
    """Read at most one byte past `limit`, which is enough for `decode` to refuse the file."""
    try:
        if stat.S_ISDIR(os.stat(path).st_mode):
            raise BadFile(Problem(str(path), None, "this is a folder. Name a file in it."))
        with open(path, "rb") as file:
            return file.read(limit + 1)
    except FileNotFoundError:
        raise BadFile(Problem(str(path), None, "there is no such file. Check the name.")) from None
    except OSError as error:
        raise _unreadable(path, error) from None


def _unreadable(path: Path, error: OSError) -> BadFile:
    message = f"it cannot be read ({error.strerror}). Check its name and permissions."
    return BadFile(Problem(str(path), None, message))


def refuse_if_over(limit: int, data: bytes, name: str) -> None:
    if len(data) > limit:
        raise BadFile(Problem(name, None, f"it is over {limit // 1024} KiB. Split or shorten it."))


def encoding_of(data: bytes, name: str = "") -> str:
    """The library is large, so this is for the child process of `reader`."""
    import chardet

    era = chardet.EncodingEra.MODERN_WEB
    found = chardet.detect(data, encoding_era=era, max_bytes=len(data) + 1)["encoding"]
    # ASCII is called UTF-8, so that the answer holds for the rest of a stream.
    return found if found and found != "ascii" else "utf-8"


def decode(data: bytes, name: str, limit: int, encoding: str = "") -> str:
    """Return the text of a file in any common encoding, with plain line ends."""
    return without_fences(decode_with_warnings(data, name, limit, encoding).text)


def decode_with_warnings(data: bytes, name: str, limit: int, encoding: str = "") -> Decoded:
    refuse_if_over(limit, data, name)
    encoding = encoding or encoding_of(data)
    text = tidied(data.decode(encoding, "replace"), name)
    if encoding.lower().startswith("utf"):
        sign, cause = "\ufffd", "some of its characters could not be read"
    else:
        sign, cause = "[^\0-\x7f]", f"it is not UTF-8, so it was read as {encoding}"
    if not (first := re.search(sign, text)):
        return Decoded(text, [])
    number = text.count("\n", 0, first.start())
    start = max(text.rfind("\n", 0, first.start()) + 1, first.start() - 20)
    shown = quoted(text[start : start + 100].partition("\n")[0])
    message = f"{cause}, which gives {shown}. If that is wrong, save it as UTF-8."
    return Decoded(text, [Problem(name, number + 1, message)])


def without_fences(text: str) -> str:
    """Drop the fence that comes along with an example copied from Markdown."""
    return re.sub(r"(?m)^```\w* *$", "", text) if "```" in text else text


def tidied(text: str, name: str) -> str:
    if "\0" in text or text.startswith(_NOT_TEXT):
        message = "it is not a plain text file. Save it as text (UTF-8), or a spreadsheet as CSV."
        raise BadFile(Problem(name, None, message))
    text = text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace("\r", "\n")
    # A mark in the middle is left by joining two files.
    text = text.replace("\ufeff", "").rstrip("\x1a")
    # In pieces, because normalising a run of accents takes time by the square of its length.
    return re.sub(".{1,1000}", lambda piece: unicodedata.normalize("NFC", piece[0]), text)


def parse_toml(text: str, name: str) -> dict[str, Any]:
    if sum(map(text.count, ".,=")) > _MOST_TOML_MARKS:
        message = f"it has over {_MOST_TOML_MARKS} dots, commas and equals signs. Split it."
        raise BadFile(Problem(name, None, message))
    if endless := re.search(_ENDLESS_KEY, text):
        line = text.count("\n", 0, endless.start()) + 1
        raise BadFile(Problem(name, line, "it has too many words joined by dots. Shorten it."))
    try:
        return tomllib.loads(text)
    except tomllib.TOMLDecodeError as error:
        if "\xa0" in text:  # Spaces copied from a web page are often no-break ones.
            return parse_toml(text.replace("\xa0", " "), name)
        raise BadFile(_toml_problem(str(error), text, name)) from None
    except (RecursionError, ValueError):
        message = "it has a list nested too deeply or a number too long. Simplify it."
        raise BadFile(Problem(name, None, message)) from None


def _toml_problem(error: str, text: str, name: str) -> Problem:
    lines = text.split("\n")
    place = re.search(r" \(at (?:line (\d+), column \d+|end of document)\)$", error)
    number = int(place[1]) if place and place[1] else len(lines)
    cause = error[: place.start()] if place else error
    line = lines[number - 1]
    curly = re.findall("[“”‘’]", line)
    opened_straight = re.search(r"""=[\s\[]*(["'])""", line)
    unclosed = opened_straight and line.count(opened_straight[1]) % 2
    if curly and (not opened_straight or (unclosed and re.search(r"[“”‘’][\s,\]}]*$", line))):
        fix = f'Use straight quotes (") around text, not the curly quote {curly[-1]}.'
    elif "\\" in line:
        fix = "Write a backslash twice, or put the text in 'single quotes'."
    elif "twice" in cause or "overwrite" in cause:
        fix = "Give each key and [section] only once."
    elif "declaration" in cause:
        fix = "Write the heading alone on its line, with each [ closed by a ]."
    elif "Unclosed array" in cause:
        fix = "Put a comma between the list's items, here or on the line above, and end it with ]."
    elif "inline table" in cause or line.count("{") > line.count("}"):
        fix = "Keep each { ... } on one line, with commas between its keys."
    elif any(sign in cause for sign in ("'\\n'", "Unterminated string", 'Expected "\'"')):
        fix = 'Close the quotes on this line, or put longer text in """three quotes""".'
    else:
        fix = 'Write key = value, with text in "double quotes" and true or false in lower case.'
    return Problem(name, number, f"this is not valid TOML ({cause}). {fix}")


def nearest(word: str, choices: Iterable[str]) -> str:
    """The choice that is most like `word`, for "did you mean"."""
    by_lower = {choice.lower(): choice for choice in choices}
    return by_lower[close_match(word.lower(), by_lower, likeness=0)]


def close_match(word: str, choices: Iterable[str], likeness: float = 0.6) -> str:
    """The choice that is most like `word`, or nothing if none has that `likeness`, of 1."""
    import difflib  # only for a slip, so a start does not wait for it

    return next(iter(difflib.get_close_matches(word[:80], choices, 1, likeness)), "")
