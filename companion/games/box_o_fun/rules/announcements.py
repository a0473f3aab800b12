"""How cards and the Dare timer are told of, the same in every mode."""

from companion.engine.events import Event
from companion.games.box_o_fun.model.card_set import CardSet, wording_of
from companion.games.box_o_fun.model.cards import PackCard
from companion.games.box_o_fun.model.effects import SURPRISE

TIME_UP_EVENT = Event("time_up", "Time's up!", "time_up")


def meeseeks_event(card_set: CardSet, index: int, mood: int, who: str = "") -> Event:
    if index < 0:
        return Event("summon", f"{who or 'The box'} summons a Meeseeks", "summon", mood)
    text = f"{who} summons {card_set.wording(index)}" if who else card_set.wording(index)
    speech = card_set.cards[index]["text"]
    if card_set.effect(index).kind == SURPRISE:
        return Event("meeseeks", text, "heal", speech=speech)
    return Event("meeseeks", text, "summon", mood, speech)


def dare_event(card: PackCard, who: str = "") -> Event:
    text = f"Dare for {who}. {wording_of(card)}" if who else wording_of(card)
    return Event("dare", text, "dare", speech=card["text"])


def start_event(seconds: int) -> Event:
    return Event("timer", f"The {seconds} s timer starts", "start")
