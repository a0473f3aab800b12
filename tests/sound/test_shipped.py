"""The committed cues and lines."""

import array
import math
import tomllib
from typing import get_args

import pytest

from companion.devices.sound.clips import DONE, MOODS, SOUNDS
from companion.devices.sound.mixer import RATE, Mixer
from companion.devices.sound.output import find_output
from companion.engine.events import Cue
from scripts import make_sounds
from tests.sound.listening import cue_samples

CUES = get_args(Cue)
LINES = tomllib.loads((SOUNDS / "lines.toml").read_text(encoding="utf-8"))


def decibels(samples):
    return 10 * math.log10(sum(value * value for value in samples) / len(samples) / 32768**2)


def test_every_cue_has_a_sound_of_its_own():
    assert {path.stem for path in (SOUNDS / "cues").iterdir()} == set(CUES) == set(make_sounds.CUES)
    assert len({cue_samples(cue)[0].tobytes() for cue in CUES}) == len(CUES)


@pytest.mark.parametrize("cue", CUES)
def test_a_cue_is_what_the_script_makes_and_has_no_click_at_either_end(cue):
    committed, _ = cue_samples(cue)
    # Maths libraries differ in their last digit.
    assert max(abs(a - b) for a, b in zip(committed, make_sounds.render(cue), strict=True)) <= 1
    assert committed[0] == committed[-1] == 0


def test_time_up_is_much_the_longest_and_loudest():
    alarm, _ = cue_samples("time_up")
    for other, _ in (cue_samples(cue) for cue in CUES if cue != "time_up"):
        assert len(alarm) > 1.3 * len(other)
        assert decibels(alarm) > decibels(other) + 2


def test_every_line_has_a_short_recording_at_an_even_level():
    assert tuple(LINES) == (*MOODS, DONE)
    assert len({text for mood in MOODS for text in LINES[mood]}) >= 24
    names = {f"{mood}-{n + 1:02}.ogg" for mood in LINES for n in range(len(LINES[mood]))}
    assert {path.name for path in (SOUNDS / "voice").iterdir()} == names

    mixer = Mixer(find_output())
    recordings = {name: array.array("h", mixer.decode(SOUNDS / "voice" / name)) for name in names}
    mixer.close()
    for name, samples in recordings.items():
        assert 0.7 < len(samples) / RATE < 3.5, name
        assert -17 < decibels(samples[::7]) < -14, name
        assert max(map(abs, samples)) < 32_000, name
