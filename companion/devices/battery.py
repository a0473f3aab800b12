"""A battery board's low-battery pin: warn, then shut down before the power fails."""

from collections.abc import Callable
from typing import TYPE_CHECKING

from companion.engine.prompts import Refusal
from companion.table.frame import Frame
from companion.table.inputs import Call, Clock, Notice, Post
from companion.table.part import Part, PartFault

if TYPE_CHECKING:
    from gpiozero import Factory

# The pin flickers while a loud sound or bright LEDs pull the voltage down.
STEADY_SECONDS = 3
GRACE_SECONDS = 60
LAST_WARNING_SECONDS = 10


class LowBattery(Part):
    def __init__(
        self,
        pin: int,
        level: str,
        factory: "Factory",
        post: Post,
        clock: Clock,
        power_off: Callable[[], None],
    ) -> None:
        from gpiozero import DigitalInputDevice

        self._post = post
        self._clock = clock
        self._power_off = power_off
        try:
            # Pulled to the healthy level, so that a loose wire shuts nothing down.
            self._input = DigitalInputDevice(pin, pull_up=level == "low", pin_factory=factory)
        except Exception as error:  # each GPIO library has its own errors
            raise PartFault(
                f"GPIO {pin} cannot be watched ({error}). Change pins.low_battery."
            ) from None
        self._believed_low = False
        self._believe_at: float | None = None
        self._countdown: list[tuple[float, Callable[[], None]]] = []
        self._input.when_activated = self._input.when_deactivated = self._enqueue_change
        self._note_change()

    def show(self, frame: Frame, now: float) -> float | None:
        return self.tick(frame, now)

    def tick(self, frame: Frame, now: float) -> float | None:
        if self._believe_at is not None and now >= self._believe_at:
            self._believe_at = None
            self._change_belief(now)
        while self._countdown and now >= self._countdown[0][0]:
            self._countdown.pop(0)[1]()
        times = [at for at, _ in self._countdown]
        return min(times if self._believe_at is None else [*times, self._believe_at], default=None)

    def close(self) -> None:
        self._input.close()

    def _enqueue_change(self) -> None:
        self._post(Call(self._note_change))

    def _note_change(self) -> None:
        if not self._input.closed:
            differs = self._input.is_active != self._believed_low
            self._believe_at = self._clock() + STEADY_SECONDS if differs else None

    def _change_belief(self, now: float) -> None:
        self._believed_low = not self._believed_low
        if self._believed_low:
            self._warn(GRACE_SECONDS)
            end = now + GRACE_SECONDS
            self._countdown = [
                (end - LAST_WARNING_SECONDS, lambda: self._warn(LAST_WARNING_SECONDS)),
                (end, self._shut_down),
            ]
        else:
            self._countdown = []
            self._post(Notice("The battery has recovered."))

    def _warn(self, seconds: int) -> None:
        self._post(Notice(f"Battery low! Plug in, or the box stops in {seconds} s.", "warning"))

    def _shut_down(self) -> None:
        try:
            self._power_off()
        except Refusal as refusal:
            self._post(Notice(f"Battery empty. {refusal}", "warning"))
        else:
            self._post(Notice("Battery empty. The game is saved."))
