"""How cards and the Dare timer look, the same in every mode."""

from companion.engine.view import Card, Hourglass, Lights, Panel
from companion.games.box_o_fun.model.card_set import CardSet
from companion.games.box_o_fun.model.effects import SURPRISE

TITLE = "Box o' Fun"
TIME_UP_LIGHTS = Lights("time_up")


def meeseeks_face(card_set: CardSet, index: int, mood: int) -> Card:
    text = card_set.cards[index]["text"]
    if card_set.effect(index).kind == SURPRISE:
        return Card("story", card_set.title(index), text)
    return Card("meeseeks", card_set.title(index), text, mood=mood)


def dare_panels(card_set: CardSet, index: int, seconds: int) -> tuple[Panel, ...]:
    return Card("dare", card_set.title(index), card_set.cards[index]["text"]), Hourglass(seconds)
