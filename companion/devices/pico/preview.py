"""The sand timer for the simulator window, drawn by the firmware's own animation."""

from collections.abc import Sequence
from functools import cache

from sandtimer.layouts import layout_for
from sandtimer.orders import Look
from sandtimer.scenes import picture

from companion.devices.pico.wanted import Wanted, setup_from
from companion.engine.settings import Values
from companion.table.frame import Frame

Colour = tuple[int, int, int]


class HourglassPreview:
    def __init__(self, settings: Values) -> None:
        self._layout = layout_for(setup_from(settings))
        places = self._layout.places
        span = 2 * max(abs(coordinate) for place in places for coordinate in place)
        self.places = [(0.5 + x / span, 0.5 + y / span) for x, y in places]
        self._frame: Frame | None = None
        self._wanted = Wanted()

    def __call__(self, frame: Frame, now: float) -> Sequence[tuple[float, float, Colour]]:
        """Each LED's colour, and its place in a unit square: centred, to scale, y downward."""
        if frame is not self._frame:
            self._frame, self._wanted = frame, self._wanted.after(frame, now)
        look = Look(self._wanted.look(_milliseconds))
        colours = picture(self._layout, look, _milliseconds(now))
        return [
            (x, y, on_a_screen(colour, look.brightness))
            for (x, y), colour in zip(self.places, colours, strict=True)
        ]


@cache
def on_a_screen(colour: int, brightness: int) -> Colour:
    """An LED's light is proportional to its level, and a screen's is not."""
    red, green, blue = (
        round(255 * (level * brightness / 25500) ** (1 / 1.8)) for level in colour.to_bytes(3)
    )
    return red, green, blue


def _milliseconds(seconds: float) -> int:
    return round(seconds * 1000)
