"""The real daemon on mock pins, an offscreen display and a virtual clock."""

import os
import tempfile
from collections.abc import Sequence
from contextlib import ExitStack
from pathlib import Path

from companion.app import phones
from companion.app.wiring import MockPins, add_gpio, open_table, simulated
from companion.engine.events import Cue, Event
from companion.engine.setup import Setup
from companion.settings.box_paths import BoxPaths, find_box_paths
from companion.settings.reading import read_settings
from companion.storage.swap import recover
from companion.table.frame import Frame
from companion.table.loop import Table
from companion.table.part import Part
from companion.text.languages import (
    ENGLISH,
)


class Recorder(Part):
    """Keeps what the frames told until it is taken."""

    def __init__(self) -> None:
        self.events: list[Event] = []
        self.cues: list[Cue] = []

    def show(self, frame: Frame, now: float) -> None:
        self.events += frame.events
        self.cues += frame.cues

    def take(self) -> tuple[list[Event], list[Cue]]:
        told = self.events, self.cues
        self.events, self.cues = [], []
        return told


class VirtualClock:
    def __init__(self) -> None:
        self.now = 0.0

    def __call__(self) -> float:
        return self.now

    def advance(self, table: Table, seconds: float) -> None:
        """Move on, stopping at each of the table's deadlines on the way."""
        until = self.now + seconds
        # The margin keeps a sum of waits from falling a hair short of a deadline.
        while not table.stopping and (due := table.next_deadline()) <= until + 1e-9:
            self.now = max(self.now, due)
            table.pump()
        self.now = max(self.now, until)


class Harness:
    def __init__(
        self,
        setup: Setup | None = None,
        data: Path | None = None,
        config: Path | None = None,
        packs: Sequence[Path] = (),
        seed: int | None = None,
        screen: str | None = None,
        serve_phones: bool = False,
        language: str = ENGLISH.code,
    ) -> None:
        os.environ.setdefault("PYGAME_HIDE_SUPPORT_PROMPT", "1")
        from companion.ui.screen.offscreen import Offscreen
        from companion.ui.screen.screen import Screen

        self.clock = VirtualClock()
        with ExitStack() as stack:
            if data is None:
                # Nothing of this machine's own box may leak into a throwaway one.
                folder = stack.enter_context(tempfile.TemporaryDirectory(prefix="meeseeks-"))
                self.box_paths = BoxPaths(Path(folder), config)
            else:
                recover(data)
                self.box_paths = find_box_paths(data, config)
            settings = simulated(read_settings(self.box_paths.config), screen)
            self.table = table = open_table(
                self.box_paths, settings, self.clock, setup, packs, seed, language
            )
            stack.callback(table.close)
            self.pins = MockPins(settings)
            self.recorder = Recorder()

            def open_screen() -> Screen:
                self.screen = Screen(Offscreen(settings.size("screen.size")), table.post)
                return self.screen

            table.add_part("screen", open_screen)
            table.add_part("recorder", lambda: self.recorder)
            add_gpio(table, lambda: self.pins.factory)
            self.phones = phones.attach(table, self.box_paths, serve_phones, never_public=True)()
            table.pump()
            self.close = stack.pop_all().close

    @property
    def now(self) -> float:
        return self.clock.now

    def set_pin(self, down: bool) -> None:
        self.pins.press(down)
        self.table.pump()

    def press(self, seconds: float) -> None:
        self.wait(0.5)
        self.set_pin(True)
        self.wait(seconds)
        self.set_pin(False)
        self.wait(0.05)

    def wait(self, seconds: float) -> None:
        self.clock.advance(self.table, seconds)
