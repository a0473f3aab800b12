"""Quick mode by ear: the real table and rules, on the real mixer."""

import pytest

from companion.app.simulated import harness_of
from companion.devices.sound.speaker import Speaker
from companion.testing import SimulatedTable
from tests.sound.listening import bursts, cue_samples, pitch_at_end, seconds, write_tone


@pytest.fixture
def sit_down(ear):
    boxes = []

    def start(game):
        boxes.append(SimulatedTable(game, seed=1))
        harness_of(boxes[-1]).table.add_part("sound", lambda: ear.speaker)
        boxes[-1].state()
        return boxes[-1]

    yield start
    for box in boxes:
        box.close()


def released(box, ear):
    """What a tap sounds like from its release, after the click has died away."""
    box.wait(1)
    box.down()
    box.wait(0.1)
    ear.rest_from(0)
    start = ear.recording.stat().st_size
    box.up()
    box.wait(0.05)
    return bursts(ear.rest_from(start))


@pytest.mark.parametrize(("dice", "spawns"), [((1, 1, 1), 0), ((6, 1, 6), 2), ((6, 6, 6), 3)])
def test_a_round_is_a_roll_and_then_a_sound_for_each_spawn(sit_down, ear, dice, spawns):
    box = sit_down("me-destroys")
    box.dice(1, 1, 1)
    box.tap()
    box.dice(*dice)
    assert len(released(box, ear)) == 1 + spawns


def test_a_tap_summons_with_a_line(sit_down, ear, clips):
    write_tone(clips / "mine.wav", 700)
    assert pitch_at_end(released(sit_down("box-o-fun"), ear)[-1]) == 700


def test_a_dare_ends_in_five_ticks_and_the_alarm(sit_down, ear):
    box = sit_down("box-o-fun")
    box.hold()
    left = box.tap()["timer"]["remaining"]
    box.wait(left - 5.5)
    ear.rest_from(0)
    heard = []
    for _ in range(6):
        start = ear.recording.stat().st_size
        box.wait(1)
        heard.append(seconds(bursts(ear.rest_from(start), gap=1)))
    lengths = [
        len(samples) / rate for samples, rate in map(cue_samples, ["tick"] * 5 + ["time_up"])
    ]
    assert heard == pytest.approx(lengths, abs=0.02)


def test_with_no_device_the_game_goes_on_and_says_so_once(plug_in, caplog):
    with SimulatedTable("box-o-fun", seed=1) as box:
        table = harness_of(box).table
        table.add_part("sound", lambda: Speaker([], table.post))
        box.wait(60)
        assert box.tap()["events"][0]["kind"] == "meeseeks"
    assert caplog.text.count("There is no audio device") == 1
