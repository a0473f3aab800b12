"""Starting the two programs, and reading what the kernel knows of them."""

import os
import re
import signal
import statistics
import subprocess
import sys
import threading
import time
from collections import defaultdict
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Self

_LONGEST_RUN = 300
# As the service sets it. The baseline has it too.
_ALLOCATOR = dict(re.findall(r"(MALLOC_\w+)=(\w+)", Path("systemd/meeseeks.service").read_text()))
SETTINGS = '[screen]\noutput = "framebuffer"\n[pins]\nfactory = "mock"\n'


def prepare(folder: Path, settings: str = "") -> Path:
    (folder / "dev").mkdir(parents=True, exist_ok=True)
    (folder / "settings.toml").write_text(SETTINGS + settings)
    return folder


class Process:
    def __init__(
        self,
        module: str,
        folder: Path,
        *arguments: object,
        audio: bool = True,
        variables: Mapping[str, str] = {},
    ) -> None:
        self.said: dict[str, list[float]] = defaultdict(list)  # the numbers after each word
        variables = {**variables, "SDL_VIDEODRIVER": "dummy", "PYGAME_HIDE_SUPPORT_PROMPT": "1"}
        variables |= {"SDL_AUDIODRIVER": "dummy" if audio else "none", "BENCH_ROOT": str(folder)}
        variables |= _ALLOCATOR
        self._last: list[str] = []
        self.started = time.monotonic()
        self._process = subprocess.Popen(
            [sys.executable, "-m", f"scripts.bench.{module}", *map(str, arguments)],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            text=True,
            env=os.environ | variables,
        )
        self._proc = Path(f"/proc/{self._process.pid}")
        self._patience = threading.Timer(_LONGEST_RUN, self._process.kill)
        self._patience.start()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self._process.terminate()
        errors = self._process.communicate()[1]
        self._patience.cancel()
        if "Traceback" in errors or self._process.returncode == -signal.SIGKILL:
            raise RuntimeError(f"{self._process.args!r} failed or hung.\n{errors}")

    def next_of(self, *words: str) -> str:
        """Wait for the next line that starts with one of these, and say which."""
        assert self._process.stdout
        for line in self._process.stdout:
            word, *numbers = line.split()
            self.said[word] += map(float, numbers)
            self._last = numbers
            if word in words:
                return word
        raise RuntimeError(f"The process ended before it said {' or '.join(words)}.")

    def numbers(self, word: str) -> list[float]:
        """Those on the next line that starts with `word`."""
        self.next_of(word)
        return [float(number) for number in self._last]

    def hold_button(self, seconds: float) -> None:
        print(seconds, file=self._process.stdin, flush=True)

    def press(self, seconds: float) -> tuple[float, float]:
        """When the pin was released, and when the result was drawn."""
        self.hold_button(seconds)
        return self.numbers("released")[0], self.numbers("frame")[0]

    def resident_mib(self) -> float:
        return counter(self._proc / "status", "VmRSS") / 1024

    def bytes_written(self) -> int:
        return counter(self._proc / "io", "write_bytes")

    def cpu_percent(self, seconds: float) -> float:
        before = self._cpu_seconds()
        time.sleep(seconds)
        return 100 * (self._cpu_seconds() - before) / seconds

    def _cpu_seconds(self) -> float:
        # The process's own CPU clock, which also counts threads that have ended.
        return time.clock_gettime(~self._process.pid << 3 | 2)


def daemon(
    folder: Path, *arguments: object, audio: bool = True, variables: Mapping[str, str] = {}
) -> Process:
    return Process("probe", folder, "--data", folder, *arguments, audio=audio, variables=variables)


def baseline(folder: Path, presses: int) -> Process:
    return Process("baseline", folder, folder, presses)


def counter(file: Path, name: str) -> int:
    return int(file.read_text().split(f"\n{name}:")[1].split()[0])


def p99(values: Sequence[float]) -> float:
    return statistics.quantiles(values, n=100, method="inclusive")[98]
