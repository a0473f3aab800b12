"""The buttons, the lamp and the plain-LED sand timer, through gpiozero.

gpiozero is imported as each part opens, which is after the screen has its first frame.
"""

import math
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, contextmanager
from typing import Any

from companion.devices.pin_factory import held_pins
from companion.engine.settings import Values
from companion.table.frame import LAST_SECONDS, Frame
from companion.table.inputs import ButtonName, Clock, Edge, Post, SourceLost
from companion.table.part import Part, PartFault

BUTTON_KEYS: dict[ButtonName, str] = {
    "main": "pins.button",
    "back": "pins.back",
    "undo": "pins.undo",
}
_FLASH = 0.25
_DRAIN_STEP = 0.1
_DIMMING_HERTZ = 100


def mock_pin_factory() -> Any:
    from gpiozero.pins.mock import MockFactory, MockPWMPin
    from gpiozero.pins.pi import PiPin

    class ForgetfulPin(MockPWMPin):  # type: ignore[misc]
        """The stock mock keeps every change for ever."""

        def _change_state(self, value: float) -> bool:
            self.states.clear()
            return bool(super()._change_state(value))

        def _call_when_changed(self) -> None:
            """Mock edges are never late, and the table's clock may be a virtual one."""
            PiPin._call_when_changed(self, math.inf, self.state)

    return MockFactory(pin_class=ForgetfulPin)


@contextmanager
def _claiming(pin: int, key: str) -> Iterator[None]:
    try:
        yield
    # Each GPIO library has errors of its own, with no common base.
    except Exception as error:
        if holder := held_pins().get(pin):
            raise PartFault(
                f'GPIO {pin} ({key}) is held by "{holder}". Stop that program, take that overlay '
                "out of config.txt, or choose another pin."
            ) from None
        raise PartFault(
            f"GPIO {pin} ({key}) cannot be used: {error}. Choose another pin, or run "
            "`meeseeks doctor`."
        ) from None


class WatchedPin:
    """An input that calls `on_edge(active, at)` from any thread, which must do no more than post.

    An exception there would end the library's one callback thread for good.
    """

    def __init__(
        self,
        factory: Any,
        pin: int,
        key: str,
        active_low: bool,
        on_edge: Callable[[bool, float], None],
        clock: Clock,
    ) -> None:
        from gpiozero import InputDevice

        # Only gpiod's edges can be fetched. The other libraries hand them over one by one.
        self._deliver = getattr(factory, "deliver_edges", None)
        self._held_back: list[tuple[bool, float]] = []
        self._newest: tuple[bool, float] | None = None
        self._active_low = active_low
        self._on_edge = on_edge
        self._clock = clock
        self._opened_at = clock()
        with _claiming(pin, key), ExitStack() as undo:
            device = InputDevice(pin, pull_up=active_low, pin_factory=factory)
            self._device = undo.enter_context(device)
            self._pin = device.pin
            device.pin.bounce = None
            device.pin.edges = "both"
            device.pin.when_changed = self._changed
            if device.is_active:
                on_edge(True, clock())
            undo.pop_all()

    def catch_up(self) -> None:
        if self._deliver:
            self._deliver()

    def close(self) -> None:
        self._device.close()

    def _changed(self, stamp: float, high: bool) -> None:
        # However old it is, a stamp counts, unless it can only have come from another clock.
        now = self._clock()
        at = stamp if self._opened_at <= stamp <= now else now
        edges = [*self._held_back, (bool(high) != self._active_low, at)]
        # After a stall, lgpio can put edges that are seconds apart in the wrong order.
        if self._newest and at < self._newest[1]:
            edges.append(self._newest)
        edges.sort(key=lambda edge: edge[1])
        # If the pin has moved on, another edge is coming. Alone, a late spike's first is a press.
        if self._deliver or (bool(self._pin.state) != self._active_low) == edges[-1][0]:
            self._held_back, self._newest = [], edges[-1]
            for edge in edges:
                self._on_edge(*edge)
        else:
            self._held_back = edges


class GpioButton(Part):
    """Posts raw edges. gpiozero's own debounce differs with each library, so the table does it."""

    def __init__(self, factory: Any, pin: int, name: ButtonName, post: Post, clock: Clock) -> None:
        def on_edge(down: bool, at: float) -> None:
            post(Edge(self._source, down, at, name, bouncy=True))

        self._source = f"GPIO {pin}"
        self._post = post
        self._pin = WatchedPin(factory, pin, BUTTON_KEYS[name], True, on_edge, clock)

    def catch_up(self) -> None:
        self._pin.catch_up()

    def close(self) -> None:
        self._pin.close()
        self._post(SourceLost(self._source))


