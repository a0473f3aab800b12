"""What the table shows while its work waits for the disk: the last frame, kept alive."""

import math
from collections.abc import Callable
from typing import NamedTuple

from companion.engine.events import Cue
from companion.engine.view import Lights
from companion.storage.jobs import JobKind
from companion.table.frame import Frame

SLOW_NOTICE = "Saving. The card is slow."
# A good card is done before this, and the frame with the result is the only one needed.
_GRACE_SECONDS = 0.02
_SLOW_SECONDS = 0.3
# These tell of no result, so they need not wait for one.
_PROMPT_CUES = ("click", "tick", "time_up", "refuse", "warning")


class Turn(NamedTuple):
    """Work that may change the game, and so waits for the work before it."""

    work: Callable[[], object]
    at: float  # when it was asked for. A timer that had run out by then ends first
    then: Callable[[], object] | None = None  # once its result is on show
    from_box: bool = False


class Wait:
    def __init__(self, purpose: JobKind, since: float) -> None:
        self.purpose = purpose
        self.since = since
        self.shows_from = since + _GRACE_SECONDS
        self.shown = False
        self._slow_at = since + _SLOW_SECONDS

    def next_due(self, outdated: bool) -> float:
        return self.shows_from if outdated else self._slow_at

    def turns_slow(self, now: float) -> bool:
        """True once, when it has."""
        if now < self._slow_at:
            return False
        self._slow_at = math.inf
        return True

    def frame_from(self, last: Frame, cues: list[Cue], timer_ended: bool, pressed: bool) -> Frame:
        """Takes what it uses out of `cues`. `pressed` says that somebody is kept waiting."""
        self.shown = True
        frame = last._replace(events=(), cues=tuple(it for it in cues if it in _PROMPT_CUES))
        cues[:] = [it for it in cues if it not in _PROMPT_CUES]
        if timer_ended:
            frame = frame._replace(view=frame.view._replace(lights=Lights("time_up")))
        # Time-up is on show already, and a notice would cut its alarm short.
        if self._slow_at == math.inf and (pressed or frame.view.lights.mode != "time_up"):
            frame = frame._replace(notice=SLOW_NOTICE)
        return frame
