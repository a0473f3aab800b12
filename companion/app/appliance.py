"""Wires in what a real box has: its panel, keys, touch, battery and service pages.

Each is imported as it opens, so that the first frame waits only for the screen.
"""

import os
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING

from companion.devices import power
from companion.devices.console import AwayScreen, VirtualConsole
from companion.devices.display.panels import find_panel
from companion.devices.service_dialogs.login_prompt import LoginPromptDialog, WelcomeBackDialog
from companion.engine.settings import Values
from companion.engine.setup import Setup
from companion.engine.view import Pattern
from companion.games.registry import GAMES
from companion.settings.box_paths import BoxPaths
from companion.table.inputs import Call, Touched
from companion.table.loop import Table
from companion.table.menu.dialog import Dialog, MenuEntry
from companion.table.part import Part, PartFault
from companion.text.messages import msg, msg_in

if TYPE_CHECKING:
    from gpiozero import Factory

    from companion.devices.input.touch import Calibration, Contact
    from companion.devices.service_dialogs.calibration import CalibrationDialog
    from companion.ui.screen.screen import Display, Screen

# Everything is looked for under this, so that tests can lay out a box of their own.
ROOT = Path("/")
_SCREEN = msg_in("part of the box", "screen")


def attach(table: Table, box_paths: BoxPaths, pin_factory: Callable[[], "Factory"]) -> None:
    settings = table.settings
    panel = _Panel(table)
    table.add_menu_entry(MenuEntry("wiring_test", msg("Wiring test"), lambda: _wiring_test(table)))
    if settings.text("screen.output") != "none":
        panel.attach()
    elif table.session.play is None:
        # Nobody could read the home menu, so the box begins as the toy that it replaces.
        first = next(iter(GAMES.values()))
        table.attempt(lambda: table.start(Setup(first.id, next(iter(first.modes)))))
    table.add_part(
        msg_in("part of the box", "keyboard and touch"), lambda: _input_hub(table, panel)
    )
    if (pin := settings.pin("pins.low_battery")) is not None:
        table.add_part(
            msg_in("part of the box", "battery"), lambda: _low_battery(table, pin, pin_factory())
        )
    switching_on = power.how_to_switch_on(settings.pin("pins.button"), ROOT)
    if after := settings.number("times.power_off_after"):
        table.add_part(
            msg_in("part of the box", "idle shutdown"),
            lambda: _idle_shutdown(table, after, switching_on),
        )
    table.add_menu_entry(MenuEntry("shut_down", msg("Shut down"), lambda: _shut_down(switching_on)))


def _input_hub(table: Table, panel: "_Panel") -> Part:
    from companion.devices.input.hub import InputHub

    return InputHub(table.settings, table.post, panel.touch, ROOT)


def _backlight() -> Part:
    from companion.devices.display.backlight import Backlight

    return Backlight(ROOT)


def _idle_shutdown(table: Table, after: float, switching_on: str) -> Part:
    from companion.devices.idle_shutdown import IdleShutdown

    return IdleShutdown(table, after, power.power_off, switching_on)


def _shut_down(switching_on: str) -> Dialog:
    from companion.devices.service_dialogs.shut_down import ShutDownDialog

    return ShutDownDialog(power.power_off, switching_on)


def _low_battery(table: Table, pin: int, factory: "Factory") -> Part:
    from companion.devices.battery import LowBattery

    level = table.settings.text("pins.low_battery_level")
    return LowBattery(pin, level, factory, table.post, table.clock, power.power_off)


def _wiring_test(table: Table) -> Dialog:
    from companion.devices.service_dialogs.wiring_test import WiringTest

    return WiringTest(lambda: table.held, _led_count(table.settings), lambda: table.cue("tone"))


def _led_count(settings: Values) -> int:
    """That of the longer sand timer. The shorter one starts again from its first LED."""
    from companion.devices.pico import ports, wanted

    on_pins = len(settings.integers("pins.leds"))
    if settings.flag("pico.enabled") and ports.find_ports(settings):
        from sandtimer.layouts import layout_for

        with suppress(PartFault):  # which the link has reported
            return max(on_pins, len(layout_for(wanted.setup_from(settings)).places))
    return on_pins


