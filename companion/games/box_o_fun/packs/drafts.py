"""What every format's reader yields: a card as it was written, before it is checked."""

import re
from collections.abc import Callable, Mapping
from typing import NamedTuple

from companion.files.reading import BadFile, Problem
from companion.files.text import fold

CARD_LIMIT = 5000

_OTHER_NAMES = {"tag": "tags", "need": "needs", "effects": "effect", "copy": "copies", "vps": "vp"}


class Draft(NamedTuple):
    fields: Mapping[str, object]
    line_of: Callable[[str], int | None]  # where a field is written


def on_line(fields: Mapping[str, object], line: int) -> Draft:
    return Draft(fields, lambda _field: line)


def dare_on_line(text: str, line: int) -> Draft:
    """A list has no columns, so a Dare's own time is written at its end, as [45s]."""
    fields = {"deck": "dare", "text": text}
    if timed := re.search(r"(?i)(?<=\S) \[(\d{1,4} ?(?:s|secs?|seconds?))\]\s*$", text):
        fields |= {"text": text[: timed.start()], "seconds": timed[1]}
    return on_line(fields, line)


def field_name(written: str) -> str:
    """The field that a key or a column's heading stands for."""
    name = fold(written).strip("_:*")
    return _OTHER_NAMES.get(name, name)


def too_many_cards(file: str) -> BadFile:
    return BadFile(Problem(file, None, f"it has over {CARD_LIMIT} cards. Remove some."))
