"""What the pages of Box o' Fun share."""

from typing import Generic, NamedTuple

from companion.engine.actions import State
from companion.engine.calls import CLOSE_PAGE, PageCall
from companion.engine.prompts import Prompt
from companion.games.box_o_fun.model.card_set import CardSet


class TableInView(NamedTuple, Generic[State]):
    card_set: CardSet
    state: State


def page_prompts(onward: PageCall, last: bool) -> tuple[Prompt, ...]:
    """A tap turns the page, or closes the last. A hold closes any other."""
    close = Prompt("close", "confirm", "Close", action=CLOSE_PAGE)
    if last:
        return (close,)
    return Prompt("next_page", "confirm", "Next page", action=onward), close._replace(place="hold")