class _Panel:
    """The screen, and the touches that belong to it."""

    def __init__(self, table: Table) -> None:
        self._table = table
        self._rotate = table.settings.integer("screen.rotate")
        self._console = VirtualConsole(ROOT)
        self._screen: Screen | None = None
        self._calibration: CalibrationDialog | None = None
        self._drawing_in: tuple[Path, int] | None = None

    def attach(self) -> None:
        table = self._table
        table.add_part(_SCREEN, self._open_screen)
        table.add_part(msg_in("part of the box", "backlight"), _backlight)
        if table.settings.text("screen.output") != "kms":
            table.add_part(msg_in("part of the box", "screen finder"), self._watch_for_panels)
        if table.settings.flag("touch.enabled"):
            table.add_menu_entry(
                MenuEntry("calibrate", msg("Calibrate touch"), self._open_calibration)
            )
        if number := self._console.number:
            page = LoginPromptDialog(number, lambda: table.post(Call(self._give_way_to_login)))
            table.add_menu_entry(MenuEntry("login", msg("Login prompt"), lambda: page))

    def touch(self, contact: "Contact") -> None:
        from companion.devices.input.touch import on_picture

        table = self._table
        panels = table.frame.view.panels
        aiming = any(isinstance(panel, Pattern) and panel.name == "target" for panel in panels)
        if aiming and self._calibration:
            if not table.frame.dimmed:
                self._calibration.touch(contact)
            table.post(Touched())
        elif self._screen and _SCREEN not in table.faults:
            self._screen.touch(*on_picture(contact, table.settings), contact.down, contact.at)

    def _open_screen(self) -> Part:
        from companion.ui.screen.screen import Screen

        self._screen = self._drawing_in = None
        # As when the box is restarted from the login prompt.
        if not self._console.is_in_front():
            return self._away_screen()
        display = self._open_display()
        try:
            self._screen = Screen(display, self._table.post)
        except BaseException:
            display.close()
            raise
        return self._screen

    def _reopen_screen(self) -> None:
        self._table.add_part(_SCREEN, self._open_screen)

    def _give_way_to_login(self) -> None:
        self._screen = self._drawing_in = None
        # This closes the screen, without which the kernel would refuse to switch.
        self._table.add_part(_SCREEN, self._away_screen)
        self._console.show_login()

    def _away_screen(self) -> Part:
        table = self._table
        table.post(Call(lambda: table.open_dialog(WelcomeBackDialog())))
        return AwayScreen(self._console, lambda: table.post(Call(self._reopen_screen)))

    def _open_display(self) -> "Display":
        if self._table.settings.text("screen.output") == "kms":
            from companion.devices.display.kms import KmsDisplay

            return KmsDisplay(self._rotate)
        from companion.devices.display.framebuffer import open_framebuffer

        panel = find_panel(self._table.settings.text("screen.framebuffer"), ROOT)
        display = open_framebuffer(panel, self._rotate)
        self._drawing_in = self._best_panel()
        return display

    def _watch_for_panels(self) -> Part:
        from companion.devices.node_watch import NodeWatch

        def on_change(name: str) -> None:
            if name.startswith("fb"):
                self._table.post(Call(self._move_to_best_panel))

        watch = NodeWatch(ROOT / "dev", on_change)
        watch.start()
        return watch

    def _move_to_best_panel(self) -> None:
        """An SPI panel can come long after HDMI, and a driver replaces the boot screen."""
        best = self._best_panel()
        if best and best != self._drawing_in and os.access(best[0], os.W_OK):
            self._reopen_screen()

    def _best_panel(self) -> tuple[Path, int] | None:
        """Its node and inode, which tells it from an earlier panel of the same number."""
        try:
            node = find_panel(self._table.settings.text("screen.framebuffer"), ROOT).node
            return node, node.stat().st_ino
        except (PartFault, OSError):
            return None

    def _open_calibration(self) -> Dialog:
        from companion.devices.service_dialogs.calibration import CalibrationDialog

        self._calibration = CalibrationDialog(self._rotate, self._keep_calibration)
        return self._calibration

    def _keep_calibration(self, calibration: "Calibration") -> None:
        for name, value in calibration._asdict().items():
            self._table.remember(f"touch.{name}", list(value) if name == "range" else value)
