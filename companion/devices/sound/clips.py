"""Which files the voice has, and which to say next."""

import os
import random
import re
import struct
import tomllib
from collections.abc import Iterable
from functools import cache
from pathlib import Path
from typing import NamedTuple

from companion.files.reading import BadFile, Problem, read_bytes
from companion.text.messages import msg

SOUNDS = Path(__file__).with_name("shipped")

MOODS = ("eager", "worried", "desperate", "furious")  # in the order of `Event.mood`
DONE = "done"

MAX_CLIPS = 200
MAX_MIB = 4
MAX_SECONDS = 10

_OTHER_AUDIO = {".mp3", ".m4a", ".aac", ".flac", ".wma", ".aif", ".aiff", ".opus", ".amr"}
_SAVE_AGAIN = "Export it from a sound editor as WAV or Ogg Vorbis."


class Clip(NamedTuple):
    path: Path
    moods: tuple[str, ...]

    @property
    def words(self) -> str:
        """What a shipped clip says. Empty for the user's own."""
        if self.path.parent != SOUNDS / "voice":
            return ""
        mood, number = self.path.stem.split("-")
        return msg(_shipped_lines()[mood][int(number) - 1])


@cache
def _shipped_lines() -> dict[str, list[str]]:
    return tomllib.loads((SOUNDS / "lines.toml").read_text("utf-8"))


class Voice:
    """The user's clips if any can be played, else the shipped ones."""

    def __init__(self, folders: Iterable[Path], chance: random.Random) -> None:
        self.problems: list[Problem] = []
        self._chance = chance
        self._own = [_clip(path) for path in self._usable(folders)]
        self._shipped = [_clip(path) for path in sorted((SOUNDS / "voice").glob("*.ogg"))]
        self._said: list[Clip] = []  # longest ago first

    def pick(self, mood: str) -> Clip | None:
        """Any clip of the half that has rested longest, so that none comes round again soon."""
        clips = self._own or self._shipped
        last = self._said[-1:]
        fitting = [clip for clip in clips if mood in clip.moods and clip not in last]
        if not fitting and mood != DONE:
            others = [clip for clip in clips if DONE not in clip.moods]
            fitting = [clip for clip in others if clip not in last] or others
        if not fitting:
            return None
        rested = [clip for clip in fitting if clip not in self._said]
        if not rested:
            rested = [clip for clip in self._said if clip in fitting][: (len(fitting) + 1) // 2]
        clip = self._chance.choice(rested)
        self._said = [other for other in self._said if other != clip] + [clip]
        return clip

    def reject(self, clip: Clip) -> None:
        """The header was sound, but the mixer could not play what follows it."""
        (self._own or self._shipped).remove(clip)
        self.problems.append(Problem(clip.path.name, None, f"it cannot be played. {_SAVE_AGAIN}"))

    def _usable(self, folders: Iterable[Path]) -> list[Path]:
        found = [path for folder in folders for path in self._audio_files(folder)]
        usable = []
        for path in found[:MAX_CLIPS]:
            if fault := _fault_in(path):
                self.problems.append(Problem(path.name, None, fault))
            else:
                usable.append(path)
        if len(found) > MAX_CLIPS:
            message = f"it and the files after it are past {MAX_CLIPS} clips. Remove some."
            self.problems.append(Problem(found[MAX_CLIPS].name, None, message))
        return usable

    def _audio_files(self, folder: Path) -> list[Path]:
        try:
            names = sorted(os.listdir(folder))
        except FileNotFoundError:
            return []
        except OSError as error:
            message = (
                f"it cannot be read ({error.strerror}). Make it a folder that anyone can read."
            )
            self.problems.append(Problem(str(folder), None, message))
            return []
        # A Mac leaves a hidden "._name.wav" beside each file that it copies to an SD card.
        paths = [folder / name for name in names if not name.startswith(".")]
        return [path for path in paths if path.suffix.lower() in {".wav", ".ogg", *_OTHER_AUDIO}]


def _clip(path: Path) -> Clip:
    first_word = re.split("[^a-z]", path.name.lower())[0]
    return Clip(path, (first_word,) if first_word in (*MOODS, DONE) else MOODS)


def _fault_in(path: Path) -> str:
    """Judged from the headers, as a small OGG file can decode to hours of sound."""
    if not os.path.isfile(path):
        return "it is not a file. Put the clips straight in the folder."
    if path.suffix.lower() in _OTHER_AUDIO:
        return f"only WAV and OGG clips are played. {_SAVE_AGAIN}"
    try:
        data = read_bytes(path, MAX_MIB << 20)
    except BadFile as error:
        return error.problems[0].message
    if len(data) > MAX_MIB << 20:
        return f"it is over {MAX_MIB} MiB. Shorten it, or save it as OGG."
    try:
        seconds = _ogg_seconds(data) if data.startswith(b"OggS") else _wav_seconds(data)
    except (ValueError, struct.error, ZeroDivisionError):
        return f"it is damaged, or not really what its name says. {_SAVE_AGAIN}"
    if seconds > MAX_SECONDS:
        return f"it is over {MAX_SECONDS} seconds long. Shorten it."
    return "" if seconds > 0 else "it has no sound in it. Record it again."


def _ogg_seconds(data: bytes) -> float:
    (rate,) = struct.unpack_from("<I", data, data.index(b"\x01vorbis", 0, 512) + 12)
    (samples,) = struct.unpack_from("<Q", data, data.rindex(b"OggS\0") + 6)
    return float(samples / rate)


def _wav_seconds(data: bytes) -> float:
    """The wave module would do, but it refuses the floating-point files that editors write."""
    if data[:4] + data[8:12] != b"RIFFWAVE":
        raise ValueError
    place, bits_per_second = 12, 0
    while True:
        name, size = struct.unpack_from("<4sI", data, place)
        place += 8
        if name == b"fmt ":
            channels, rate, bits = struct.unpack_from("<2xHI6xH", data, place)
            bits_per_second = channels * rate * bits
        elif name == b"data":
            # A recorder that wrote to a pipe could not go back to fill in the size.
            return float(min(size, len(data) - place) * 8 / bits_per_second)
        place += size + size % 2
