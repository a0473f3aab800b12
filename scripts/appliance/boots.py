"""The boots of one disk, in order. Each yields a line for every thing that it has shown."""

import json
import time
from collections.abc import Callable, Iterator
from typing import NamedTuple

from companion.devices.service_dialogs.calibration import TARGETS
from scripts.appliance.box import INSTALL, SETTINGS, Box, Notes, expect, same_picture
from scripts.appliance.console_checks import login_prompt
from scripts.appliance.machine import wait_for
from scripts.appliance.pin_boot import OWN_CONFIG, pins
from scripts.appliance.saves_checks import backup_and_restore, failed_upgrade
from scripts.appliance.wifi_checks import hotspot

_SCREEN = ("-device", "VGA,xres=800,yres=480")
_SPEAKER = ("-device", "intel-hda", "-device", "hda-output,audiodev=speaker")
_TABLET = ("-device", "usb-tablet")


class Boot(NamedTuple):
    settings: str
    hardware: tuple[str, ...]
    check: Callable[[Box, Notes], Iterator[str]]
    kernel_options: str = ""


def framebuffer(box: Box, notes: Notes) -> Iterator[str]:
    machine = box.machine
    box.wait_for_status("Ready")
    status = machine.run(f"cat /proc/{box.unit('MainPID')}/status")
    for hardening in ("NoNewPrivs:\t1", "Seccomp:\t2", "CapBnd:\t0000000000000000"):
        expect(hardening in status, f"The daemon lacks {hardening}.")
    expect("Uid:\t0" not in status, "The daemon is root.")
    mounts = machine.run(f"cat /proc/{box.unit('MainPID')}/mountinfo")
    expect(" /sys/devices rw," in mounts, "The daemon could not dim a backlight.")
    exposure = machine.run("systemd-analyze security --threshold=40 meeseeks | tail -n 1")
    expect(machine.run("ls /sys/class/net") == "lo", "The machine has a network.")
    yield f"The unit is ready with no network, non-root and hardened. {exposure}"

    box.expect_game_on_screen("home")
    _start_game(box)
    box.expect_game_on_screen("new-game")
    box.press_and_save("spc")
    box.expect_game_on_screen("first-turn")
    yield "The space bar plays a turn, and the screendump matches the simulator's picture."
    yield f"Resident memory: {_memory(box)}."

    daemon = box.unit("MainPID")
    for keys in ("ctrl+c", "ctrl+backslash", "ctrl+s"):
        machine.press(keys)
    box.press_and_save("ctrl+z")
    box.press_and_save("ctrl+y")
    expect(box.unit("MainPID") == daemon, "A key stopped the daemon.")
    yield "Ctrl+Z undoes, and Ctrl+C does not stop the box."

    machine.ask("device_add", driver="usb-kbd", id="clicker")
    wait_for("the clicker", lambda: "USB Keyboard" in machine.run("cat /proc/bus/input/devices"))
    machine.run("udevadm settle")
    box.press_and_save("pgdn")
    machine.ask("device_del", id="clicker")
    yield "A USB clicker that is plugged in late plays a turn."

    yield from _calibrated_touch(box)
    yield from _service_pages(box)
    yield from login_prompt(box, "framebuffer")

    report = json.loads(machine.run("meeseeks doctor --json"))
    passed = {found["check"] for found in report["findings"] if found["status"] == "ok"}
    expect(passed >= {"display", "touch", "audio", "permissions", "service"}, str(report))
    yield "meeseeks doctor passes beside the running box."

    hung = box.unit("MainPID")
    machine.run(f"kill -STOP {hung}")
    wait_for("a restart", lambda: box.unit("MainPID") not in (hung, "0"))
    box.wait_until_ready()
    expect("Watchdog timeout" in box.log(), "The restart was not the watchdog's.")
    box.expect_game_on_screen("after-hang")
    yield "A hung daemon is restarted by the watchdog, on the same prompt."

    machine.run("systemctl stop meeseeks")
    asked, gone = (box.unit(f"{at}ExitTimestampMonotonic") for at in ("Active", "ExecMain"))
    took = (int(gone) - int(asked)) / 1e6
    expect(box.unit("ExecMainCode") + box.unit("ExecMainStatus") == "10", "It did not exit 0.")
    expect(0 < took < 2, f"SIGTERM took {took:.1f} s.")
    yield f"SIGTERM exits 0, in {took:.1f} s."

    machine.run("systemctl start meeseeks")
    box.wait_for_status("Ready")
    box.press_and_save("spc")
    box.expect_game_on_screen("before-power-cut")
    notes["screen"] = box.saved()["screen"]


