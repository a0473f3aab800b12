"""What the table shows while its work waits for the disk: the last frame, kept alive."""

import math
from collections.abc import Callable
from typing import NamedTuple

from companion.engine.events import Cue
from companion.engine.view import Lights
from companion.storage.jobs import JobKind
from companion.table.frame import Frame

SLOW_NOTICE = "Saving. The SD card is slow."
_SLOW_SECONDS = 0.3
# These tell of no result, so they need not wait for one.
_PROMPT_CUES = ("click", "tick", "time_up", "refuse", "warning")


class QueuedWork(NamedTuple):
    """Work that may change the game, and so waits for the work before it."""

    work: Callable[[], object]
    at: float  # when it was asked for. A timer that had run out by then ends first
    then: Callable[[], object] | None = None  # once its result is on show
    from_box: bool = False


class Wait:
    def __init__(self, purpose: JobKind, since: float) -> None:
        self.purpose = purpose
        self.since = since
        self.shown = False
        self.slow_at = since + _SLOW_SECONDS

    def turns_slow(self, now: float) -> bool:
        """True once, when it has."""
        if now < self.slow_at:
            return False
        self.slow_at = math.inf
        return True

    def frame_from(self, last: Frame, cues: list[Cue], timer_ended: bool, pressed: bool) -> Frame:
        """Takes what it uses out of `cues`. `pressed` says that somebody is kept waiting."""
        self.shown = True
        frame = last._replace(events=(), cues=tuple(it for it in cues if it in _PROMPT_CUES))
        cues[:] = [it for it in cues if it not in _PROMPT_CUES]
        if timer_ended:
            frame = frame._replace(view=frame.view._replace(lights=Lights("time_up")))
        # Time-up is on show already, and a notice would cut its alarm short.
        if self.slow_at == math.inf and (pressed or frame.view.lights.mode != "time_up"):
            frame = frame._replace(notice=SLOW_NOTICE)
        return frame
