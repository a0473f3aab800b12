"""A made-up /sys, /proc and /dev, and frames for parts that need no table."""

import time

from companion.devices.input import evdev
from companion.engine.settings import Values
from companion.engine.view import View
from companion.settings.schema import ALL
from companion.table.frame import Controls, Frame

_VIEW = View("Test", (), ())
FRAME = Frame(_VIEW, Controls("p1", "Tap", ""), _VIEW, Values(ALL))


def put(root, name, text=""):
    path = root / name
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text)
    return path


def make_pi(root, model="Raspberry Pi 4 Model B Rev 1.5", chip=0, driver="bcm2711-gpio"):
    put(root, "proc/device-tree/model", model + "\0")
    add_chip(root, chip, f"raspberrypi,{driver}")
    return root


def add_chip(root, number, driver):
    put(root, f"sys/bus/gpio/devices/gpiochip{number}/of_node/compatible", driver + "\0")


def add_framebuffer(root, number, name, bus="platform", bits=16):
    folder = f"sys/class/graphics/fb{number}"
    put(root, f"{folder}/name", name + "\n")
    put(root, f"{folder}/virtual_size", "480,320\n")
    put(root, f"{folder}/bits_per_pixel", f"{bits}\n")
    put(root, f"{folder}/stride", f"{480 * bits // 8}\n")
    (root / folder / "device").mkdir()
    (root / folder / "device/subsystem").symlink_to(root / "sys/bus" / bus)
    return put(root, f"dev/fb{number}")


def packed(at, kind, code, value):
    """An input event as the kernel gives it."""
    return evdev.EVENT.pack(int(at), int(at % 1 * 1e6), kind, code, value)


def wait_until(condition):
    deadline = time.monotonic() + 20
    while not condition():
        assert time.monotonic() < deadline, "it never happened"
        time.sleep(0.005)
