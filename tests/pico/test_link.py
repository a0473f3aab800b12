"""The host's link, thread and pyserial included, against the firmware under MicroPython."""

import errno
import os
import pty
import random
import select
import time
from collections import Counter
from pathlib import Path
from types import SimpleNamespace

import pytest
from sandtimer import wire
from serial.tools import list_ports

from companion.devices.pico import finder, ports, waiting
from companion.devices.pico.link import PicoLink
from companion.engine.view import Lights
from companion.table.frame import Countdown
from companion.table.inputs import Edge, Notice, Report, SourceLost
from tests.pico.bench import wait_for
from tests.pico.frames import frame, settings

HALF_GONE = frame(timer=Countdown(30, 15, None))


class Host:
    def __init__(self, **pico):
        self.posted = []
        self.link = PicoLink(settings(**pico), self.posted.append, time.monotonic)

    def show(self, frame):
        self.link.show(frame, time.monotonic())

    def all(self, kind):
        return [item for item in self.posted if isinstance(item, kind)]

    @property
    def problem(self):
        return "".join(report.problem for report in self.all(Report)[-1:])


def open_files():
    """By name rather than by count, which falls when an earlier test's leavings are collected."""
    return Counter(os.path.realpath(each) for each in Path("/proc/self/fd").iterdir())


@pytest.fixture
def host():
    hosts = []

    def start(**pico):
        hosts.append(Host(**pico))
        return hosts[-1]

    yield start
    for started in hosts:
        started.link.close()


@pytest.fixture
def linked(bench, host):
    """A host that shows a paused timer on the bench's Pico."""
    bench.load_firmware().plug_in()
    started = host(port=str(bench.port))
    started.show(HALF_GONE)
    wait_for(lambda: shows_half_gone(bench))
    return started


@pytest.fixture
def usb(tmp_path, monkeypatch):
    """Stands in for /dev and sysfs: the USB identity of each name in the bench's folder."""
    folder = tmp_path / "bench"
    folder.mkdir(exist_ok=True)
    identities = {}

    def comports():
        return [
            SimpleNamespace(device=str(folder / name), vid=vid, pid=pid)
            for name, (vid, pid) in identities.items()
            if (folder / name).exists()
        ]

    monkeypatch.setattr(ports, "DEVICES", str(folder))
    monkeypatch.setattr(list_ports, "comports", comports)
    return identities


@pytest.fixture
def mute_port(tmp_path):
    """Makes ports with nothing behind them, and returns the end that a device would hold."""
    ends = []

    def make(name):
        ends.extend(pty.openpty())
        (tmp_path / "bench").mkdir(exist_ok=True)
        (tmp_path / "bench" / name).symlink_to(os.ttyname(ends[-1]))
        return ends[-2]

    yield make
    for end in ends:
        os.close(end)


def shows_half_gone(bench, pin=2):
    amber = [red > green > blue == 0 for red, green, blue in bench.leds(pin)]
    return sum(amber[:64]) == sum(amber[64:]) == 18


def shows_no_host(bench):
    return sum(map(any, bench.leds())) == 1


def calls_to(monkeypatch, owner, name):
    """A list that gains the arguments of each call as it returns."""
    calls, function = [], getattr(owner, name)

    def noted(*arguments):
        result = function(*arguments)
        calls.append(arguments)
        return result

    monkeypatch.setattr(owner, name, noted)
    return calls


def written_to(device):
    return bool(select.select([device], [], [], 0)[0])


def test_a_press_arrives_with_its_length_across_the_wrap_of_the_tick_counter(bench, linked):
    bench.reset()
    wait_for(lambda: shows_half_gone(bench))
    before = time.monotonic()
    bench.set(grounded=15)
    wait_for(lambda: linked.all(Edge) and bench.recorded("pwm14")[-2:] == ["65535", "0"])
    held = time.monotonic()
    wait_for(lambda: bench.recorded("wrapped"))
    released = time.monotonic()
    bench.set(grounded="")
    wait_for(lambda: len(linked.all(Edge)) == 2)
    down, up = linked.all(Edge)
    assert (down.source, down.down, up.down) == ("Pico", True, False)
    assert before - 0.01 <= down.at <= held
    assert released - 0.01 <= up.at <= time.monotonic()
    assert shows_half_gone(bench)


