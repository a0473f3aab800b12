"""Inside the guest: what is tried with one library. Each step yields what it has shown."""

import os
import subprocess
import sys
import time
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path

import gpiod
from gpiod.line import Direction

from companion.devices.input import evdev
from scripts.pins.bench import (
    CHIP,
    CheckFailed,
    Daemon,
    InputDevice,
    expect,
    ground,
    is_high,
    press,
    wait_for,
)

BUTTON, LAMP, BACK, UNDO, BATTERY = 16, 12, 5, 6, 4
LEDS = [13, 26, 27, 23, 14, 15]
TAP, HOLD, LONG = 0.08, 1.2, 3.0
MOST_WAKE_UPS = 2
_IDLE_SECONDS = 20
_STARTING_SECONDS = 900
_SPACE_KEY = 57
_SETTINGS = f"""
sound.mute = true
screen.output = "{{output}}"
[pins]
factory = "{{factory}}"
leds = {LEDS}
low_battery = {BATTERY}
"""
button, back, undo = (partial(ground, pin) for pin in (BUTTON, BACK, UNDO))


def main() -> int:
    library = sys.argv[1]
    # The finger goes first, so that the daemon's own work cannot lengthen a press.
    os.sched_setscheduler(0, os.SCHED_FIFO | os.SCHED_RESET_ON_FORK, os.sched_param(1))
    try:
        for run in (on_the_console, as_an_appliance):
            for shown in run(library):
                print(f"ok  {shown}")
    except CheckFailed as failure:
        print(f"FAILED: {failure}")
        return 1
    print("passed")
    return 0


def _start(library: str, output: str) -> Daemon:
    factory = "auto" if library == "gpiod" else library
    return Daemon(_SETTINGS.format(factory=factory, output=output))


def on_the_console(library: str) -> Iterator[str]:
    """The text console says what each press did."""
    holder = gpiod.request_lines(CHIP, {BUTTON: None}, consumer="doorbell")
    with _start(library, "console") as box:
        wait_for("the box", box.status, _STARTING_SECONDS)
        expect('GPIO 16 (pins.button) is held by "doorbell"' in box.log(), "No holder is named.")
        if library == "gpiod":  # which the doctor asks the kernel through, whatever the box uses
            said = [line for line in box.doctor().splitlines() if line.startswith("FAIL pins")]
            expect(len(said) == 1 and "doorbell" in said[0], f"The doctor says {said}.")
            yield "The doctor names the holder of a busy pin, and passes the box's own."
        holder.release()
        wait_for("the button to join", lambda: "button" not in box.status())
        yield "The box names a busy pin's holder, and the pin joins once it is free."
        yield from _presses(box)
        yield from _stalls(box, library)
        yield from _timer(box)
        yield from _exit(box)


def _shows(box: Daemon, words: str, act: Callable[[], object], what: str) -> None:
    """Expect one new screen and no more."""
    before = len(box.screens())
    act()
    wait_for(what, lambda: len(box.screens()) > before)
    time.sleep(0.5)
    new = box.screens()[before:]
    expect(len(new) == 1 and words in new[0], f"After {what}, the box showed: {new}")


def _changes_nothing(box: Daemon, act: Callable[[], object], what: str) -> None:
    before = box.screens()
    act()
    time.sleep(2)
    expect(box.screens() == before, f"The box took {what} for a press.")


def _bounce(down: bool) -> None:
    for level in (down, not down) * 12 + (down,):
        button(level)
        time.sleep(0.0002)


def _spike() -> None:
    time.sleep(0.5)
    button(True)
    # Not asleep, because the guest's idle time is the host's, which may be late.
    end = time.monotonic() + 0.001
    while time.monotonic() < end:
        pass
    button(False)


def _presses(box: Daemon) -> Iterator[str]:
    for _ in range(2):
        _shows(box, "Summon", lambda: press(button, TAP), "a tap")
    _shows(box, "Start timer", lambda: press(button, HOLD), "a hold")
    _shows(box, "Summon", lambda: press(undo, TAP), "Undo")
    expect(is_high(LAMP), "The lamp is dark.")
    button(True)
    wait_for("the lamp to go out under the hand", lambda: not is_high(LAMP), 10)
    time.sleep(LONG)
    _shows(box, "Back to the game", lambda: button(False), "a long hold")
    expect(is_high(LAMP), "The lamp stayed dark.")
    _shows(box, "Summon", lambda: press(back, TAP), "Back")
    yield "Tap, hold, long hold, Back and Undo each act once, and the lamp is dark under the hand."
    _shows(box, "Summon", lambda: press(_bounce, TAP), "a bouncy tap")
    for _ in range(3):
        _changes_nothing(box, _spike, "a spike")
    yield "A tap with 50 edges is one press, and a 1 ms spike is none."


def _stalls(box: Daemon, library: str) -> Iterator[str]:
    def unseen(act: Callable[[], None]) -> Callable[[], None]:
        def run() -> None:
            with box.stopped():
                act()

        return run

    def let_go_unseen() -> None:
        time.sleep(0.5)
        button(True)
        time.sleep(TAP)
        # For longer than times.stuck.
        with box.stopped(then_seconds=16):
            button(False)

    _changes_nothing(box, unseen(_spike), "a spike in a stall")
    if library == "rpigpio":
        _changes_nothing(box, unseen(lambda: press(button, TAP)), "edges with no time")
        _shows(box, "Summon", lambda: press(button, TAP), "the next tap")
        yield "As documented, a tap made while the process is stopped is lost. The next one plays."
        return
    # lgpio lets the kernel keep only 16 edges, which a bouncy tap overflows.
    finger, kind = (_bounce, "bouncy") if library == "gpiod" else (button, "clean")
    _shows(box, "Summon", unseen(lambda: press(finger, TAP)), "a tap in a stall")
    _shows(box, "Back to the game", unseen(lambda: press(button, LONG)), "a long hold in a stall")
    _shows(box, "Summon", lambda: press(back, TAP), "Back")
    yield f"While the process is stopped, a {kind} tap, a long hold and a spike are judged rightly."
    if library == "gpiod":
        _shows(box, "Summon", let_go_unseen, "a tap that ends in a stall")
        yield "A tap that is let go in a 16 s stall is a tap, and no stuck button."


