"""The buttons, the lamp and the plain-LED sand timer, through gpiozero.

gpiozero is imported as each part opens, which is after the screen has its first frame.
"""

import math
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, contextmanager
from typing import Any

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


def mock_pin_factory() -> Any:
    from gpiozero.pins.mock import MockFactory, MockPWMPin

    class ForgetfulPin(MockPWMPin):  # type: ignore[misc]
        """The stock mock keeps every change for ever."""

        def _change_state(self, value: float) -> bool:
            self.states.clear()
            return bool(super()._change_state(value))

    class PromptFactory(MockFactory):  # type: ignore[misc]
        """Mock edges are never late, whatever the real clock did meanwhile."""

        @staticmethod
        def ticks_diff(later: float, earlier: float) -> float:
            return 0.0

    return PromptFactory(pin_class=ForgetfulPin)


@contextmanager
def _claiming(pin: int, key: str) -> Iterator[None]:
    try:
        yield
    # Each GPIO library has errors of its own, with no common base.
    except Exception as error:
        raise PartFault(
            f"GPIO {pin} ({key}) cannot be used: {error}. Choose another pin, stop whatever "
            "has this one, or run `meeseeks doctor`."
        ) from None


class GpioButton(Part):
    """Posts raw edges. gpiozero's own debounce differs with each library, so the table does it."""

    def __init__(self, factory: Any, pin: int, name: ButtonName, post: Post, clock: Clock) -> None:
        from gpiozero import InputDevice

        self._source = f"GPIO {pin}"
        self._name = name
        self._post = post
        self._clock = clock
        self._factory = factory
        with _claiming(pin, BUTTON_KEYS[name]), ExitStack() as undo:
            self._device = undo.enter_context(InputDevice(pin, pull_up=True, pin_factory=factory))
            self._device.pin.bounce = None
            self._device.pin.edges = "both"
            self._device.pin.when_changed = self._changed
            if self._device.is_active:
                self._changed(factory.ticks(), False)
            undo.pop_all()

    def _changed(self, ticks: object, high: bool) -> None:
        # An exception here would end lgpio's one callback thread for good, so this only posts.
        # A busy Pi can deliver both edges of a tap together; the kernel's stamps keep them apart.
        # Some kernels stamp with another clock, which shows as an absurd age.
        age = self._factory.ticks_diff(self._factory.ticks(), ticks)
        at = self._clock() - (age if 0 < age < 1 else 0)
        self._post(Edge(self._source, not high, at, self._name, bouncy=True))

    def close(self) -> None:
        self._post(SourceLost(self._source))
        self._device.close()


class GpioLights(Part):
    """Outputs that follow `levels_at`, which also says when they will next change."""

    def __init__(
        self,
        factory: Any,
        pins: Sequence[int],
        key: str,
        dimmable: bool,
        levels_at: Callable[[Frame, float, int], tuple[list[float], float | None]],
    ) -> None:
        from gpiozero import LED, PWMLED

        kind = PWMLED if dimmable else LED
        self._levels_at = levels_at
        self._leds = []
        with ExitStack() as undo:
            for pin in pins:
                with _claiming(pin, key):
                    self._leds.append(undo.enter_context(kind(pin, pin_factory=factory)))
            undo.pop_all()
        self._levels = [0.0] * len(pins)

    def show(self, frame: Frame, now: float) -> float | None:
        levels, changes_at = self._levels_at(frame, now, len(self._leds))
        for led, level, before in zip(self._leds, levels, self._levels, strict=True):
            if level != before:
                led.value = level
        self._levels = levels
        return changes_at

    def tick(self, frame: Frame, now: float) -> float | None:
        return self.show(frame, now)

    def close(self) -> None:
        for led in self._leds:
            led.close()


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
    lights = frame.view.lights
    if frame.dimmed:
        return [0.0] * count, None
    if lights.mode == "test":
        return [float(led == lights.lit % count) for led in range(count)], None
    if timer := frame.timer:
        left = timer.remaining(now)
        step = _DRAIN_STEP if left <= LAST_SECONDS else max(_DRAIN_STEP, timer.total / count / 16)
        return _bar(left / timer.total, count), None if timer.ends_at is None else now + step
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
        return _bar(max(shares), count)
    levels = [level for share in shares for level in _bar(share, each)]
    return levels + [0.0] * (count - len(levels))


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
        parts["lamp"] = lambda: GpioLights(factory(), [lamp], "pins.lamp", False, lamp_level)
    if leds := settings.integers("pins.leds"):
        parts["LEDs"] = lambda: GpioLights(factory(), leds, "pins.leds", True, sand_levels)
    return parts