def kms(box: Box, notes: Notes) -> Iterator[str]:
    machine = box.machine
    expect(notes, "The kms boot carries on from the framebuffer one, so choose both.")
    box.wait_for_status("Ready")
    expect(box.saved()["screen"] == notes["screen"], "The game is not where it was.")
    box.expect_game_on_screen("after-power-cut")
    yield "After the VM was killed mid-game, the game is back on the same card."

    expect("/dev/dri/card" in machine.run(f"ls -l /proc/{box.unit('MainPID')}/fd"), "No DRM.")
    box.press_and_save("spc")
    box.expect_game_on_screen("kms")
    yield f"KMS output plays too. Resident memory: {_memory(box)}."

    yield from login_prompt(box, "kms")
    yield from hotspot(box)

    kit = box.as_gm('ask("kit.pdf?scenario=campaign:1")[:4].decode()')
    expect(kit == "%PDF", "The kit is no PDF.")
    yield "Inside its sandbox, the daemon makes a scenario's PDF for the GM's phone."

    box.choose_in_menu("Shut down")
    box.picture("shut-down")
    machine.press("spc", 1.2)
    wait_for("the machine to switch off", machine.has_stopped)
    yield "The menu shuts the machine down."


def late_panel(box: Box, notes: Notes) -> Iterator[str]:
    machine = box.machine
    expect("Not working: screen" in box.unit("StatusText"), "The missing screen is not reported.")
    expect("settings.toml, line 4" in box.log(), "The wrong setting is not reported.")
    machine.run("modprobe cirrus || modprobe cirrus-qemu")
    wait_for("the screen", lambda: "screen" not in box.unit("StatusText"), 60)
    time.sleep(3)
    error = box.picture("settings-error")
    expect(not box.shows_saved_game("settings-error", 90), "No error is on the screen.")
    expect(len({error.get_at((x, x))[:3] for x in range(400)}) > 2, "The screen is blank.")
    expect(box.unit("NRestarts") == "0", "The unit restarted.")
    yield "A broken settings file shows its error, with no restart."

    machine.press("esc")
    box.press_and_save("spc")
    box.expect_game_on_screen("late-panel", rotate=90)
    bits = machine.run("cat /sys/class/graphics/fb0/bits_per_pixel")
    yield f"A {bits}-bit panel that appears late is drawn on, turned by 90 degrees."

    yield from _clock_jumps(box)
    machine.press("spc")
    wait_for("the timer to stop", lambda: box.saved()["timer"] is None, 60)


def large_screen(box: Box, notes: Notes) -> Iterator[str]:
    box.wait_for_status("Ready")
    expect(box.picture("4k").get_size() == (3840, 2160), "The screen is not 4K.")
    box.expect_game_on_screen("4k", zoom=2)
    yield f"A 4K screen shows the 1080p picture, doubled. Resident memory: {_memory(box)}."

    box.machine.run(f"echo 'screen.output = \"kms\"' >> {SETTINGS}; systemctl restart meeseeks")
    wait_for("1080p", lambda: box.picture("4k-kms").get_size() == (1920, 1080))
    box.expect_game_on_screen("4k-kms")
    yield "With KMS, the screen itself is switched to 1080p."


def no_screen(box: Box, notes: Notes) -> Iterator[str]:
    machine = box.machine
    # With no game it starts one, in which a hold draws a Dare whatever the other boots left.
    machine.run(
        "systemctl stop meeseeks; rm -f /var/lib/meeseeks/games.*; systemctl start meeseeks"
    )
    box.wait_for_status("Ready")
    time.sleep(5)  # until the sound of starting is over
    heard_before = machine.sound_file.stat().st_size
    box.press_and_save("spc")
    wait_for("a sound", lambda: any(machine.sound_file.read_bytes()[heard_before:]), 30)
    _expect_speech(box)
    yield "With no screen a turn is played, heard and read aloud."

    yield from backup_and_restore(box)
    yield from failed_upgrade(box, INSTALL)
    yield from _uninstall(box, notes)


def _uninstall(box: Box, notes: Notes) -> Iterator[str]:
    """For a game with no timer running, whose screen stands still."""
    machine = box.machine
    screen = box.saved()["screen"]
    # Each boot has a new boot partition.
    if "cube" in notes:
        machine.run(f"cp -r {notes['cube']}/. /boot/firmware")
    machine.run(f"{INSTALL} --uninstall && test ! -e /opt/meeseeks && ! pgrep -u meeseeks")
    expect(box.saved()["screen"] == screen, "The game is gone.")
    yield "Uninstalling keeps the saves."

    if "cube" in notes:
        config = machine.run("cat /boot/firmware/config.txt")
        expect(config == OWN_CONFIG, f"config.txt: {config}")
        machine.run(f"test ! -e /boot/firmware/meeseeks/cube.toml && test -e {SETTINGS}")
        yield "It takes out the cube's lines and settings, and leaves the user's own."