class GpioLights(Part):
    """Outputs that follow `levels_at`, which also says when they will next change."""

    def __init__(
        self,
        factory: Any,
        pins: Sequence[int],
        key: str,
        levels_at: Callable[[Frame, float, int], tuple[list[float], float | None]],
    ) -> None:
        from gpiozero import OutputDevice

        self._levels_at = levels_at
        self._leds = []
        with ExitStack() as undo:
            for pin in pins:
                with _claiming(pin, key):
                    self._leds.append(undo.enter_context(OutputDevice(pin, pin_factory=factory)))
            undo.pop_all()
        self._levels = [0.0] * len(pins)

    def show(self, frame: Frame, now: float) -> float | None:
        levels, changes_at = self._levels_at(frame, now, len(self._leds))
        for led, level, before in zip(self._leds, levels, self._levels, strict=True):
            if level != before:
                _light(led.pin, level)
        self._levels = levels
        return changes_at

    def tick(self, frame: Frame, now: float) -> float | None:
        return self.show(frame, now)

    def close(self) -> None:
        with ExitStack() as leds:
            for led in self._leds:
                leds.enter_context(led)
            for led in self._leds:
                _light(led.pin, 0)


def _light(pin: Any, level: float) -> None:
    """Software PWM costs CPU even at 0 or 100%, so a pin has it only while it is in between."""
    frequency = _DIMMING_HERTZ if 0 < level < 1 else None
    if pin.frequency != frequency:
        pin.frequency = frequency
    pin.state = level if frequency else bool(level)


def lamp_level(frame: Frame, now: float, count: int) -> tuple[list[float], float | None]:
    """Lit when ready, dark under the hand and when dimmed, flashing when time is up.

    It is only ever on or off, because software PWM flickers and costs CPU.
    """
    if frame.dimmed or frame.press:
        return [0.0], None
    if frame.view.lights.mode == "time_up":
        return _flashing(now, count)
    return [1.0], None


def sand_levels(frame: Frame, now: float, count: int) -> tuple[list[float], float | None]:
    """Only a running timer dims an LED, and then only the one that is going out."""
    lights = frame.view.lights
    if frame.dimmed:
        return [0.0] * count, None
    if lights.mode == "test":
        return [float(led == lights.lit % count) for led in range(count)], None
    if timer := frame.timer:
        left = timer.remaining(now)
        if not timer.running:
            return _lit(math.ceil(left / timer.total * count), count), None
        step = _DRAIN_STEP if left <= LAST_SECONDS else max(_DRAIN_STEP, timer.total / count / 16)
        return _bar(left / timer.total, count), now + step
    if lights.mode == "time_up":
        return _flashing(now, count)
    if lights.mode == "meters" and lights.meters:
        return _meters(lights.meters, count), None
    return [0.0] * count, None


def _meters(meters: Sequence[float | None], count: int) -> list[float]:
    """An equal bar for each chamber or, with too few LEDs for that, the fullest meter."""
    shares = [meter or 0.0 for meter in meters]
    each = count // len(shares)
    if not each:
        return _meter(max(shares), count)
    levels = [level for share in shares for level in _meter(share, each)]
    return levels + [0.0] * (count - len(levels))


def _meter(share: float, count: int) -> list[float]:
    """To the nearest LED, but a meter that has begun to fill shows it if it has two or more."""
    return _lit(max(math.floor(share * count + 0.5), share > 0 and count > 1), count)


def _lit(lit: int, count: int) -> list[float]:
    return [float(led < lit) for led in range(count)]


def _bar(share: float, count: int) -> list[float]:
    # Whole percent is all that lgpio's PWM can show.
    return [round(min(1.0, max(0.0, share * count - led)), 2) for led in range(count)]


def _flashing(now: float, count: int) -> tuple[list[float], float]:
    beat = math.floor(now / _FLASH)
    return [float(beat % 2 == 0)] * count, (beat + 1) * _FLASH


def gpio_parts(
    settings: Values, factory: Callable[[], Any], post: Post, clock: Clock
) -> dict[str, Callable[[], Part]]:
    """How to open each part that has a pin. They fail apart: a bad LED pin spares the button."""

    def button(pin: int, name: ButtonName) -> Callable[[], Part]:
        return lambda: GpioButton(factory(), pin, name, post, clock)

    parts = {
        "button" if name == "main" else f"{name} button": button(pin, name)
        for name, key in BUTTON_KEYS.items()
        if (pin := settings.pin(key)) is not None
    }
    if (lamp := settings.pin("pins.lamp")) is not None:
        parts["lamp"] = lambda: GpioLights(factory(), [lamp], "pins.lamp", lamp_level)
    if leds := settings.integers("pins.leds"):
        parts["LEDs"] = lambda: GpioLights(factory(), leds, "pins.leds", sand_levels)
    return parts
