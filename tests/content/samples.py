"""The examples in the docs, and the ways in which people's editors save them."""

import csv
import io
import re
import unicodedata
from pathlib import Path

DOCS = Path(__file__).parents[2] / "docs"


def page(name):
    return (DOCS / f"{name}.md").read_text(encoding="utf-8")


def examples(name, language):
    return re.findall(rf"```{language}\n(.*?)```", page(name), re.DOTALL)


def formulas_in(text):
    rows = (row for mark in ",;\t" for row in csv.reader(io.StringIO(text), delimiter=mark))
    return [cell for row in rows for cell in row if cell.strip().startswith(tuple("=+-@"))]


PACKS = {
    "pack.txt": examples("cards", "text")[0] + "Say café, naïvely: it’s “fine”.\n",
    "pack.csv": examples("cards", "csv")[0],
    "pack.toml": examples("cards", "toml")[0],
}
BOARD, CAMPAIGN = examples("scenarios", "toml")

SAVED_AS = {
    "utf-8 with a mark": lambda text: text.encode("utf-8-sig"),
    "two marks": lambda text: f"\ufeff{text}".encode("utf-8-sig"),
    "notepad": lambda text: text.replace("\n", "\r\n").encode("utf-16"),
    "utf-16 without a mark": lambda text: text.encode("utf-16-be"),
    "utf-32": lambda text: text.encode("utf-32"),
    "windows-1252": lambda text: text.replace("\n", "\r\n").encode("cp1252"),
    "old mac line ends": lambda text: text.replace("\n", "\r").encode(),
    "line ends converted twice": lambda text: text.replace("\n", "\r\r\n").encode(),
    "separate accents": lambda text: unicodedata.normalize("NFD", text).encode(),
    "no last line end": lambda text: text.rstrip().encode(),
    "end-of-file mark": lambda text: text.encode() + b"\x1a",
    "trailing spaces": lambda text: text.replace("\n", "  \n").encode(),
    "blank lines": lambda text: ("\n" + text.replace("\n", "\n\n")).encode(),
    "no-break spaces": lambda text: text.replace(" = ", "\xa0=\xa0").encode(),
    "copied from markdown": lambda text: f"```toml\n{text}```\n".encode(),
}

# Whether a pack can have each name.
NAMES = dict.fromkeys(
    [
        "🎉 party.txt",
        "👨‍🎨.md",
        "[new] (2).txt",
        "n" * 96 + ".txt",
        "_a?: b*.TXT",
        "dares",
        "a.list",
    ],
    True,
) | dict.fromkeys(["README.txt", ".a.txt", "a.bak", "a.py"], False)
