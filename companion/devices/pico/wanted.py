"""From the settings and the table's frames to what the board is told."""

from collections.abc import Callable
from typing import NamedTuple

from sandtimer import orders

from companion.engine.settings import Values
from companion.engine.view import Hourglass
from companion.settings.pico import LAYOUTS, WIRINGS
from companion.table.frame import Frame

_PIN_KEYS = ("pico.led_pin", "pico.button_pin", "pico.lamp_pin")
_LONG_AGO = -1_000_000


def setup_from(settings: Values) -> orders.Setup:
    pins = [settings.integer(key) for key in _PIN_KEYS]
    return orders.Setup(
        [
            LAYOUTS.index(settings.text("pico.layout")),
            settings.integer("pico.leds"),
            WIRINGS.index(settings.text("pico.wiring")),
            settings.integer("pico.rotation") // 90,
            settings.integer("pico.milliamps"),
            round(settings.number("times.debounce") * 1000),
            *pins,
        ]
    )


class Wanted(NamedTuple):
    """The whole of what the lights should do. Moments are on the table's clock."""

    brightness: int = 100
    lamp: int = 0
    summoned: float | None = None
    scene: int = orders.IDLE
    details: tuple[int, ...] = ()
    moment: float | None = None  # when the timer ends or ended

    def look(self, board_time: Callable[[float], int]) -> list[int]:
        """The numbers of an `orders.Look`."""
        summoned = _LONG_AGO if self.summoned is None else board_time(self.summoned)
        moment = () if self.moment is None else (board_time(self.moment),)
        return [self.brightness, self.lamp, summoned, self.scene, *self.details, *moment]

    def after(self, frame: Frame, now: float) -> "Wanted":
        """What is wanted once a new frame is shown."""
        return Wanted(
            0 if frame.dimmed else frame.settings.integer("pico.brightness"),
            0 if frame.dimmed or frame.press else 100,
            now if "summon" in frame.cues else self.summoned,
            *self._scene(frame, now),
        )

    def _scene(self, frame: Frame, now: float) -> tuple[int, tuple[int, ...], float | None]:
        lights, timer = frame.view.lights, frame.timer
        if lights.mode == "test":
            return orders.TEST, (lights.lit,), None
        if timer:
            total = max(1, _duration(timer.total))
            if timer.ends_at is None:
                return orders.PAUSED, (total, _duration(timer.left)), None
            return orders.RUNNING, (total,), timer.ends_at
        if lights.mode == "time_up":
            if "time_up" in frame.cues:
                return orders.TIME_UP, (), now
            # Coming back to it from the menu, or after a restart, does not raise the alarm again.
            began = self.moment if self.scene == orders.TIME_UP else now + _LONG_AGO / 1000
            return orders.TIME_UP, (), began
        if lights.mode == "meters" and lights.meters:
            return orders.METERS, tuple(map(_percent, lights.meters[: orders.MOST_METERS])), None
        if any(isinstance(panel, Hourglass) and not panel.ended for panel in frame.view.panels):
            return orders.READY, (), None
        return orders.IDLE, (), None


def _duration(seconds: float) -> int:
    return min(max(0, round(seconds * 1000)), orders.LONGEST_TIMER)


def _percent(meter: float | None) -> int:
    return orders.CLOSED if meter is None else min(max(round(meter * 100), 0), 100)
