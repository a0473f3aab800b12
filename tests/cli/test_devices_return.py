"""The assembled daemon on the real clock, losing each optional device in mid-game."""

import argparse
import os
import socket
import time
import urllib.request
from contextlib import closing

import pytest

from companion.app import appliance, phones
from companion.app.box import assemble
from companion.cli import run
from companion.devices.display.framebuffer import FramebufferDisplay, PixelLayout
from companion.devices.input import evdev
from companion.devices.sound import output, player
from companion.table.inputs import Gesture
from companion.table.part import PartFault
from tests.appliance.fakes import packed
from tests.appliance.test_keyboard import SPACE, Sockets
from tests.pico.bench import Bench

CYCLES = int(os.environ.get("DEVICE_CYCLES", "1"))


class Box:
    def __init__(self, folder, settings):
        base = (
            "[screen]\noutput = 'framebuffer'\n[times]\nhold = 4\nlong_hold = 9\nmash_guard = 0\n"
        )
        (folder / "settings.toml").write_text(base + settings)
        parser = argparse.ArgumentParser()
        run.add_arguments(parser)
        self.table = assemble(parser.parse_args(["--data", str(folder), "--game", "me-destroys"]))
        self.table.pump()
        self.rounds = 0

    def until(self, condition):
        deadline = time.monotonic() + 30
        while not condition():
            assert time.monotonic() < deadline, self.table.faults
            self.table.wait(0.01)

    def play_a_round(self, tap=None):
        self.rounds += 1
        if tap:
            tap()
        else:
            self.table.post(Gesture("tap", self.table.frame.controls.prompt_id))
        self.until(lambda: self.table.session.play.match.summary["round"] == self.rounds)

    def loses_and_regains(self, part, remove, bring_back):
        for _ in range(CYCLES):
            remove()
            self.play_a_round()
            self.until(lambda: part in self.table.faults)
            self.play_a_round()
            bring_back()
            self.until(lambda: part not in self.table.faults)
            self.play_a_round()
            assert part not in self.table.faults


class Panel:
    """A framebuffer in a file, whose descriptor can be made to refuse writes."""

    def __init__(self, file):
        self.file = file
        self.plugged = True

    def open(self):
        if not self.plugged:
            raise PartFault("No panel.")
        self.descriptor = os.open(self.file, os.O_RDWR | os.O_CREAT | os.O_TRUNC)
        layout = PixelLayout(800, 480, 16, 1600, (0xF800, 0x07E0, 0x001F, 0))
        return FramebufferDisplay(self.descriptor, layout, 0)

    def unplug(self):
        self.plugged = False
        with open(os.devnull) as unwritable:
            os.dup2(unwritable.fileno(), self.descriptor)


@pytest.fixture
def panel(tmp_path, monkeypatch):
    panel = Panel(tmp_path / "panel")
    (tmp_path / "dev").mkdir()
    monkeypatch.setattr(appliance, "ROOT", tmp_path)
    monkeypatch.setattr(appliance._Panel, "_open_display", lambda self: panel.open())
    return panel


@pytest.fixture
def start(tmp_path, panel):
    boxes = []

    def start_box(settings="[pico]\nenabled = false\n"):
        boxes.append(Box(tmp_path, settings))
        return boxes[-1]

    yield start_box
    for box in boxes:
        box.table.close()


def test_the_screen(start, panel):
    start().loses_and_regains("screen", panel.unplug, lambda: setattr(panel, "plugged", True))
    assert any(panel.file.read_bytes())


def test_the_speaker(start, tmp_path, monkeypatch):
    node = tmp_path / "snd" / "pcmC0D0p"
    node.parent.mkdir()
    node.touch()
    for name in ("SDL_AUDIODRIVER", "XDG_RUNTIME_DIR", "PULSE_SERVER"):
        monkeypatch.delenv(name, raising=False)
    monkeypatch.setattr(output, "DEVICES", node.parent)
    dummy = {"SDL_AUDIODRIVER": "dummy"}
    monkeypatch.setattr(
        player, "find_output", lambda card: output.find_output(card)._replace(environment=dummy)
    )
    start().loses_and_regains("sound", node.unlink, node.touch)


def test_the_leds(start, monkeypatch):
    box = start()
    pin_class = type(box.table.part("LEDs")._leds[0].pin)
    working = pin_class._set_state

    def broken(pin, value):
        raise OSError("the chip has gone")

    def lose():
        monkeypatch.setattr(pin_class, "_set_state", broken)
        box.table.part("LEDs")._levels = [None] * 8  # a round need not change a whole LED

    box.loses_and_regains(
        "LEDs",
        lose,
        lambda: monkeypatch.setattr(pin_class, "_set_state", working),
    )


def test_the_keyboard(start, tmp_path, monkeypatch):
    monkeypatch.setattr(evdev, "describe", lambda _: evdev.Description("USB", frozenset({SPACE})))
    monkeypatch.setattr(evdev, "use_monotonic_clock", lambda _: None)
    box, sockets = start(), Sockets(tmp_path / "dev" / "input")

    def space(name, down):
        os.write(sockets.plugs[name], packed(time.monotonic(), evdev.EV_KEY, SPACE, down))
        box.until(lambda: bool(box.table.held) == down)

    for number in range(CYCLES + 1):
        name = f"event{number}"
        sockets.plug(name)
        space(name, True)
        box.play_a_round(lambda name=name: space(name, False))
        space(name, True)
        sockets.unplug(name)
        box.until(lambda: not box.table.held)
        box.play_a_round()


def test_the_pico(start, tmp_path):
    bench = Bench(tmp_path / "pico").load_firmware().plug_in()
    try:
        box = start(f"[pico]\nport = '{bench.port}'\n")
        box.until(lambda: b"SHOW" in bench.received)
        box.loses_and_regains("Pico", bench.unplug, bench.plug_in)
    finally:
        bench.unplug()


def test_the_phones(start, monkeypatch):
    attached, attach = [], phones.attach
    monkeypatch.setattr(phones, "attach", lambda *given: attached.append(attach(*given)))
    with socket.create_server(("127.0.0.1", 0)) as spare:
        port = spare.getsockname()[1]
    box = start(f"[pico]\nenabled = false\n[phones]\nhost = '127.0.0.1'\nport = {port}\n")
    direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))
    for _ in range(CYCLES + 1):
        attached[0]().switch(True)
        box.play_a_round()
        details = attached[0]().details()
        token = {"Authorization": f"Bearer {details['player_token']}"}
        request = urllib.request.Request(details["url"] + "/api/view", headers=token)
        with closing(direct.open(request, timeout=30)) as reply:
            assert f"Round {box.rounds}" in reply.read().decode()
        attached[0]().switch(False)
        box.play_a_round()