def _brightness() -> list[float]:
    samples = []
    for _ in range(40):
        samples.append([is_high(pin) for pin in LEDS])
        time.sleep(0.0007)
    return [sum(levels) / len(samples) for levels in zip(*samples, strict=True)]


def _timer(box: Daemon) -> Iterator[str]:
    expect(not any(_brightness()), "An LED is lit with no timer.")
    _shows(box, "Start timer", lambda: press(button, HOLD), "a hold")
    press(button, TAP)
    wait_for("the LEDs to fill", lambda: is_high(LEDS[-2]))
    seen: list[list[float]] = []

    def two_gone() -> bool:
        time.sleep(0.6)
        seen.append(_brightness())
        return not any(seen[-1][4:])

    wait_for("the LEDs to drain", two_gone)
    dimmed = [sum(0.1 < level < 0.9 for level in levels) for levels in seen]
    expect(any(dimmed), "No LED was dimmed.")
    # One reading may span the moment at which the next LED takes over.
    expect(sum(count > 1 for count in dimmed) <= 2, f"Several LEDs were dimmed: {seen}")
    expect(seen[-1][:3] == [1, 1, 1], f"The wrong LEDs are left: {seen[-1]}")
    press(button, LONG)
    wait_for("the menu", lambda: "Back to the game" in box.screens()[-1])
    time.sleep(0.5)
    paused = _brightness()
    expect(paused[0] == 1 and set(paused) == {0, 1}, f"With the timer paused, LEDs are {paused}.")
    yield "The LEDs drain with one dimmed at a time, and none once the timer is paused."


def _exit(box: Daemon) -> Iterator[str]:
    box.process.terminate()
    expect(box.process.wait(60) == 0, "SIGTERM did not exit 0.")
    expect("Traceback" not in box.log(), "The log has a traceback.")
    with gpiod.Chip(CHIP) as chip:
        for pin in (BUTTON, LAMP, BACK, UNDO, BATTERY, *LEDS):
            line = chip.get_line_info(pin)
            expect(not line.used and line.direction == Direction.INPUT, f"GPIO {pin} is {line}.")
    yield "On exit every pin is released, as an input."


def as_an_appliance(library: str) -> Iterator[str]:
    """With a screen that passes for an fbtft panel, keys, touch and the battery pin."""
    Path("/run/panel-name").write_text("fb_ili9486")
    subprocess.run(
        ["mount", "--bind", "/run/panel-name", "/sys/class/graphics/fb0/name"], check=True
    )
    keys, touch = InputDevice(_SPACE_KEY), InputDevice(evdev.BTN_TOUCH, (50, 40))
    with _start(library, "auto") as box:
        wait_for("the box", box.status, _STARTING_SECONDS)
        wait_for("all but the speaker to work", lambda: box.status() == "Not working: sound")
        pictures = Path("/dev/fb0").read_bytes
        before = pictures()
        press(button, TAP)
        wait_for("a card", lambda: "meeseeks" in box.last_events() and pictures() != before)
        expect("/dev/fb0" in box.about("maps"), "The panel is not mapped.")
        yield "A tap draws its card in a mapped framebuffer."
        yield from _at_rest(box, library)
        if library == "gpiod":
            yield from _keys_and_touch(box, keys, touch)
        yield from _battery(box)
        yield from _exit(box)


def _at_rest(box: Daemon, library: str) -> Iterator[str]:
    time.sleep(3)
    before, began = box.wake_ups(), time.monotonic()
    time.sleep(_IDLE_SECONDS)
    rate = (box.wake_ups() - before) / (time.monotonic() - began)
    if library == "gpiod":
        expect(rate <= MOST_WAKE_UPS, f"The idle box wakes {rate:.1f} times a second.")
    has_fifo = ".lgd-nfy" in box.open_files()
    expect(has_fifo == (library != "gpiod"), "Only lgpio should have a FIFO.")
    yield f"Idle wake-ups a second: {rate:.1f}"


def _keys_and_touch(box: Daemon, *devices: InputDevice) -> Iterator[str]:
    for device in devices:
        with box.stopped():
            press(device.move, HOLD)
        wait_for("a hold in a stall to deal a Dare", lambda: "dare" in box.last_events())
        time.sleep(2)
        press(undo, TAP)
        wait_for("Undo", lambda: "meeseeks" in box.last_events())
        time.sleep(2)
    yield "A key and a finger that are held while the process is stopped each make a hold."


def _battery(box: Daemon) -> Iterator[str]:
    press(partial(ground, BATTERY), 1)
    time.sleep(5)
    ground(BATTERY, True)
    began = time.monotonic()
    wait_for(
        "the request to shut down", lambda: box.status() and box.power_off_request.exists(), 120
    )
    took = time.monotonic() - began
    expect(took > 62, f"The box shut down after {took:.0f} s.")
    yield f"A dip does nothing, and a low battery shuts the box down after {took:.0f} s."


if __name__ == "__main__":
    sys.exit(main())
