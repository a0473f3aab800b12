"""Plays the assembled daemon with the button alone, skipping the waits between edges.

Usage: presses.py FOLDER GAME MODE PRESSES, presses.py FOLDER growth,
or presses.py FOLDER crowd|auto PRESSES
"""

import argparse
import gc
import random
import sys
import threading
import time
from pathlib import Path
from statistics import median
from types import SimpleNamespace
from typing import NamedTuple

from companion.app import box
from companion.app.harness import VirtualClock
from companion.cli import run
from companion.devices.sound import speaker
from companion.engine.setup import Setup
from companion.table.frame import Frame
from companion.table.inputs import Key
from scripts.bench import probe

_drawn: list[float] = []


class Crowd(NamedTuple):
    flags: str
    sides: tuple[tuple[str, int, int, str, str], ...]  # how many, how few, and the tool for more


_CROWDS = {
    "crowd": Crowd(
        "--mode full --players 12",
        (("characters", 16, 15, "figures", "join"), ("meeseeks", 60, 55, "figures", "spawn")),
    ),
    "auto": Crowd(
        "--mode auto --scenario campaign:3 --players 5 --morties 1",
        (("meeseeks", 22, 20, "figures", "spawn"),),
    ),
}


class Player:
    def __init__(self, *arguments: str) -> None:
        parser = argparse.ArgumentParser()
        run.add_arguments(parser)
        self.clock = VirtualClock()
        setattr(box, "time", SimpleNamespace(monotonic=self.clock))  # noqa: B010
        _drawn.clear()
        start = time.perf_counter()
        self.table = box.assemble(parser.parse_args(arguments))
        self.table.pump()
        self.opening = _drawn[0] - start
        self.pins = probe.pins[-1]

    @property
    def head(self) -> int:
        assert self.table.session.play
        return self.table.session.play.saved.head

    def press(self, seconds: float) -> float:
        """Return the real time from the release, less its debounce, to the result on screen."""
        self.clock.advance(self.table, 0.5)
        self.pins.press(True)
        self.clock.advance(self.table, seconds)
        _drawn.clear()
        start = time.perf_counter()
        self.pins.press(False)
        self.table.pump()
        self.clock.now += self.table.settings.number("times.debounce") + 1e-6
        self.table.pump()
        return self._result_drawn() - start

    def _result_drawn(self) -> float:
        """Chores and sounds then catch up, as they would in the pause that is skipped."""
        drawn = _drawn[0]
        while not self.table.session.journal.scheduler.idle:
            self.table.wait()
        self.table.pump()
        if isinstance(sound := self.table.part("sound"), speaker.Speaker):
            _catch_up(sound)
            for speaking in [it for it in threading.enumerate() if it.name == "espeak"]:
                speaking.join()
                _catch_up(sound)
        return drawn

    def key(self, name: str) -> float:
        _drawn.clear()
        start = time.perf_counter()
        self.table.post(Key(name))
        self.table.pump()
        return self._result_drawn() - start


def _catch_up(sound: speaker.Speaker) -> None:
    sound.when_caught_up((decoded := threading.Event()).set)
    decoded.wait()


def play(folder: str, game: str, mode: str, presses: int) -> None:
    players = 8 if game == "me-destroys" else 4
    setup = Setup(game, mode, players=players)
    player = Player("--data", folder, "--seed", "1")
    player.table.start(setup)
    player.table.pump()
    gc.freeze()
    choices = random.Random(1)
    seconds: list[float] = []
    written: list[int] = []
    while len(seconds) < presses:
        frame, session = player.table.frame, player.table.session
        assert session.play
        if session.play.saved.over:
            player.table.start(setup)
        head, before = player.head, _bytes_written()
        holding = choices.random() < (0.5 if frame.controls.rows else 0.2)
        took = player.press(0.7 if holding else 0.1)
        # Only presses that saved a step count: moving a cursor is far cheaper.
        if player.head != head:
            seconds.append(took)
            written.append(_bytes_written() - before)
    print("seconds", *seconds)
    print("written", *written, flush=True)
    sys.stdin.read()
    player.table.close()


def crowd(folder: str, presses: int, board: Crowd) -> None:
    """Random play, going back to the full board whenever it has thinned."""
    player = Player("--data", folder, "--game", "me-destroys", "--seed", "1", *board.flags.split())
    table, session = player.table, player.table.session
    assert session.play
    play = session.play

    def count(side: str) -> int:
        return len(play.match.summary[side])

    for side, wanted, _, *path in board.sides:
        while (before := count(side)) < wanted:
            tools = next(it for it in table.frame.view.prompts if it.key == "tools")
            table.answer(tools.id, "gm")
            for option in path:
                table.answer(table.frame.view.prompts[0].id, option)
            while count(side) == before:
                prompt = table.frame.view.prompts[0]
                table.answer(prompt.id, prompt.default or prompt.options[0].id)
    full = player.head
    gc.freeze()
    choices = random.Random(1)
    seconds: list[float] = []
    while len(seconds) < presses:
        if play.saved.over or any(count(side) < fewest for side, _, fewest, *_ in board.sides):
            while player.head > full:
                player.key("undo-answer")
        head, rows = player.head, table.frame.controls.rows
        took = player.press(0.7 if choices.random() < (0.5 if rows else 0.2) else 0.1)
        if player.head != head:
            seconds.append(took)
    print("seconds", *seconds, flush=True)
    sys.stdin.read()
    table.close()


def _bytes_written() -> int:
    return int(Path("/proc/self/io").read_text().split("\nwrite_bytes:")[1].split()[0])


def growth(folder: Path) -> None:
    """The two games are timed turn about, so that a drifting disk affects both alike.

    Queued dice bring both to the same meters, so that they draw the same screens.
    """
    steps = (100, 10_000)
    config = ("--config", f"{folder}/settings.toml")
    for count in steps:
        player = Player(
            "--data", f"{folder}/{count}", "--game", "me-destroys", "--seed", "1", *config
        )
        while player.head < count:
            if player.head == count - 1:
                player.table.session.queued_dice += [6, 6, 6, 1, 2, 3]
            player.table.answer(player.table.frame.controls.prompt_id, True)
            player.table.pump()
        player.table.close()
    times: dict[tuple[str, int], list[float]] = {}
    for _ in range(40):
        for count in steps:
            player = Player("--data", f"{folder}/{count}", *config)
            times.setdefault(("resume", count), []).append(player.opening)
            player.table.session.queued_dice += [1, 2, 3] * 10
            for _ in range(5):
                times.setdefault(("press", count), []).append(player.press(0.1))
            while player.head > count:
                times.setdefault(("undo", count), []).append(player.key("undo"))
            player.table.close()
    for name in ("press", "undo", "resume"):
        print(name, *(median(times[name, count]) for count in steps), flush=True)


def on_drawn(frame: Frame) -> None:
    _drawn.append(time.perf_counter())


if __name__ == "__main__":
    probe.instrument(on_drawn)
    if sys.argv[2] == "growth":
        growth(Path(sys.argv[1]))
    elif sys.argv[2] in _CROWDS:
        crowd(sys.argv[1], int(sys.argv[3]), _CROWDS[sys.argv[2]])
    else:
        play(sys.argv[1], sys.argv[2], sys.argv[3], int(sys.argv[4]))
