"""The one place where files that people write become text, however they were saved."""

import codecs
import os
import re
import stat
import unicodedata
from collections.abc import Iterable
from pathlib import Path
from typing import Any, NamedTuple

from companion.files.text import visible

# tomllib takes time and memory by the square of the number of dots in a key.
_ENDLESS_KEY = r"""(?:\.[ \t]*(?:[\w-]+|"[^"\\\n]*(?:\\.[^"\\\n]*)*"|'[^'\n]*')[ \t]*){32}"""
# Each of these can cost tomllib a kilobyte, and a Pi Zero has little to spare.
_MOST_TOML_MARKS = 100_000
_NOT_TEXT = ("PK\3\4", "{\\rtf", "%PDF")
# What operating systems and editors leave beside people's files, in lower case.
_LITTER_STARTS = (".", "~$", "readme", "thumbs.db", "ehthumbs.db", "desktop.ini", "icon\r")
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


def files_in(folder: Path) -> list[Path]:
    """The files that a person put in `folder`, by name. A missing folder has none."""
    try:
        names = sorted(os.listdir(folder), key=lambda name: (name.lower(), name))
    except (FileNotFoundError, NotADirectoryError):
        return []
    except OSError as error:
        raise _unreadable(folder, error) from None
    return [
        folder / name
        for name in names
        if not name.lower().startswith(_LITTER_STARTS)
        and not name.lower().endswith(_LITTER_ENDS)
        and os.path.isfile(folder / name)
    ]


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


def decode(data: bytes, name: str, limit: int) -> str:
    """Return the text of UTF-8, UTF-16, UTF-32 or Windows-1252 bytes, with plain line ends."""
    if len(data) > limit:
        raise BadFile(Problem(name, None, f"it is over {limit // 1024} KiB. Split or shorten it."))
    try:
        text = data.decode(_encoding_of(data))
    except UnicodeDecodeError:
        # Line by line, for a UTF-8 file that was added to by an older editor.
        lines = data.removeprefix(codecs.BOM_UTF8).splitlines(keepends=True)
        text = "".join(map(_decode_line, lines))
    if "\0" in text or text.startswith(_NOT_TEXT):
        message = "it is not a plain text file. Save it as text (UTF-8), or a spreadsheet as CSV."
        raise BadFile(Problem(name, None, message))
    text = text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace("\r", "\n")
    # A mark in the middle is left by joining two files.
    text = text.replace("\ufeff", "").rstrip("\x1a")
    if "```" in text:  # The fence that comes along with an example copied from Markdown.
        text = re.sub(r"(?m)^```\w* *$", "", text)
    if text.isascii():
        return text
    # In pieces, because normalising a run of accents takes time by the square of its length.
    return re.sub(".{1,1000}", lambda piece: unicodedata.normalize("NFC", piece[0]), text)


def _decode_line(line: bytes) -> str:
    try:
        return line.decode()
    except UnicodeDecodeError:
        return line.decode("cp1252", errors="replace")


def _encoding_of(data: bytes) -> str:
    if data.startswith((codecs.BOM_UTF32_LE, codecs.BOM_UTF32_BE)):
        return "utf-32"
    if data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        return "utf-16"
    # Without a mark, UTF-16 shows as a zero in every other byte of Latin text.
    sample = data[:400]
    even, odd = sample[::2].count(0), sample[1::2].count(0)
    if max(even, odd) > len(sample) / 4:
        return "utf-16-le" if odd > even else "utf-16-be"
    return "utf-8"


def parse_toml(text: str, name: str) -> dict[str, Any]:
    import tomllib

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
    if re.search("[“”‘’]", line) and not re.search(r"=\s*[\"']", line):
        fix = 'Use straight quotes (") around text, not curly ones.'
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
    import difflib

    return next(iter(difflib.get_close_matches(word[:80], choices, 1, likeness)), "")