BOOTS = (
    Boot("", (*_SCREEN, *_SPEAKER, *_TABLET), framebuffer),
    Boot('screen.output = "kms"\nphones.enabled = true\n', (*_SCREEN, *_SPEAKER), kms),
    Boot(
        "[screen]\nrotate = 90\n[sound]\nvolme = 5\n",
        ("-device", "cirrus-vga", *_SPEAKER),
        late_panel,
        "modprobe.blacklist=cirrus,cirrus_qemu video=640x480-16",
    ),
    Boot("", ("-device", "VGA,xres=3840,yres=2160,vgamem_mb=128", *_SPEAKER), large_screen),
    Boot('screen.output = "none"\n', (), pins),
    Boot(
        'screen.output = "none"\nsound.read_aloud = true\nphones.enabled = true\n',
        _SPEAKER,
        no_screen,
    ),
)


def _start_game(box: Box) -> None:
    """Take the first choice of each question."""

    def started() -> object:
        box.machine.press("ret")
        time.sleep(2)
        return box.saved()["game"]

    wait_for("a game to start", started, 90)


def _calibrated_touch(box: Box) -> Iterator[str]:
    def touch(x: float, y: float) -> None:
        """As a panel would read if it were swapped, mirrored and short of its range."""
        box.machine.touch(0.9 - 0.8 * y, 0.2 + 0.7 * x)

    box.choose_in_menu("Calibrate touch")
    box.picture("calibration")
    for target in TARGETS:
        touch(*target)
    for key in ("ret", "esc"):
        box.machine.press(key)
    box.expect_game_on_screen("calibrated")
    saved = box.saved()
    before, tap = saved["screen"], saved["prompts"][0]["text"]
    touch(0.1, 0.95)  # the hint for a tap
    wait_for("a touch to move the game on", lambda: box.saved()["screen"] != before, 60)
    expect(box.saved()["prompts"][0]["text"] == tap, "The touch landed on another hint.")
    yield "A swapped and mirrored touch screen is calibrated on screen, and then plays a turn."


def _service_pages(box: Box) -> Iterator[str]:
    box.choose_in_menu("Wiring test")
    pictures = []
    for name in ("buttons", "leds", "card", "tone"):
        box.machine.press("left" if name == "buttons" else "shift")
        time.sleep(1)
        pictures.append(box.picture(f"wiring-{name}"))
        box.machine.press("spc", 1.2)
    expect(not any(map(same_picture, pictures, pictures[1:])), "The wiring test stood still.")
    box.machine.press("esc")
    box.expect_game_on_screen("after-wiring-test")
    yield "The wiring test goes through its four pages."


def _clock_jumps(box: Box) -> Iterator[str]:
    box.machine.press("spc", 1.2)
    box.machine.press("spc")
    started = time.monotonic()
    total = wait_for("the timer", lambda: box.saved()["timer"], 60)["remaining"]
    for jump in ("+1 day", "-2 days"):
        box.machine.run(f"date --set '{jump}'; sleep 3")
    timer = box.saved()["timer"]
    least = 30 - (time.monotonic() - started) - 2
    expect(timer and least <= timer["remaining"] < total - 3, f"The timer is now {timer}.")
    yield "The Dare timer keeps its time while the wall clock jumps a day each way."


def _expect_speech(box: Box) -> None:
    """The daemon has other children too, so espeak-ng leaves a mark when it has succeeded."""
    machine = box.machine
    wrapper, mark = "/usr/local/bin/espeak-ng", "/run/meeseeks/spoke"
    script = f'#!/bin/sh\n/usr/bin/espeak-ng "$@" && touch {mark}'
    machine.run(f"echo '{script}' > {wrapper} && chmod 755 {wrapper}")
    machine.press("spc", 1.2)  # a Dare, which is read aloud
    wait_for("speech", lambda: machine.run(f"ls {mark}", check=False) == mark, 60)
    machine.run(f"rm {wrapper}")
    expect(box.unit("StatusText") == "Ready", "Reading aloud ended in a fault.")


def _memory(box: Box) -> str:
    kib = int(box.machine.run(f"ps -o rss= {box.unit('MainPID')}"))
    return f"{kib / 1024:.0f} MiB"
