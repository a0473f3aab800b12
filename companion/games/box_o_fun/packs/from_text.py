"""Plain text packs: one Dare a line."""

import re
from collections.abc import Iterator
from itertools import islice

from companion.files.text import one_line
from companion.games.box_o_fun.packs.drafts import CARD_LIMIT, Draft, dare_on_line

_COMMENT = r"#+(?:\s|$)"
_BULLET = r"\s*(?:[-*•–·]|\d{1,4}[.)])\s+(?=\S)"


def text_drafts(text: str) -> Iterator[Draft]:
    filled = (
        (number, line)
        for number, line in enumerate(text.split("\n"), 1)
        if line.strip() and one_line(line) and not re.match(_COMMENT, line.lstrip())
    )
    lines = dict(islice(filled, CARD_LIMIT + 1))
    # One line that starts with a dash or a number may mean it. All of them are a pasted list.
    is_list = len(lines) > 1 and all(re.match(_BULLET, line) for line in lines.values())
    for number, line in lines.items():
        dare = re.sub(f"^{_BULLET}", "", line) if is_list else line
        yield dare_on_line(dare, number)
