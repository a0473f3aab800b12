"""The daemon on the real clock, on a card whose every sync is slow."""

import math
import time
from pathlib import Path
from typing import NamedTuple

from scripts.bench.processes import Process, daemon, prepare
from scripts.slow_card import slow_card

TAPS = 25  # enough to bring on the spare copy and a checkpoint
DARE_SECONDS = 10
STOP_WITH = 1.9


class Taps(NamedTuple):
    button: float  # the latest click, lamp or gauge
    result: float  # the longest wait for one
    ignored: int


class Dare(NamedTuple):
    timer: float  # the tick or time-up that was furthest from its moment
    stopped_in_time: bool


def _on_slow_card(folder: Path, sync: float, game: str) -> Process:
    prepare(folder, f"[box_o_fun]\ntimer_seconds = {DARE_SECONDS}\n")
    variables = slow_card(folder, sync) | {"BENCH_CUES": "1"}
    return daemon(folder, "--game", game, "--seed", 1, variables=variables)


def taps(folder: Path, sync: float) -> Taps:
    """Each tap follows a result. Another, too soon to count, comes while that is being saved."""
    with _on_slow_card(folder, sync, "me-destroys") as box:
        box.numbers("ready")
        said = box.said
        for tap in range(TAPS):
            time.sleep(0.4)
            for seconds in (0.05, 0.03):
                box.hold_button(seconds)
                box.numbers("released")
                time.sleep(0.05)
            # After the first frame, each press brings a frame or the sound of being ignored.
            while len(said["frame"]) + len(said["refuse"]) <= 2 * (tap + 1):
                box.next_of("frame", "refuse")
    edges = said["pressed"] + said["released"]
    return Taps(
        max(_wait_for(said["button"], edge) for edge in edges),
        max(_wait_for(said["frame"], released) for released in said["released"][::2]),
        max(0, TAPS + 1 - len(said["frame"])),
    )


def _wait_for(times: list[float], since: float) -> float:
    return min((at - since for at in times if at >= since), default=math.inf)


def dare(folder: Path, sync: float) -> Dare:
    with _on_slow_card(folder, sync, "box-o-fun") as box:
        box.numbers("ready")
        end = _start_dare(box)
        box.numbers("time_up")
        heard = [*box.said["tick"], *box.said["time_up"]]
        error = max(
            abs(at - (end - left)) for at, left in zip(heard, range(5, -1, -1), strict=True)
        )
        time.sleep(0.5)
        box.press(0.05)
        end = _start_dare(box)
        time.sleep(end - STOP_WITH - 0.05 - time.monotonic())
        box.hold_button(0.05)
        return Dare(error, box.next_of("stop", "time_up") == "stop")


def _start_dare(box: Process) -> float:
    """Return when it should end."""
    time.sleep(0.5)
    box.press(0.8)
    time.sleep(0.5)
    return box.press(0.05)[1] + DARE_SECONDS
