"""What a game is played with: its cards, its decks and the house rules."""

from collections.abc import Sequence

from companion.engine.definition import Material
from companion.games.box_o_fun.model.cards import DeckName, PackCard
from companion.games.box_o_fun.model.decks import Deck
from companion.games.box_o_fun.model.effects import MeeseeksEffect, effect_of
from companion.games.box_o_fun.model.house_rules import SHIPPED_NAME, BoxOFunSettings
from companion.games.box_o_fun.model.state import WrittenDares

# Stand-ins for cards that the box has not dealt. They index the end of `CardSet.cards`.
# Saved games hold these numbers, so a new one goes at the front.
WRITTEN_DARE, PRINTED_REQUEST, PRINTED_MEESEEKS, PRINTED_DARE, OWN_DARE, SPARE_REQUEST = range(
    -6, 0
)

_UNTITLED = {"request": "Request", "meeseeks": "Mr. Meeseeks", "dare": "Dare"}


def _stand_in(
    deck: DeckName, text: str, vp: int = 0, needs: str = "", effect: str = ""
) -> PackCard:
    return PackCard(
        deck=deck, title="", text=text, vp=vp, needs=needs, effect=effect, tags=[], copies=1
    )


_STAND_INS = (
    _stand_in("dare", ""),  # its text is in the state
    _stand_in("request", "Roll for your printed Request."),
    _stand_in("meeseeks", "At your service! Draw a Meeseeks card.", effect="nothing"),
    _stand_in("dare", "Draw a printed Dare and do it."),
    _stand_in("dare", "There are no Dares to deal, so make one up."),
    _stand_in("request", "Find this game some Requests.", vp=3, needs="two pair"),
)


def wording_of(card: PackCard) -> str:
    """The whole card on one line, for the log."""
    return f"{card['title']}: {card['text']}" if card["title"] else card["text"]


class CardSet:
    def __init__(self, material: Material, house_rules: BoxOFunSettings, rolls_dice: bool) -> None:
        cards: list[PackCard] = material["cards"]
        self.cards = [*cards, *_STAND_INS]
        self.rolls_dice = rolls_dice
        leave_out = frozenset(tag.casefold() for tag in house_rules.leave_out_tags)
        self.seen_names: Sequence[str] = material.get("names", ())
        unwanted = {name.casefold() for name in house_rules.leave_out_packs}
        packs = {card.get("pack", "") for card in cards}
        packs_out = {pack for pack in packs if (pack or SHIPPED_NAME).casefold() in unwanted}

        def deck(name: DeckName, tags: frozenset[str] = frozenset()) -> Deck:
            seen, own_first = material.get("seen"), house_rules.own_first
            chosen = Deck(cards, name, tags, packs_out, seen, own_first)
            if chosen.size or name == "dare":
                return chosen
            # Most packs are only Dares, and the game needs its other two decks.
            return Deck(cards, name, tags, packs_out - {""}, seen, own_first)

        self.requests = deck("request")
        self.meeseeks = deck("meeseeks")
        self.dares = deck("dare", leave_out)
        self.printed_requests = house_rules.request_deck == "printed" and not rolls_dice
        self.printed_meeseeks = house_rules.meeseeks_deck == "printed" and not rolls_dice
        self.printed_dares = house_rules.dare_deck == "printed"
        self.house = house_rules

    def title(self, index: int) -> str:
        card = self.cards[index]
        return card["title"] or _UNTITLED[card["deck"]]

    def wording(self, index: int) -> str:
        return wording_of(self.cards[index])

    def dare(self, index: int, written: WrittenDares) -> PackCard:
        return _stand_in("dare", written["dealt"]) if index == WRITTEN_DARE else self.cards[index]

    def seconds_for(self, index: int) -> int:
        return self.cards[index].get("seconds", self.house.timer_seconds)

    def effect(self, index: int) -> MeeseeksEffect:
        return effect_of(self.cards[index]["effect"])
