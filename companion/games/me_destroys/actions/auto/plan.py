"""One thing that a character could do next."""

from typing import NamedTuple

from companion.engine.calls import ActionCall
from companion.engine.prompts import Option
from companion.games.me_destroys.model.geometry.shapes import Point


class Plan(NamedTuple):
    id: str
    label: str
    call: ActionCall
    verb: str = "Move"  # for the button
    worth: float = 0  # of an action, roughly in HP. Doing nothing is 0
    at: Point | None = None  # where it ends, or what it is aimed at
    note: str = ""  # for the map, at that point
    is_detour: bool = False  # other figures are in its way

    @property
    def option(self) -> Option:
        return Option(self.id, self.label, action=self.call)
