import os
import shutil
from queue import SimpleQueue

import pytest

from companion.devices.input import evdev
from companion.devices.input.hub import InputHub
from companion.devices.input.keyboard import Keyboard
from companion.table.inputs import Edge, Key, SourceLost
from tests.appliance.fakes import FRAME, put

ESCAPE, CONTROL, A, SHIFT, Z, ALT = 1, 29, 30, 42, 44, 56
SPACE, PAGE_UP, DOWN, PAGE_DOWN, VOLUME_UP = 57, 104, 108, 109, 115


def tap(code):
    return [(code, 1), (code, 0)]


def posted(events, entry=""):
    seen = []
    keyboard = Keyboard("keys", seen.append, lambda: entry)
    for code, value in events:
        keyboard.handle(evdev.EV_KEY, code, value, 5.0)
    return seen


def press(button="main"):
    return [Edge("keys", True, 5.0, button), Edge("keys", False, 5.0, button)]


@pytest.mark.parametrize(
    ("events", "inputs"),
    [
        (tap(SPACE) * 2, press() * 2),
        ([(PAGE_DOWN, 1), (PAGE_DOWN, 2), (PAGE_DOWN, 2), (PAGE_DOWN, 0)], press()),
        ([(SPACE, 1), *tap(PAGE_DOWN), (SPACE, 0)], press()),
        ([(SPACE, 2), (SPACE, 0)], []),
        (tap(PAGE_UP), press("back")),
        ([(DOWN, 1), (DOWN, 2), (DOWN, 0)], [Key("down", 5.0)] * 2),
        ([(ESCAPE, 1), (ESCAPE, 2), (ESCAPE, 0)], [Key("back", 5.0)]),
        ([(SHIFT, 1), *tap(A), (SHIFT, 0), *tap(Z)], [Key("A", 5.0), Key("z", 5.0)]),
        ([(CONTROL, 1), *tap(Z), *tap(A)], [Key("undo", 5.0)]),
        ([(ALT, 1), *tap(A)], []),
        (tap(A) + tap(SPACE), [Key("a", 5.0), *press()]),
    ],
)
def test_keys(events, inputs):
    assert posted(events) == inputs


def test_space_is_a_letter_only_once_a_name_is_being_typed():
    events = tap(SPACE) + tap(A) + tap(SPACE)
    assert posted(events, entry="p4") == [*press(), Key("a", 5.0), Key(" ", 5.0)]


class Sockets:
    """Named pipes in place of event devices."""

    def __init__(self, folder):
        self.folder = folder
        self.inputs = SimpleQueue()
        self.plugs = {}

    def plug(self, name):
        self.folder.mkdir(exist_ok=True)
        # Held open first, since a pipe with no writer reads as unplugged.
        os.mkfifo(self.folder.parent / "new")
        self.plugs[name] = os.open(self.folder.parent / "new", os.O_RDWR)
        os.link(self.folder.parent / "new", self.folder / name)
        os.unlink(self.folder.parent / "new")

    def unplug(self, name):
        os.close(self.plugs.pop(name))
        shutil.rmtree(self.folder)

    def send(self, name, *event):
        os.write(self.plugs[name], evdev.EVENT.pack(1, 250_000, *event))
        return self.inputs.get(timeout=20)


@pytest.fixture
def sockets(tmp_path, monkeypatch):
    monkeypatch.setattr(evdev, "describe", lambda _: evdev.Description("USB", frozenset({SPACE})))
    monkeypatch.setattr(evdev, "use_monotonic_clock", lambda _: None)
    (tmp_path / "dev").mkdir()
    sockets = Sockets(tmp_path / "dev/input")
    descriptors = len(os.listdir("/proc/self/fd"))
    hub = InputHub(FRAME.settings, sockets.inputs.put, print, tmp_path)
    yield sockets
    hub.close()
    assert len(os.listdir("/proc/self/fd")) <= descriptors + len(sockets.plugs)


def test_a_keyboard_can_come_late_go_mid_press_and_return_under_another_name(sockets):
    sockets.plug("event3")
    assert sockets.send("event3", evdev.EV_KEY, SPACE, 1) == Edge("keyboard 3", True, 1.25)
    sockets.unplug("event3")
    assert sockets.inputs.get(timeout=20) == SourceLost("keyboard 3")
    sockets.plug("event4")
    assert sockets.send("event4", evdev.EV_KEY, SPACE, 1) == Edge("keyboard 4", True, 1.25)


def test_a_press_is_dropped_when_the_kernel_has_lost_events(sockets):
    sockets.plug("event0")
    sockets.send("event0", evdev.EV_KEY, SPACE, 1)
    assert sockets.send("event0", evdev.EV_SYN, evdev.SYN_DROPPED, 0) == SourceLost("keyboard 0")


@pytest.mark.parametrize(("beside_the_keys", "first_press"), [("01", "back"), ("03", "main")])
def test_a_usb_speakers_volume_key_is_not_the_button(
    sockets, tmp_path, beside_the_keys, first_press
):
    usb = tmp_path / "sys/devices/usb1/1-1"
    put(usb, "idVendor", "0d8c\n")
    put(usb, "1-1:1.0/bInterfaceClass", f"{beside_the_keys}\n")
    put(usb, "1-1:1.3/bInterfaceClass", "03\n")
    event = put(usb, "1-1:1.3/0003:0D8C:0014.0001/input/input5/event2/dev").parent
    (tmp_path / "sys/class/input").mkdir(parents=True)
    (tmp_path / "sys/class/input/event2").symlink_to(event)
    sockets.plug("event2")
    os.write(sockets.plugs["event2"], evdev.EVENT.pack(1, 250_000, evdev.EV_KEY, VOLUME_UP, 1))
    assert sockets.send("event2", evdev.EV_KEY, PAGE_UP, 1) == Edge(
        "keyboard 2", True, 1.25, first_press
    )
