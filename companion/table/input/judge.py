"""What each press, key and touch asks for, judged by what was on show when it was made."""

import math
from typing import Literal, NamedTuple

from companion.engine.settings import Values
from companion.table.frame import Controls
from companion.table.input.buttons import Down, Up
from companion.table.input.gestures import Gestures
from companion.table.inputs import Gesture, Key, Pick, Point

IGNORED = ""  # the id of no prompt
_KEYS_FOR_ANY_PROMPT = ("menu", "undo", "undo-answer", "redo")


class Intent(NamedTuple):
    kind: Literal["gesture", "key", "pick", "point"]  # the controller's method
    argument: object
    prompt_id: str | None  # it counts only on this prompt, or with None on any
    at: float


class Judge:
    def __init__(self, settings: Values) -> None:
        self.gestures = Gestures(settings)
        self._controls = Controls(IGNORED, "", "")
        self._shown_since = -math.inf
        self._time_to_notice = settings.number("times.mash_guard")
        self.phone_was_first = False  # it brought up the prompt that is on show

    def note_shown(self, controls: Controls, now: float) -> None:
        if controls.prompt_id != self._controls.prompt_id:
            self._shown_since, self.phone_was_first = now, False
        self._controls = controls

    def note_phone_was_first(self) -> None:
        """A hand that was already on its way meant the prompt before."""
        self._shown_since += self._time_to_notice
        self.phone_was_first = True

    def of_button(self, change: Down | Up) -> Intent | None:
        if change.button != "main":
            return self._of_key(change.button, change.at) if isinstance(change, Down) else None
        if isinstance(change, Down):
            self.gestures.down(change.source, change.at, self._controls, self._shown_since)
        elif made := self.gestures.up(change.source, change.at):
            name, prompt_id = made
            return Intent("gesture", name, None if name == "long" else prompt_id, change.at)
        return None

    def of_input(self, happening: Key | Gesture | Pick | Point, now: float) -> Intent:
        at = now if happening.at is None else happening.at
        if isinstance(happening, Key):
            return self._of_key(happening.name, at)
        meant = IGNORED if self.phone_was_first and at < self._shown_since else happening.prompt_id
        if isinstance(happening, Pick):
            self.gestures.admit(at, self._controls)
            return Intent("pick", happening.row, meant, at)
        if isinstance(happening, Point):
            self.gestures.admit(at, self._controls)
            return Intent("point", happening.place, meant, at)
        if happening.name == "long":
            return Intent("gesture", "long", None, at)
        counts = not happening.mashable or self.gestures.admit(at, self._controls)
        return Intent("gesture", happening.name, meant if counts else IGNORED, at)

    def _of_key(self, name: str, at: float) -> Intent:
        if name in _KEYS_FOR_ANY_PROMPT:
            return Intent("key", name, None, at)
        admitted = name != "enter" or self.gestures.admit(at, self._controls)
        counts = admitted and at >= self._shown_since
        return Intent("key", name, self._controls.prompt_id if counts else IGNORED, at)