def test_a_reset_in_mid_timer_drops_the_press_and_restores_the_lights(bench, linked):
    bench.set(grounded=15)
    wait_for(lambda: linked.all(Edge))
    bench.reset()
    wait_for(lambda: shows_half_gone(bench) and not linked.problem)
    bench.set(grounded="")
    wait_for(lambda: bench.recorded("pwm14")[-1:] == ["65535"])
    bench.press()
    wait_for(lambda: len(linked.all(Edge)) == 3)
    told = [item for item in linked.posted if not isinstance(item, Report)]
    assert told[1] == SourceLost("Pico")
    assert [edge.down for edge in linked.all(Edge)] == [True, True, False]


@pytest.mark.parametrize("way_of_waiting", ["linux", "darwin", "win32"])
def test_a_board_is_found_on_usb_and_again_under_another_name(
    bench, host, usb, monkeypatch, way_of_waiting
):
    monkeypatch.setattr(waiting, "sys", SimpleNamespace(platform=way_of_waiting))
    usb.update(ttyACM0=ports.USB_IDENTITY, ttyACM1=ports.USB_IDENTITY)
    searches = calls_to(monkeypatch, finder.Finder, "open_new")
    started = host()
    started.show(HALF_GONE)
    wait_for(lambda: searches)
    before = open_files()
    for name in usb:
        bench.load_firmware().plug_in(name)
        assert ports.find_ports(settings()) == [str(bench.port)]
        wait_for(lambda: shows_half_gone(bench) and not started.problem)
        bench.unplug()
        wait_for(lambda: "unplugged" in started.problem)
    wait_for(lambda: not open_files() - before)


def test_other_devices_and_other_picos_are_never_written_to(
    bench, host, usb, mute_port, monkeypatch
):
    monkeypatch.setattr(finder, "LISTEN_FOR", 0.3)
    opened, open_port = [], ports.open_port
    monkeypatch.setattr(ports, "open_port", lambda name: opened.append(name) or open_port(name))
    usb.update(ttyACM0=(0x2341, 0x0043), ttyACM1=ports.USB_IDENTITY, ttyACM2=ports.USB_IDENTITY)
    closed = calls_to(monkeypatch, ports, "close_port")
    arduino, stranger = mute_port("ttyACM0"), mute_port("ttyACM1")
    started = host()
    wait_for(lambda: closed)
    open_port(opened[0]).close()  # it has been let go, for its owner's editor
    monkeypatch.setattr(finder, "LISTEN_FOR", 20)
    bench.load_firmware().plug_in("ttyACM2")
    wait_for(lambda: started.link.supply)
    assert [os.path.basename(name) for name in opened] == ["ttyACM1", "ttyACM2"]
    assert not written_to(arduino) and not written_to(stranger)
    assert started.posted == []


@pytest.mark.parametrize(("number", "said"), [(errno.EACCES, "No permission"), (errno.EBUSY, "")])
def test_a_pico_that_will_not_open_is_tried_again(usb, mute_port, monkeypatch, number, said):
    def refuse(device):
        raise OSError(number, "refused")

    usb.update(ttyACM0=ports.USB_IDENTITY)
    mute_port("ttyACM0")
    monkeypatch.setattr(ports, "open_port", refuse)
    search = finder.Finder()
    search.open_new(0)
    assert not search.problem
    search.open_new(5)
    assert search.problem[:13] == said and search.look_again_in


def test_with_no_pico_nothing_is_said_and_nothing_wakes(host, usb):
    started = host()
    status = f"/proc/self/task/{started.link._thread.native_id}/status"

    def wakings():
        with open(status) as file:
            return [line for line in file if "ctxt_switches" in line]

    def rests():
        before = wakings()
        started.show(HALF_GONE)
        time.sleep(0.7)  # what is watched is a stretch of time, longer than any poll
        return wakings() == before

    wait_for(rests, 5)
    assert started.posted == []


