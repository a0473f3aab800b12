"""The wiring test: the buttons, each LED in turn, a test card and a tone."""

from collections.abc import Callable, Iterable

from companion.engine.prompts import Prompt, Value
from companion.engine.view import Lights, Panel, Pattern, Text, View
from companion.table.menu.page import Next

_STEPS = ("Buttons", "LEDs", "Screen", "Sound")


class WiringTest:
    def __init__(
        self,
        held: Callable[[], Iterable[tuple[str, str]]],
        led_count: int,
        play_tone: Callable[[], None],
    ) -> None:
        """`held` gives the source and name of each button that is down."""
        self._held = held
        self._led_count = led_count
        self._play_tone = play_tone
        self._steps = [step for step in _STEPS if step != "LEDs" or led_count]
        self._at = 0
        self._lit = 0
        self._seen: set[tuple[str, str]] = set()

    def view(self) -> View:
        step = self._steps[self._at]
        panels: tuple[Panel, ...]
        if step == "Buttons":
            tap, panels = "Try it", self._button_states()
        elif step == "LEDs":
            lit = Text(f"LED {self._lit + 1} of {self._led_count}", "big")
            tap, panels = "Next LED", (lit, Text("Only this one should be lit.", "note"))
        elif step == "Screen":
            tap, panels = "Next test", (Pattern("test_card"),)
        else:
            tap, panels = "Play again", (Text("You should hear a tone.", "big"),)
        onward = "Finish" if step == "Sound" else "Next test"
        prompts = [Prompt("tap", "confirm", tap), Prompt("onward", "confirm", onward, place="hold")]
        if step == "Buttons":
            # Or the Back button would leave the page that is testing it.
            prompts.append(Prompt("back_button", "confirm", tap, place="back"))
        return View(
            f"Test: {step}",
            panels,
            tuple(prompts),
            status=f"{self._at + 1} of {len(self._steps)}",
            lights=Lights("test", lit=self._lit) if step == "LEDs" else Lights(),
        )

    def answer(self, key: str, value: Value) -> Next:
        if key == "onward" or self._steps[self._at] == "Screen":
            if self._at == len(self._steps) - 1:
                return "back"
            self._at += 1
        elif self._steps[self._at] == "LEDs":
            self._lit = (self._lit + 1) % self._led_count
        if self._steps[self._at] == "Sound":
            self._play_tone()
        return "stay"

    def _button_states(self) -> tuple[Panel, ...]:
        held = set(self._held())
        self._seen |= held
        lines = [
            f"{source} ({button}): {'DOWN' if (source, button) in held else 'up'}"
            for source, button in sorted(self._seen)
        ]
        return (
            Text("\n".join(lines) or "Press each button."),
            Text("The lamp should change as you press.", "note"),
        )
