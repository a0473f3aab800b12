"""Sounds that end just as they are replaced can make pygame free the same one twice."""

import random
import subprocess
import sys
from pathlib import Path

from companion.engine.events import Event
from tests.sound.listening import Ear


def mash(recording):
    ear, chance = Ear(recording, []), random.Random(1)
    for step in range(1000):
        line = chance.choice([None] * 9 + ["summon"])
        ear.show(
            chance.choice(["click", "tick", "undo", "spawn"]),
            events=[Event("", "", line, speech="go" if step % 50 == 0 else "")],
            read_aloud=True,
            dimmed=step % 100 == 99,
        )
        if step % 5 == 0:
            ear.catch_up()
    ear.speaker.close()


def test_mashing_never_crashes_the_process(recording, monkeypatch):
    monkeypatch.setenv("SDL_DISKAUDIODELAY", "1")
    command = [sys.executable, "-m", "tests.sound.test_mashing", recording]
    run = subprocess.run(command, cwd=Path(__file__).parents[2], capture_output=True, timeout=120)
    assert run.returncode == 0, run.stderr


if __name__ == "__main__":
    mash(Path(sys.argv[1]))