def test_any_bytes_in_either_direction_are_survived(bench, linked):
    rubbish = random.Random(6).randbytes(20_000) + b"\x03\x04\r\x01" + b"#" + b"x" * 5000
    bench.send_to_host(rubbish)
    bench.send_to_board(rubbish)
    bench.press(0.3)
    wait_for(lambda: len(linked.all(Edge)) == 2)
    assert bench.boots == 1 and shows_half_gone(bench) and not linked.problem


def test_a_host_that_stops_reading_neither_blocks_the_board_nor_gets_stale_presses(bench, linked):
    bench.flowing = False
    wait_for(lambda: linked.all(SourceLost))
    bench.press()
    wait_for(lambda: shows_no_host(bench))
    wait_for(lambda: "does not answer" in linked.problem)
    bench.flowing = True
    wait_for(lambda: shows_half_gone(bench) and not linked.problem)
    assert bench.boots == 1 and not linked.all(Edge)


def test_presses_between_two_hosts_never_count(bench, linked, host):
    linked.link.close()
    wait_for(lambda: shows_no_host(bench))
    bench.press()
    second = host(port=str(bench.port))
    second.show(HALF_GONE)
    wait_for(lambda: shows_half_gone(bench))
    began = time.monotonic()
    bench.press()
    wait_for(lambda: len(second.all(Edge)) >= 2)
    assert [edge.at > began - 0.01 for edge in second.all(Edge)] == [True, True]


@pytest.mark.parametrize("fault", ["hang", "raise"])
def test_a_board_that_hangs_or_crashes_restarts_itself(bench, linked, fault):
    bench.set(fault=fault)
    wait_for(lambda: bench.boots > 1)
    bench.set(fault="")
    wait_for(lambda: shows_half_gone(bench) and not linked.problem)


def test_a_new_setup_is_adopted_and_used_from_the_next_power_on(bench, linked, host):
    linked.link.close()
    second = host(port=str(bench.port), led_pin=5)
    second.show(HALF_GONE)
    wait_for(lambda: shows_half_gone(bench, pin=5))
    second.link.close()
    bench.reset()
    wait_for(lambda: sum(map(any, bench.leds(5))) == 1)
    assert not bench.recorded("leds2")


@pytest.mark.parametrize(
    ("millivolts", "shown", "warnings"),
    [(4800, "4.8 V", 0), (3900, "3.9 V", 1), (40, "unknown", 0), (9800, "unknown", 0)],
)
def test_the_supply_is_shown_in_the_wiring_test(bench, host, millivolts, shown, warnings):
    bench.set(millivolts=millivolts)
    started = host(port=str(bench.load_firmware().plug_in().port))
    wait_for(lambda: started.link.supply)
    started.show(frame(Lights("test", lit=70)))
    wait_for(lambda: [index for index, led in enumerate(bench.leds()) if any(led)] == [70])
    assert Notice(f"Pico supply: {shown}") in started.posted
    assert len(started.posted) == 1 + warnings


def test_a_board_of_another_version_is_named_and_not_written_to(host, mute_port, tmp_path):
    device = mute_port("port")
    started = host(port=str(tmp_path / "bench" / "port"))

    def reported():
        os.write(device, wire.encode("STATUS", [0, 0, 1, 0, 0], version=2))
        return "other firmware" in started.problem

    wait_for(reported)
    # A new pty echoes until the host has opened it.
    assert not written_to(device) or b"OPEN" not in os.read(device, 65536)


def test_a_configured_port_that_cannot_be_used_is_reported_once(host, tmp_path, monkeypatch):
    tries = calls_to(monkeypatch, ports, "why_not_open")
    (tmp_path / "file").touch()
    missing, plain = host(port=str(tmp_path / "gone")), host(port=str(tmp_path / "file"))
    wait_for(lambda: missing.problem and plain.problem)
    wait_for(lambda: sum(device.endswith("gone") for device, _ in tries) >= 3)
    assert [report.problem[:10] for report in missing.posted] == ["No Pico at"]
    assert "does not work as a serial port" in plain.problem
    assert ports.find_ports(settings(port=str(tmp_path / "gone"))) == []
