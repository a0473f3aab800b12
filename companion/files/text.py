"""Makes what people write safe to compare, to keep and to print."""

import re

# Control characters, lone surrogates and the marks that reverse the direction of text.
_UNSAFE = "[\0-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff]"
# Soft hyphens and zero-width spaces, which come along with text pasted from the web.
_UNSEEN = "[\xad\u200b\u200e\u200f\u2060\ufeff]"
_QUOTE_LIMIT = 40


def one_line(text: str) -> str:
    """`text` with single spaces, and without control or invisible characters."""
    text = " ".join(text.split())
    if text.isprintable():
        return text
    return " ".join(re.sub(f"{_UNSAFE}|{_UNSEEN}", "", text).split())


def paragraphs(text: str) -> str:
    """Join wrapped lines. A blank line starts a new paragraph, which is kept as one line break."""
    parts = "\n".join(map(one_line, text.split("\n"))).split("\n\n")
    return "\n".join(filter(None, map(one_line, parts)))


def fold(name: str) -> str:
    """A key or id in its usual spelling: "Read aloud" and "read-aloud" are read_aloud."""
    return one_line(name).lower().replace(" ", "_").replace("-", "_")


def visible(text: str) -> str:
    """`text` with whatever would steer a terminal spelled out instead."""
    return re.sub(_UNSAFE, lambda found: ascii(found[0])[1:-1], text)


def without_paths(text: str) -> str:
    """A message in which each path is cut down to its file's name."""
    folder = r"[^/\s](?:(?![,:.] )[^/\n]){0,254}/"  # may hold a space, but ends no clause
    return re.sub(rf"""(?<![^\s("'])/(?:{folder})+""", "", text)


def without_formulas(text: str, separators: str) -> str:
    """Put an apostrophe wherever a spreadsheet that splits at `separators` would run a cell."""
    return re.sub(rf"""(?m)((?:^|[{separators}])[ "]*)('*[=+\-@])""", r"\1'\2", text)


def with_formulas(text: str, separators: str) -> str:
    """Undo `without_formulas`."""
    return re.sub(rf"""(?m)((?:^|[{separators}])[ "]*)'('*[=+\-@])""", r"\1\2", text)


def quoted(value: object) -> str:
    """A short form of a value from a file, for a message."""
    if isinstance(value, list | dict):
        return "a list" if isinstance(value, list) else "a table"
    if isinstance(value, bool):
        return str(value).lower()
    if isinstance(value, int) and value.bit_length() > 64:
        return "a huge number"
    text = str(value)
    text = visible(text if len(text) <= _QUOTE_LIMIT else f"{text[:_QUOTE_LIMIT]}...")
    return f'"{text}"' if isinstance(value, str) else text
