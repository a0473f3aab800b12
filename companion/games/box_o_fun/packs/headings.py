"""Which of a table's headings, or of an object's keys, stands over the Dares."""

import re
from collections.abc import Sequence

from companion.files.text import quoted

# Likeliest first. A later group counts only if no heading has a word of an earlier one.
_WORDS = (("text",), ("dare", "challenge", "prompt", "task", "forfeit"), ("question",))
_ALL_WORDS = frozenset(word for group in _WORDS for word in group)
# "Dare type" is about a Dare, and is not one.
_ABOUT = frozenset({"id", "no", "number", "type", "category", "level", "title", "name", "author"})
MOST_HEADINGS = 200
_LONGEST_HEADING = 200
_MOST_NAMED = 8


def text_columns(headings: Sequence[str]) -> list[int]:
    """The places of the likeliest headings. More than one means that it is unclear."""
    words = [_words(heading) for heading in headings[:MOST_HEADINGS]]
    for group in _WORDS:
        exact = [n for n, its in enumerate(words) if len(its) == 1 and its[0] in group]
        loose = [
            n
            for n, its in enumerate(words)
            if set(its) & set(group) and not (len(its) <= 3 and set(its) & _ABOUT)
        ]
        if exact or loose:
            return exact or loose
    return []


def is_bare_heading(text: str) -> bool:
    """Whether it is one such word alone, which nobody would write as a Dare."""
    words = _words(text)
    return len(words) == 1 and words[0] in _ALL_WORDS and len(text.split()) == 1


def could_head_a_column(text: str) -> bool:
    """Whether the top cell of an only column reads like "Party dares" or "What is your dare?"."""
    words, text = _words(text), text.strip()
    if not words or text.endswith((".", "!")):
        return False
    if text.endswith(":"):
        return bool(_ALL_WORDS.intersection(words))
    return words[-1] in _ALL_WORDS and len(words) <= 4


def listed(names: Sequence[str]) -> str:
    more = f" and {len(names) - _MOST_NAMED} more" if len(names) > _MOST_NAMED else ""
    return ", ".join(quoted(name.strip()) for name in names[:_MOST_NAMED]) + more


def _words(heading: str) -> list[str]:
    if len(heading) > _LONGEST_HEADING:
        return []
    spaced = re.sub("(?<=[a-z])(?=[A-Z])|\\(s\\)", " ", heading)
    return [word.removesuffix("s") for word in re.findall(r"[^\W\d_]+", spaced.lower())]
