"""What is laid out while the button is down is what letting go brings, or the work is wasted."""

import random

import pytest

from companion.app.simulated import harness_of
from companion.table.part import Part
from companion.testing import SimulatedTable
from companion.ui.screen.scene import content_of
from scripts.stress.monkey import MODES


class Watcher(Part):
    prepared = None

    def prepare(self, frame, now):
        self.prepared = frame


@pytest.mark.parametrize(("game", "mode"), MODES)
def test_a_step_brings_what_was_foreseen(game, mode):
    chance, watcher, steps = random.Random(1), Watcher(), 0
    with SimulatedTable(game, mode, players=4, seed=1) as box:
        table = harness_of(box).table
        table.add_part("watcher", lambda: watcher)
        play = table.session.play
        for _ in range(100):
            before, watcher.prepared = play.saved.head, None
            (box.hold if chance.random() < 0.4 else box.tap)()
            if play.saved.head != before and watcher.prepared:  # a list's Back row is not foreseen
                steps += 1
                assert content_of(watcher.prepared) == content_of(table.frame)
    assert steps > 20
