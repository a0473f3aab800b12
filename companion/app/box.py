"""The daemon, put together: its table, pins, screen, sound and phones."""

import argparse
import atexit
import logging
import os
import shutil
import sys
import tempfile
import time
from collections.abc import Callable
from functools import cache
from pathlib import Path
from typing import Any

from companion.app import phones
from companion.app.arguments import (
    box_paths_from,
    setup_from,
    warn_of_idle_options,
)
from companion.app.wiring import MockPins, add_gpio, open_table, simulated
from companion.devices.board import is_raspberry_pi
from companion.files.reading import BadFile
from companion.settings.box_paths import BoxPaths
from companion.settings.reading import salvage_settings
from companion.storage.errors import TooNew
from companion.table.inputs import Edge
from companion.table.loop import Table
from companion.table.menu.reading import ProblemsDialog
from companion.table.part import Part, PartFault
from companion.text.messages import msg, msg_in

_log = logging.getLogger(__name__)


def assemble(args: argparse.Namespace) -> Table:
    """Open the table and add its parts, which are shown each frame in this order."""
    setup = setup_from(args)
    box_paths = box_paths_from(args)
    settings, problems = salvage_settings(box_paths.config, box_paths.build, box_paths.data)
    on_pi, supervised = is_raspberry_pi(), is_supervised()
    # With nobody at a terminal, exiting would only bring a restart loop and a dark screen.
    if problems and not (on_pi or supervised):
        raise BadFile(*problems)
    choice = settings.text("pins.factory")
    mock = choice == "mock" or (choice == "auto" and not on_pi)
    if mock:
        why = 'pins.factory is "mock"' if choice == "mock" else "This is not a Raspberry Pi"
        _log.info("%s, so the GPIO pins are simulated.", why)
        settings = simulated(settings, args.screen)
    notes = [str(problem._replace(file=Path(problem.file).name)) for problem in problems]
    page = (
        ProblemsDialog(msg("Fix the settings"), notes, msg("Play with defaults")) if notes else None
    )
    try:
        table = open_table(
            box_paths, settings, time.monotonic, setup, args.pack, args.seed, args.language
        )
    except TooNew as too_new:
        if not supervised:
            raise
        _log.warning("%s", too_new)
        page = ProblemsDialog(
            msg("Cannot open the saves"), [str(too_new)], msg("Play without saving")
        )
        box_paths = box_paths._replace(data=_scratch_folder() / "unsaved")
        table = open_table(
            box_paths, settings, time.monotonic, setup, args.pack, args.seed, args.language
        )
    warn_of_idle_options(args, resumed=table.session.play is not None)
    pins = MockPins(settings) if mock else None
    factory = (lambda: pins.factory) if pins else _real_pins(choice)

    _add_front(table, box_paths, factory, pins, unattended=on_pi or supervised)
    add_gpio(table, factory)
    table.add_part(msg_in("part of the box", "sound"), lambda: _speaker(table, box_paths))
    if settings.flag("pico.enabled"):
        table.add_part(msg_in("part of the box", "sand timer link"), lambda: _pico(table))
    # A setting that the menu remembered must not be able to stop every start.
    table.attempt(lambda: phones.attach(table, box_paths))
    if supervised:
        table.add_part(msg_in("part of the box", "watchdog"), lambda: _watchdog(table))
    for problem in problems:
        _log.warning("%s", problem)
    if page:
        table.open_dialog(page)
    # The loop gives way at each blit, and would then wait 5 ms for a thread that is sorting cards.
    sys.setswitchinterval(0.001)
    table.use_threads()
    return table


def is_supervised() -> bool:
    return "NOTIFY_SOCKET" in os.environ


@cache
def _scratch_folder() -> Path:
    """Somewhere that can be written to even when the card cannot."""
    if runtime := os.environ.get("RUNTIME_DIRECTORY"):
        return Path(runtime)
    folder = tempfile.mkdtemp(prefix="meeseeks-", dir=os.environ.get("XDG_RUNTIME_DIR"))
    atexit.register(shutil.rmtree, folder, ignore_errors=True)
    return Path(folder)


def _real_pins(choice: str) -> Callable[[], Any]:
    from companion.devices.pin_factory import real_pin_factory

    return cache(lambda: real_pin_factory(choice, _scratch_folder()))


def _add_front(
    table: Table,
    box_paths: BoxPaths,
    factory: Callable[[], Any],
    pins: MockPins | None,
    unattended: bool,
) -> None:
    """Add what people look at: the box's own panel, a window, or the console."""
    output = table.settings.text("screen.output")
    linux = sys.platform == "linux"
    if not linux and output in ("kms", "framebuffer"):
        output = "auto"  # as when a Pi's backup is restored on a laptop
    if not linux and output == "none":
        return
    desktop = not linux or {"DISPLAY", "WAYLAND_DISPLAY"} & os.environ.keys()
    # A desktop owns the panel, even on a Pi.
    if output in ("kms", "framebuffer", "none") or (
        output == "auto" and unattended and not desktop
    ):
        from companion.app import appliance

        appliance.attach(table, box_paths, factory)
        return
    if output == "window" or (output == "auto" and desktop):
        try:
            opened = [_window(table, pins)]
        except PartFault as fault:
            _log.warning("%s", fault)
        else:
            table.add_part(
                msg_in("part of the box", "window"),
                lambda: opened.pop() if opened else _window(table, pins),
            )
            return
    if output != "console":
        _log.info("There is no display, so this is the text console.")
    _add_console(table)


def _add_console(table: Table) -> None:
    from companion.ui.console import Console

    console = Console(table.post, table.answer, sys.stdout)
    table.add_part(msg_in("part of the box", "console"), lambda: console)
    console.listen(0)


def _window(table: Table, pins: MockPins | None) -> Part:
    from companion.devices.pico.preview import HourglassPreview
    from companion.ui.screen.simulator import Simulator

    def press(down: bool) -> None:
        table.post(Edge("the window", down, table.clock()))

    return Simulator(
        table.settings.size("screen.size"),
        table.post,
        pins.press if pins else press,
        pins.lamp if pins else lambda: 1.0,
        pins.leds if pins else list,
        HourglassPreview(table.settings),
    )


def _speaker(table: Table, box_paths: BoxPaths) -> Part:
    from companion.devices.sound.speaker import Speaker

    return Speaker(box_paths.clips, table.post, table.settings.text("sound.card"))


def _watchdog(table: Table) -> Part:
    from companion.devices.notify import Watchdog

    return Watchdog(table.clock)


def _pico(table: Table) -> Part:
    from companion.devices.pico.link import PicoLink

    return PicoLink(table.settings, table.post, table.clock)
