import gc
import subprocess
import sys

import pytest

from companion.app.memory import FRAMES_BETWEEN_SWEEPS, Sweeper
from companion.app.simulated import harness_of
from companion.games.registry import GAMES
from companion.table.frame import Countdown, Press
from companion.testing import SimulatedTable

# Each of these costs a MiB or more, and the memory target has no room for one.
HEAVY = {"_hashlib", "ssl", "asyncio", "bs4", "fpdf", "PIL", "openpyxl", "uharfbuzz", "icu4py"}
PLAY = """
import argparse, sys
from companion.app.box import assemble
from companion.cli import run
from companion.table.inputs import Key

run.add_arguments(parser := argparse.ArgumentParser())
table = assemble(parser.parse_args())
for _ in range(10):
    table.pump()
    table.post(Key("enter"))
assert table.session.play.saved.head
table.close()
print(*sys.modules)
"""


@pytest.mark.parametrize(("game", "mode"), [(it, mode) for it in GAMES for mode in GAMES[it].modes])
def test_plain_play_loads_no_heavy_library(tmp_path, game, mode):
    settings = '[screen]\noutput = "none"\n[pico]\nenabled = false\n[times]\nmash_guard = 0\n'
    (tmp_path / "settings.toml").write_text(settings)
    arguments = ["--data", tmp_path, "--game", game, "--mode", mode]
    loaded = subprocess.check_output([sys.executable, "-c", PLAY, *arguments], text=True)
    assert not HEAVY & set(loaded.split())


@pytest.mark.parametrize("busy", [{"press": Press(0, 1, 2)}, {"timer": Countdown(30, 30, 30)}])
def test_a_sweep_waits_for_a_press_or_a_timer_to_end(monkeypatch, busy):
    with SimulatedTable("box-o-fun", seed=1) as table:
        table.state()
        frame = harness_of(table).table.frame
    sweeper, sweeps = Sweeper(), []
    monkeypatch.setattr(gc, "collect", lambda: sweeps.append(True))
    for _ in range(2 * FRAMES_BETWEEN_SWEEPS):
        sweeper.show(frame._replace(**busy), 0)
    assert not sweeps
    for _ in range(FRAMES_BETWEEN_SWEEPS):
        sweeper.show(frame, 0)
    assert len(sweeps) == 1
