"""A real Speaker on SDL's disk driver, which writes what the mixer plays to a file."""

import array
import math
import threading
import time
import wave

import pygame

from companion.devices.sound.clips import SOUNDS
from companion.devices.sound.mixer import RATE
from companion.devices.sound.speaker import Speaker
from companion.engine.settings import Values
from companion.engine.view import View
from companion.settings.sound import SETTINGS
from companion.table.frame import Controls, Frame
from companion.table.inputs import Report

PATIENCE = 30


def wait_until(condition):
    deadline = time.monotonic() + PATIENCE
    while not condition():
        assert time.monotonic() < deadline, "it never happened"
        time.sleep(0.005)


def frame(*cues, events=(), dimmed=False, **sound):
    view = View("", (), ())
    given = {f"sound.{name}": value for name, value in ({"volume": 100} | sound).items()}
    cues += tuple(event.cue for event in events if event.cue)
    settings = Values(SETTINGS, given)
    return Frame(
        view, Controls("p1", "", ""), view, settings, dimmed=dimmed, events=(*events,), cues=cues
    )


def write_tone(path, hertz=1000, seconds=0.3, rate=16000):
    wave_form = (12000 * math.sin(math.tau * hertz * i / rate) for i in range(int(seconds * rate)))
    with wave.open(str(path), "wb") as file:
        file.setparams((1, 2, rate, 0, "NONE", ""))
        file.writeframes(array.array("h", map(round, wave_form)))
    return path


def cue_samples(cue):
    with wave.open(str(SOUNDS / "cues" / f"{cue}.wav")) as file:
        return array.array("h", file.readframes(file.getnframes())), file.getframerate()


def bursts(samples, gap=0.1):
    """The stretches of sound that have `gap` seconds of silence between them."""
    found = []
    for index in (index for index, value in enumerate(samples) if abs(value) > 20):
        if found and index - found[-1][1] < gap * RATE:
            found[-1][1] = index
        else:
            found.append([index, index])
    return [samples[first : last + 1] for first, last in found]


def seconds(stretches):
    return sum(map(len, stretches)) / RATE


def pitch_at_end(samples):
    """In hertz, to the nearest hundred, over the last tenth of a second."""
    tail = samples[-RATE // 10 :]
    return round(10 * sum(tail[i - 1] < 0 <= tail[i] for i in range(1, len(tail))), -2)


class Ear:
    def __init__(self, recording, folders):
        self.recording = recording
        self.posted = []
        self.speaker = Speaker(folders, self.posted.append)

    def show(self, *cues, **more):
        self.speaker.show(frame(*cues, **more), 0)

    def catch_up(self):
        """Wait until the speaker's thread has done all that it was asked, espeak-ng included."""
        for _ in range(2):
            reached = threading.Event()
            self.speaker.when_caught_up(reached.set)
            assert reached.wait(PATIENCE)
            wait_until(lambda: all(thread.name != "espeak" for thread in threading.enumerate()))

    def play(self, *cues, **more):
        """Show a frame, let it play out, and return what the mixer wrote meanwhile."""
        start = self.recording.stat().st_size
        self.show(*cues, **more)
        return self.rest_from(start)

    def rest_from(self, start):
        self.catch_up()
        wait_until(lambda: not pygame.mixer.get_busy())
        # SDL holds back a buffer or two before it writes.
        flushed = self.recording.stat().st_size + 16384
        wait_until(lambda: self.recording.stat().st_size >= flushed)
        return array.array("h", self.recording.read_bytes()[start:flushed])

    def reports(self):
        return [posted for posted in self.posted if isinstance(posted, Report)]
