"""Inside the guest: the daemon as a process, and the far side of its pins and input devices."""

import fcntl
import os
import shutil
import signal
import socket
import sqlite3
import struct
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager, suppress
from functools import cache
from pathlib import Path
from types import TracebackType

from companion.devices.input import evdev

CHIP = "/dev/gpiochip0"
_HEADER = Path("/run/header")
# From linux/uinput.h.
_UI_DEV_CREATE, _UI_SET_EVBIT, _UI_SET_KEYBIT, _UI_SET_ABSBIT = (
    0x5501,
    0x40045564,
    0x40045565,
    0x40045567,
)


class CheckFailed(Exception):
    """The box did not do what it should."""


def expect(holds: object, otherwise: str) -> None:
    if not holds:
        raise CheckFailed(otherwise)


def wait_for(what: str, look: Callable[[], object], patience: float = 60) -> None:
    deadline = time.monotonic() + patience
    while not look():
        expect(time.monotonic() < deadline, f"Gave up waiting for {what}.")
        time.sleep(0.1)


def ground(pin: int, grounded: bool) -> None:
    (_HEADER / f"sim_gpio{pin}/pull").write_text("pull-down" if grounded else "pull-up")


def is_high(pin: int) -> bool:
    return os.pread(_level_file(pin), 1, 0) == b"1"


@cache
def _level_file(pin: int) -> int:
    """Kept open, so that sampling leaves the one processor to the daemon."""
    return os.open(_HEADER / f"sim_gpio{pin}/value", os.O_RDONLY)


def press(move: Callable[[bool], None], seconds: float) -> None:
    time.sleep(0.5)  # longer than the guard against mashing
    move(True)
    time.sleep(seconds)
    move(False)


class InputDevice:
    """A real event device with one key, which the kernel stamps. With a `place`, a touch screen."""

    def __init__(self, key: int, place: tuple[int, int] | None = None) -> None:
        self._key, self._place = key, place
        self._file = os.open("/dev/uinput", os.O_WRONLY)
        bits = [(_UI_SET_EVBIT, evdev.EV_KEY), (_UI_SET_KEYBIT, key)]
        if place:
            bits += [(_UI_SET_EVBIT, evdev.EV_ABS), (_UI_SET_ABSBIT, 0), (_UI_SET_ABSBIT, 1)]
        for request, bit in bits:
            fcntl.ioctl(self._file, request, bit)
        # A uinput_user_dev: its name and ids, then the greatest x and y.
        os.write(self._file, struct.pack("80s12x2i1016x", b"bench", 100, 100))
        fcntl.ioctl(self._file, _UI_DEV_CREATE)

    def move(self, down: bool) -> None:
        events = [(evdev.EV_ABS, axis, value) for axis, value in enumerate(self._place or ())]
        events += [(evdev.EV_KEY, self._key, down), (evdev.EV_SYN, evdev.SYN_REPORT, 0)]
        os.write(self._file, b"".join(evdev.EVENT.pack(0, 0, *event) for event in events))


class Daemon:
    """`meeseeks run` on a quick game of Box o' Fun, with this process in systemd's place."""

    def __init__(self, settings: str) -> None:
        self._folder = Path(tempfile.mkdtemp())
        self.power_off_request = self._folder / "poweroff"
        (self._folder / "settings.toml").write_text(settings)
        self._systemd = socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM | socket.SOCK_NONBLOCK)
        self._systemd.bind(str(self._folder / "notify"))
        self._status = ""
        environment = os.environ | {
            "NOTIFY_SOCKET": str(self._folder / "notify"),
            "WATCHDOG_USEC": "30000000",
            "MEESEEKS_POWEROFF_FILE": str(self.power_off_request),
        }
        with open(self._folder / "out", "wb") as out, open(self._folder / "log", "wb") as log:
            self.process = subprocess.Popen(
                self._command("run", "--game", "box-o-fun", "--seed", "1"),
                stdin=subprocess.DEVNULL,
                stdout=out,
                stderr=log,
                env=environment,
                cwd="/",
            )

    def __enter__(self) -> "Daemon":
        return self

    def __exit__(self, kind: object, error: object, trace: TracebackType | None) -> None:
        self.process.kill()
        self.process.wait()
        if error:
            print("Its last screens:", *self.screens()[-3:], "Its log:", self.log(), sep="\n")

    def status(self) -> str:
        """As systemd would show it. Empty until the box is ready."""
        expect(self.process.poll() is None, "The daemon has exited.")
        with suppress(BlockingIOError):
            while message := self._systemd.recv(999).decode():
                self._status = message.partition("STATUS=")[2] or self._status
        return self._status

    def log(self) -> str:
        return (self._folder / "log").read_text()

    def screens(self) -> list[str]:
        """All that the text console has shown."""
        return (self._folder / "out").read_text().split("\n\n")[1:]

    def last_events(self) -> str:
        """Those of the step in force, from a copy of the save file."""
        with tempfile.TemporaryDirectory() as copy, suppress(sqlite3.Error, OSError):
            for file in self._folder.glob("games.sqlite3*"):
                shutil.copy(file, copy)
            with closing(sqlite3.connect(f"{copy}/games.sqlite3")) as saves:
                query = "SELECT events FROM steps JOIN games ON steps.id = (games.id << 32) + head"
                return str(saves.execute(query).fetchone())
        return ""

    def doctor(self) -> str:
        return subprocess.run(self._command("doctor"), capture_output=True, text=True).stdout

    def about(self, name: str) -> str:
        return Path(f"/proc/{self.process.pid}/{name}").read_text()

    def open_files(self) -> str:
        return " ".join(map(os.path.realpath, Path(f"/proc/{self.process.pid}/fd").iterdir()))

    def wake_ups(self) -> int:
        """How often any of its threads has gone to sleep, and so has been awake."""
        return sum(
            int(line.split()[1])
            for status in Path(f"/proc/{self.process.pid}/task").glob("*/status")
            for line in status.read_text().splitlines()
            if line.startswith("voluntary_ctxt_switches")
        )

    @contextmanager
    def stopped(self, then_seconds: float = 2) -> Iterator[None]:
        self.process.send_signal(signal.SIGSTOP)
        yield
        time.sleep(then_seconds)
        self.process.send_signal(signal.SIGCONT)

    def _command(self, *arguments: str) -> list[str]:
        places = ["--data", str(self._folder), "--config", str(self._folder / "settings.toml")]
        return [sys.executable, "-m", "companion", *arguments, *places]
