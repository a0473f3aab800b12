"""How people write numbers and faces, in a Request's needs and a Meeseeks' effect alike."""

import re

PLURAL_FACE = r"(\d)['’]?s\b"

_WORDS = ("one", "two", "three", "four", "five", "six")
_DIE_PICTURES = str.maketrans("⚀⚁⚂⚃⚄⚅", "123456")


def in_digits(text: str) -> str:
    """Lower-case `text` with "two" as 2, "sixes" as 6s, and a picture of a die as its face."""
    return re.sub(
        rf"\b({'|'.join(_WORDS)})(e?s)?\b",
        lambda found: f"{_WORDS.index(found[1]) + 1}{'s' if found[2] else ''}",
        text.translate(_DIE_PICTURES),
    )
