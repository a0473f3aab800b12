"""Taking a card from a deck, in every mode, and remembering it for later games."""

from collections.abc import Sequence
from typing import Any

from companion.games.box_o_fun.model.card_set import WRITTEN_DARE
from companion.games.box_o_fun.model.decks import Deck, Pile
from companion.games.box_o_fun.model.rotation import fingerprint
from companion.games.box_o_fun.model.state import SEEN_CARDS, WrittenDares
from companion.games.box_o_fun.rules.context import CardContext


def draw(play: CardContext[Any], deck: Deck, pile: Pile, on_table: Sequence[int]) -> int | None:
    dealt = deck.deal(pile, on_table, play.dice)
    if dealt is None:
        return None
    play.note_seen(SEEN_CARDS, fingerprint(play.card_set.cards[dealt.card], dealt.copy))
    return dealt.card


def draw_written(play: CardContext[Any], written: WrittenDares) -> int:
    """The Dare that has waited longest. Later games find it in a pack, and know it was dealt."""
    written["dealt"] = written["waiting"].pop(0)
    play.note_seen(SEEN_CARDS, fingerprint(play.card_set.dare(WRITTEN_DARE, written)))
    return WRITTEN_DARE
