import subprocess
import sys

import pytest

from companion.app import memory
from companion.app.simulated import harness_of
from companion.games.registry import GAMES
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


@pytest.fixture
def sweeps(monkeypatch):
    """A table with a sweeper that is due, and a list of its sweeps."""
    made = []
    monkeypatch.setattr(memory, "sweep", lambda: made.append(True))
    with SimulatedTable("box-o-fun", seed=1) as table:
        harness_of(table).table.add_part("memory sweeper", memory.Sweeper)
        for _ in range(memory.FRAMES_BETWEEN_SWEEPS):
            table.answer(table.state()["prompts"][0]["id"], True)
        yield table, made


def test_a_sweep_waits_for_a_pause_so_that_phones_get_their_frame_first(sweeps):
    table, made = sweeps
    table.wait(memory.PAUSE_SECONDS - 0.01)
    assert not made
    table.wait(60)
    assert len(made) == 1


def test_a_sweep_waits_for_a_press_and_a_timer_to_end(sweeps):
    table, made = sweeps
    table.down()
    table.wait(1)
    table.up()
    table.wait(0.05)
    assert table.answer(table.state()["prompts"][0]["id"], True)["timer"]["running"]
    table.wait(10)
    assert not made
    table.wait(120)
    assert len(made) == 1
