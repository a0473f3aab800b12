"""Copying the firmware to a Pico with mpremote, whatever that Pico is running."""

import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from importlib.util import find_spec
from pathlib import Path
from typing import TYPE_CHECKING

from sandtimer import store, wire
from sandtimer.session import BEACON_AFTER

from companion.devices.pico import FIRMWARE, ports
from companion.devices.pico.finder import LISTEN_FOR
from companion.devices.pico.wanted import setup_from
from companion.engine.settings import Values
from companion.table.part import PartFault

if TYPE_CHECKING:
    from serial import Serial

RESTART_LIMIT = 15.0
MPREMOTE_LIMIT = 90.0
_LISTEN = 2 * BEACON_AFTER / 1000
_POLL = 0.05
_COPIED = "All copied"

# Runs on the board. main.py goes first and comes back last, so a copy that is cut short leaves
# a plain prompt, never half of a program with a watchdog.
_CLEAR = """
import os
names = os.listdir()
if 'main.py' in names:
    with open('main.py', 'rb') as file:
        ours = b'from sandtimer import' in file.read(1024)
    if ours:
        os.remove('main.py')
    else:
        kept = 'main.py.old'
        while kept in names:
            kept += '.old'
        os.rename('main.py', kept)
        print('The program that was on the Pico is kept there as', kept)
if 'sandtimer' in names:
    for name in os.listdir('sandtimer'):
        os.remove('sandtimer/' + name)
else:
    os.mkdir('sandtimer')
"""


class Installer:
    def __init__(self, settings: Values, port: str, say: Callable[[str], None]) -> None:
        """An empty `port` stands for the only Pico on USB."""
        self._setup = setup_from(settings)
        self._say = say
        picos = ports.usb_picos()
        self._device = port or _only_one(picos)
        self._bystanders = set(picos) - {self._device}
        self._may_be_renamed = self._device in picos

    def install(self) -> None:
        if find_spec("mpremote") is None:
            raise PartFault(f"mpremote is missing. Run: {sys.executable} -m pip install mpremote")
        self._stop_running_copy()
        self._say(f"Copying the firmware to {self._device}.")
        self._copy()
        try:
            self._await_start()
        except PortBusy:
            self._say("The sand timer is installed, and another program has taken its port.")
        else:
            self._say("The sand timer is installed and running.")

    def _stop_running_copy(self) -> None:
        """Our firmware ignores Ctrl-C, and its watchdog would cut a copy short."""
        deadline = time.monotonic() + RESTART_LIMIT
        asked = False
        while time.monotonic() < deadline:
            with self._opened(patient=asked) as port:
                if not _hears_firmware(port, _LISTEN):
                    return
                if not asked:
                    self._say("Stopping the firmware that is running.")
                asked = True
                port.write(wire.encode("SERVICE", []))
                time.sleep(0.5)
        raise PartFault(
            "The firmware on the Pico will not stop; its storage may be full. Erase the Pico's"
            " flash, put MicroPython on it again, and retry."
        )

    def _copy(self) -> None:
        modules = sorted(map(str, (FIRMWARE / "sandtimer").glob("*.py")))
        with tempfile.TemporaryDirectory() as folder:
            setup = Path(folder, store.SETUP_FILE)
            setup.write_bytes(store.setup_record(self._setup))
            output = self._mpremote(
                ["exec", _CLEAR],
                ["cp", *modules, ":sandtimer/"],
                ["cp", str(setup), f":{store.SETUP_FILE}"],
                ["cp", str(FIRMWARE / "main.py"), ":main.new"],
                ["exec", f"import os; os.rename('main.new', 'main.py'); print('{_COPIED}')"],
                ["reset"],
            )
        for line in output.splitlines():
            if line.startswith("The program"):
                self._say(line + ".")

    def _mpremote(self, *steps: list[str]) -> str:
        command = [sys.executable, "-m", "mpremote", "connect", f"port:{self._device}"]
        command += [word for step in steps for word in ("+", *step)]
        try:
            done = subprocess.run(
                command,
                stdin=subprocess.DEVNULL,
                stdout=subprocess.PIPE,
                stderr=subprocess.STDOUT,
                encoding="utf-8",
                errors="replace",
                timeout=MPREMOTE_LIMIT,
            )
        except subprocess.TimeoutExpired:
            cause = "it took too long"
        else:
            # Its exit status is no guide: it can trip over the port vanishing at the reset.
            if _COPIED in done.stdout.splitlines():
                return done.stdout
            cause = ascii(done.stdout.strip().rpartition("\n")[2][:200])
        raise PartFault(
            f"mpremote could not copy to {self._device}: {cause}. Check that it is a Pico with"
            " MicroPython on it, replug it, and retry."
        )

    def _await_start(self) -> None:
        deadline = time.monotonic() + RESTART_LIMIT
        while time.monotonic() < deadline:
            with self._opened(patient=True) as port:
                if _hears_firmware(port, _LISTEN):
                    return
        raise PartFault(
            "The firmware was copied but did not start. Update the Pico's MicroPython, or see the"
            " error with `mpremote repl` and Ctrl-D."
        )

    @contextmanager
    def _opened(self, patient: bool) -> Iterator["Serial"]:
        """Open the port, which after a reset takes patience. Its vanishing ends the block."""
        port = self._open(time.monotonic(), patient)
        try:
            with suppress(*ports.PORT_ERRORS):
                yield port
        finally:
            ports.close_port(port)

    def _open(self, began: float, patient: bool) -> "Serial":
        while True:
            if self._may_be_renamed:
                self._device = min(set(ports.usb_picos()) - self._bystanders, default=self._device)
            try:
                return ports.open_port(self._device)
            except ports.PORT_ERRORS as error:
                waited = time.monotonic() - began
                # A running box lets go of a Pico that is not its own after listening to it.
                if ports.is_busy(error) and waited > LISTEN_FOR + 1:
                    raise PortBusy(
                        f"Another program is using {self._device}, most likely the box itself."
                        " Quit it (on a Pi: sudo systemctl stop meeseeks), then retry."
                    ) from None
                if not ports.is_busy(error) and (not patient or waited > RESTART_LIMIT):
                    raise PartFault(ports.why_not_open(self._device, error)) from None
            time.sleep(_POLL)


class PortBusy(PartFault):
    """Another program holds the port."""


def _only_one(picos: list[str]) -> str:
    if not picos:
        raise PartFault(
            "No Pico with MicroPython is plugged in. Put MicroPython on it first, use a USB cable"
            " that carries data, or name its port with --port."
        )
    if len(picos) > 1:
        raise PartFault(f"Several Picos are plugged in: {', '.join(picos)}. Choose with --port.")
    return picos[0]


def _hears_firmware(port: "Serial", seconds: float) -> bool:
    reader = wire.Reader()
    deadline = time.monotonic() + seconds
    while time.monotonic() < deadline:
        if reader.feed(port.read(4096)):
            return True
        time.sleep(_POLL)
    return False
