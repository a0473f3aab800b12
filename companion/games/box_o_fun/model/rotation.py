"""Dealing the cards that the box has never dealt first, then those that it dealt longest ago.

One game has one order for a deck, and goes round it. The shipped cards and the table's own each
have a place in that order, so that either can go first and neither is dealt twice in a round.
"""

import zlib
from collections import Counter
from collections.abc import Collection, Sequence
from typing import NamedTuple, TypedDict

from companion.engine.dice import Dice
from companion.games.box_o_fun.model.cards import MAX_COPIES, PackCard

# In a vast deck, fewer of each card's copies are put in order, so that the first draw is quick.
_MOST_COPIES = 20_000


class Progress(TypedDict):
    key: int  # shuffles the cards that were never dealt
    passed: list[int]  # how many shipped cards have had their turn, and how many of the table's
    last: int  # the card that was dealt last


class Dealt(NamedTuple):
    card: int
    copy: int = 0


def new_progress(dice: Dice) -> Progress:
    return Progress(key=dice.below(2**48), passed=[0, 0], last=-1)


def fingerprint(card: PackCard, copy: int = 0) -> str:
    """What a card is remembered by, wherever it comes in a later game's cards."""
    words = "\n".join((card["deck"], card["title"], card["text"]))
    return f"{zlib.crc32(words.encode()):x}.{copy}"  # hashlib would load OpenSSL: 3.5 MiB


def seen_before(cards: Sequence[PackCard], fingerprints: Sequence[str]) -> list[Dealt]:
    """Those of `cards` that the fingerprints stand for, in the same order."""
    if not fingerprints:
        return []
    indices = {fingerprint(card): index for index, card in enumerate(cards)}
    parts = (each.partition(".") for each in fingerprints)
    found = ((indices.get(f"{digest}.0"), copy) for digest, _, copy in parts)
    return [Dealt(index, int(copy)) for index, copy in found if index is not None]


class Rotation:
    def __init__(self, cards: Sequence[PackCard], deck: str, seen: Sequence[Sequence[int]]) -> None:
        self._cards, self._deck, self._seen = cards, deck, seen
        self._key: int | None = None
        self._lanes: tuple[list[tuple[int, Dealt]], ...] = ()

    def draw(
        self, progress: Progress, allowed: Collection[int], in_play: Sequence[int], own_first: bool
    ) -> Dealt | None:
        """The next allowed card with a copy that is not in play. None if there is none."""
        out = Counter(in_play)
        free = {card for card in allowed if out[card] < self._cards[card]["copies"]}
        if self._deck == "dare" and len(free) > 1:
            free.discard(progress["last"])
        passed, heads = progress["passed"], []
        lanes = self._lanes_for(progress["key"])
        for own, lane in enumerate(lanes):
            for turn in range(passed[own], passed[own] + len(lane)):
                place, dealt = lane[turn % len(lane)]
                if dealt.card in free:
                    heads.append(((turn // len(lane), own_first and not own, place), own, turn))
                    break
        if not heads:
            return None
        (round_number, _, _), own, turn = min(heads)
        passed[own] = turn + 1
        # Cards that were left out for whole rounds do not get those rounds back.
        passed[1 - own] = max(passed[1 - own], round_number * len(lanes[1 - own]))
        dealt = lanes[own][turn % len(lanes[own])][1]
        progress["last"] = dealt.card
        return dealt

    def _lanes_for(self, key: int) -> tuple[list[tuple[int, Dealt]], ...]:
        """The shipped cards and the table's own, each with its place in the whole order."""
        if key != self._key:
            cards = self._cards
            deck = [index for index, card in enumerate(cards) if card["deck"] == self._deck]
            vast = sum(cards[index]["copies"] for index in deck) > _MOST_COPIES
            most = max(_MOST_COPIES // len(deck), 1) if vast else MAX_COPIES
            order = [
                Dealt(at, copy) for at in deck for copy in range(min(cards[at]["copies"], most))
            ]
            ages = {Dealt(*dealt): age for age, dealt in enumerate(self._seen)}
            noise = Dice(key)
            order.sort(key=lambda dealt: (ages.get(dealt, -1), noise.below(2**32)))
            self._key, self._lanes = key, ([], [])
            for place, dealt in enumerate(order):
                self._lanes[bool(cards[dealt.card].get("pack"))].append((place, dealt))
        return self._lanes
