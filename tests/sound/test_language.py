"""Reading aloud in other languages, through the real espeak-ng."""

import queue
import shutil

import pytest

from companion.devices.sound.reader import Reading
from tests.sound.listening import PATIENCE

pytestmark = pytest.mark.skipif(not shutil.which("espeak-ng"), reason="espeak-ng is not installed")


def read(text, language):
    done = queue.SimpleQueue()
    Reading(text, done.put, language)
    return done.get(timeout=PATIENCE)


def test_the_language_decides_how_a_number_is_said():
    english, french = read("777", "en-us"), read("777", "fr")
    assert english.problem == french.problem == ""
    assert len(english.wav) > 1.2 * len(french.wav) > 20_000


def test_an_unknown_language_names_the_setting():
    assert 'could not read in "xx". Set sound.language' in read("Hop", "xx").problem
