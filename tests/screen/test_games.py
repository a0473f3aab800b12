"""Seeded play of the real games with the one button, looking at every screen on the way."""

import random

import pytest

from companion.app.simulated import harness_of
from companion.testing import SimulatedTable
from tests.driving import choose
from tests.screen.viewer import assert_legible

MODES = [
    ("box-o-fun", "quick"),
    ("box-o-fun", "scored"),
    ("box-o-fun", "full"),
    ("me-destroys", "quick"),
    ("me-destroys", "full"),
    ("me-destroys", "auto"),
]


@pytest.mark.parametrize("size", [(240, 240), (320, 240), (320, 480)])
@pytest.mark.parametrize(("game", "mode"), MODES)
def test_every_screen_of_a_game_is_legible(game, mode, size):
    chance = random.Random(1)
    with SimulatedTable(game, mode, seed=1, screen="{}x{}".format(*size)) as table:
        for _ in range(60):
            reply = chance.choice([table.tap, table.tap, table.hold])()
            assert reply["faults"] == {}
            assert_legible(harness_of(table).screen.marks, size)


def test_touch_alone_plays_a_dare():
    with SimulatedTable("box-o-fun", seed=1) as table:

        def touch_for(seconds):
            table.wait(1)
            harness_of(table).screen.touch(0.5, 0.4, True)
            table.wait(seconds)
            harness_of(table).screen.touch(0.5, 0.4, False)
            return table.wait(0.1)

        assert [event["kind"] for event in touch_for(0.1)["events"]] == ["meeseeks"]
        assert [event["kind"] for event in touch_for(1)["events"]] == ["dare"]
        assert touch_for(0.1)["timer"]["running"]
        assert "Time's up!" in table.wait(30)["screen"]


@pytest.mark.parametrize("screen", ["240x240", "320x240", "480x320"])
@pytest.mark.parametrize("hour", [6, 12])
def test_a_scatters_hour_stays_on_one_line(screen, hour):
    with SimulatedTable("me-destroys", screen=screen) as table:
        table.hold()
        table.dice(hour, 1, 3)
        assert f"{hour} o'clock" in choose(table, "Portal")["screen"]
