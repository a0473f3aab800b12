"""What a game is played with: its cards, its decks and the house rules."""

from companion.engine.definition import Material
from companion.games.box_o_fun.model.cards import DeckName, PackCard
from companion.games.box_o_fun.model.decks import Deck
from companion.games.box_o_fun.model.effects import MeeseeksEffect, effect_of
from companion.games.box_o_fun.model.house_rules import HouseRules

# Stand-ins for cards that the box has not dealt. They index the end of `CardSet.cards`.
# Saved games hold these numbers, so a new one goes at the front.
PRINTED_REQUEST, PRINTED_MEESEEKS, PRINTED_DARE, OWN_DARE, SPARE_REQUEST = range(-5, 0)

_UNTITLED = {"request": "Request", "meeseeks": "Mr. Meeseeks", "dare": "Dare"}


def _stand_in(
    deck: DeckName, text: str, vp: int = 0, needs: str = "", effect: str = ""
) -> PackCard:
    return PackCard(
        deck=deck, title="", text=text, vp=vp, needs=needs, effect=effect, tags=[], copies=1
    )


_STAND_INS = (
    _stand_in("request", "Roll for your printed Request."),
    _stand_in("meeseeks", "At your service! Draw a Meeseeks card.", effect="nothing"),
    _stand_in("dare", "Draw a printed Dare and do it."),
    _stand_in("dare", "There are no Dares to deal, so make one up."),
    _stand_in("request", "Find this game some Requests.", vp=3, needs="two pair"),
)


class CardSet:
    def __init__(self, material: Material, house_rules: HouseRules, rolls_dice: bool) -> None:
        cards: list[PackCard] = material["cards"]
        self.cards = [*cards, *_STAND_INS]
        self.rolls_dice = rolls_dice
        leave_out = frozenset(tag.casefold() for tag in house_rules.leave_out_tags)
        self.requests = Deck(cards, "request")
        self.meeseeks = Deck(cards, "meeseeks")
        self.dares = Deck(cards, "dare", leave_out)
        self.printed_requests = house_rules.request_deck == "printed" and not rolls_dice
        self.printed_meeseeks = house_rules.meeseeks_deck == "printed" and not rolls_dice
        self.printed_dares = house_rules.dare_deck == "printed"
        self.house = house_rules

    def title(self, index: int) -> str:
        card = self.cards[index]
        return card["title"] or _UNTITLED[card["deck"]]

    def wording(self, index: int) -> str:
        """The whole card on one line, for the log."""
        card = self.cards[index]
        return f"{card['title']}: {card['text']}" if card["title"] else card["text"]

    def effect(self, index: int) -> MeeseeksEffect:
        return effect_of(self.cards[index]["effect"])
