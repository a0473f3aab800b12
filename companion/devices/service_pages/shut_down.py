"""The menu's way to switch the box off."""

from collections.abc import Callable

from companion.engine.prompts import Prompt, Value
from companion.engine.view import Card, View
from companion.table.menu.page import BACK, Next

_TITLE = "Shut down"


class ShutDownPage:
    def __init__(self, power_off: Callable[[], None]) -> None:
        self._power_off = power_off
        self._asked = False

    def view(self) -> View:
        if self._asked:
            card = Card("box", "Shutting down", "Unplug when the Pi's green light stops blinking.")
            return View(_TITLE, (card,), (Prompt("wait", "confirm", "Wait"),))
        return View(
            _TITLE,
            (Card("box", "Switch off?", "The game is saved, and will be here next time."),),
            (
                Prompt("cancel", "confirm", "Keep playing"),
                Prompt("off", "confirm", "Switch off", place="hold"),
                BACK,
            ),
        )

    def answer(self, key: str, value: Value) -> Next:
        if key == "cancel":
            return "close"
        self._power_off()
        self._asked = True
        return "stay"
