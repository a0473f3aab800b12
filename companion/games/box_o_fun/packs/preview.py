"""One pack as its host sees it, with what they have chosen of it."""

import re
from collections.abc import Mapping
from typing import Any, NamedTuple

from companion.files.choices import Choices
from companion.files.folders import FileKind, Preview
from companion.files.reading import Problem
from companion.games.box_o_fun.model.card_set import wording_of
from companion.games.box_o_fun.model.cards import MAX_SECONDS, PackCard, is_spoiler
from companion.games.box_o_fun.packs.checking import PackReading, checked
from companion.games.box_o_fun.packs.describing import described, facts_of, tally
from companion.games.box_o_fun.packs.drafts import Columns, Source
from companion.games.box_o_fun.packs.formats import SIZE_LIMIT, name_mistake
from companion.text.messages import msg

_AMOUNTS = {"half a": 0.5, "a": 1, "one": 1, "two": 2, "three": 3, "four": 4, "five": 5, "ten": 10}
_STATED_TIME = re.compile(
    rf"(?<![\d.,:])(\d{{1,3}}(?:[.,]\d)?|\b(?:{'|'.join(_AMOUNTS)}))(?: (?:full|whole))?[ -]?"
    r"(?:(min(?:ut[a-z]*|s)?\b|минут|分钟|分間)|секунд|秒"
    r"|(?:se[ck]s?|se[ck][ou]nd(?:s|es|en)|segundos|(?<=\d.)second)\b)",
    re.IGNORECASE,
)


class PackChoices(NamedTuple):
    """Cards go by their wording, so that these still hold when the file is replaced."""

    column: str
    unticked: frozenset[str]
    timed: frozenset[str]  # Dares that take the time that they state

    @classmethod
    def of(cls, kept: Mapping[str, Any]) -> "PackChoices":
        lists = (frozenset(kept.get(key, ())) for key in ("unticked", "timed"))
        return cls(kept.get("column", ""), *lists)

    def applied(self, cards: list[PackCard]) -> list[PackCard]:
        return [self._with_time(card) for card in cards if wording_of(card) not in self.unticked]

    def _with_time(self, card: PackCard) -> PackCard:
        seconds = stated_seconds(card) if wording_of(card) in self.timed else None
        return {**card, "seconds": seconds} if seconds else card


def stated_seconds(card: PackCard) -> int | None:
    """The time that a Dare's words give, if it has none of its own. It is only ever offered."""
    found = _STATED_TIME.search(card["text"])
    if not found or card["deck"] != "dare" or "seconds" in card:
        return None
    amount = _AMOUNTS.get(found[1].lower()) or float(found[1].replace(",", "."))
    seconds = round(amount * (60 if found[2] else 1))
    return seconds if 1 <= seconds <= MAX_SECONDS else None


def _read(data: bytes, name: str, column: str, columns: list[Columns] | None = None) -> PackReading:
    # The daemon only names these functions to its child, so it does without the readers.
    from companion.games.box_o_fun.packs.readers import drafts_in

    return checked(drafts_in(data, Source(name, column)), name, columns)


def read_pack(data: bytes, name: str, column: str = "") -> tuple[list[PackCard], list[Problem]]:
    """The good cards of one pack, and a problem for each bad one. Never raises."""
    return _read(data, name, column)[:2]


def check_pack(
    data: bytes, name: str, column: str = "", columns: list[Columns] | None = None
) -> PackReading:
    """All that its author should know of a pack. One that passes loads wherever it is put."""
    reading = _read(data, name, column, columns)
    if not reading.problems and (mistake := name_mistake(name)):
        reading.problems.append(Problem(name, None, mistake))
    return reading


def preview_pack(data: bytes, name: str, kept: Choices | None = None) -> Preview:
    choices = PackChoices.of(kept or {})
    columns: list[Columns] = []
    cards, problems, warnings = check_pack(data, name, choices.column, columns)
    wanted = choices.applied(cards)
    lines = [msg("A surprise.") if is_spoiler(card) else described(card) for card in wanted]
    shown = {wording_of(card): card for card in cards if not is_spoiler(card)}
    rows = [_row(card, choices) for card in shown.values()]
    offered = [each for each in dict.fromkeys(it for each in columns for it in each.names) if each]
    read = "" if any(not it.read for it in columns) else "".join(it.read for it in columns[:1])
    return Preview(tally(wanted), lines, problems, warnings, rows, offered, read)


def _row(card: PackCard, choices: PackChoices) -> dict[str, object]:
    text = wording_of(card)
    return {
        "text": text,
        "facts": facts_of(card),
        "unticked": text in choices.unticked,
        "stated_seconds": stated_seconds(card),
        "timed": text in choices.timed,
    }


PACK_FILES = FileKind("packs", (), SIZE_LIMIT, preview_pack, nested=True)
