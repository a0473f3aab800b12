"""The GPIO library, and pins that config.txt has given to something else."""

import re
import tempfile
from collections.abc import Iterator
from pathlib import Path

from companion.app.checks.finding import Box, Finding, Findings
from companion.devices.board import board_model, read_attribute
from companion.devices.pin_factory import header_chip, real_pin_factory
from companion.settings.checks import FIRST_PIN, LAST_PIN
from companion.settings.schema import ALL

_SPI0, _I2S = range(7, 12), range(18, 22)
# What a line of config.txt takes, besides the pins that its own parameters name.
_TAKEN_BY_LINE = {
    r"dtparam=(.*,)?i2c(_arm)?(=on|,|$)": (2, 3),
    r"dtparam=(.*,)?spi(=on|,|$)": _SPI0,
    r"dtparam=(.*,)?i2s(=on|,|$)": _I2S,
    r"enable_uart=1": (14, 15),
    r"dtoverlay=(hifiberry|googlevoicehat|i2s-|iqaudio|max98357a)": _I2S,
    r"dtoverlay=max98357a(?!.*sdmode)": (4,),
    r"dtoverlay=googlevoicehat": (16,),
    r"dtoverlay=audremap(?!.*pins_(18|40))": (12, 13),
    r"dtoverlay=audremap.*pins_18_19": (18, 19),
    r"dtoverlay=pwm(-2chan)?(?!.*[,:]pin=)([,:]|$)": (18,),
    r"dtoverlay=pwm-2chan(?!.*pin2=)": (19,),
    r"dtoverlay=spi1-": range(18, 22),
    r"dtoverlay=spi1-[23]cs": (17,),
    r"dtoverlay=spi1-3cs": (16,),
    r"dtoverlay=(mipi-dbi-spi|fbtft|ads7846)": _SPI0,
    r"dtoverlay=pitft": (*_SPI0, 18, 24, 25),
    r"dtoverlay=(piscreen|waveshare35|tft35a)": (*_SPI0, 17, 22, 24, 25),
    r"dtoverlay=(vc4-kms-dpi|hyperpixel|dpi(18|24))": range(28),
    r"dtoverlay=gpio-(shutdown|key)(?!.*[,:]gpio(_?pin)?=)": (3,),
    r"dtoverlay=gpio-poweroff(?!.*gpiopin=)": (26,),
    r"dtoverlay=gpio-fan(?!.*gpiopin=)": (12,),
    r"dtoverlay=w1-gpio(?!.*gpiopin=)": (4,),
}
_NAMED_PIN = re.compile(r"[,:=](?:[\w-]*(?:gpio|pin)|pin2|penirq)=(\d{1,2})\b")
# The filters of config.txt that apply to a model.
_FILTERS = {
    "Zero 2": ("pi0", "pi0w", "pi02"),
    "Pi 3": ("pi3", "pi3+"),
    "Pi 4": ("pi4",),
    "Pi 5": ("pi5",),
}


def library(box: Box) -> Findings:
    if not box.has_real_pins:
        yield Finding("skip", "The pins are simulated.")
        return
    # A folder of its own, or lgpio would share a pipe with the running box and steal its presses.
    with tempfile.TemporaryDirectory() as folder:
        factory = real_pin_factory(box.settings.text("pins.factory"), Path(folder), box.root)
        factory.close()
    name = type(factory).__name__.removesuffix("Factory")
    yield Finding("ok", f"{name} opens gpiochip{header_chip(box.root)[0]}.")


def clashes(box: Box) -> Findings:
    if not box.has_real_pins:
        yield Finding("skip", "The pins are simulated.")
        return
    ours = dict(_pins_in_use(box))
    taken = {pin: line for line in _config_lines(box) for pin in _pins_of(line)}
    free = set(range(FIRST_PIN, LAST_PIN + 1)) - set(ours) - set(taken)
    for pin in sorted(ours.keys() & taken.keys()):
        if free:
            spare = min(free, key=lambda other: abs(other - pin))
            free.remove(spare)
            fix = f"Move it to a free pin, such as {spare}, or remove that line."
        else:
            fix = "No pin is free: set it to false, and use a Pico or a USB button."
        yield Finding("fail", f'{ours[pin]} is GPIO {pin}, which "{taken[pin]}" takes. {fix}')
    if not ours.keys() & taken.keys():
        yield Finding("ok", "No line of config.txt is known to take the box's pins.")


def _pins_in_use(box: Box) -> Iterator[tuple[int, str]]:
    for setting in ALL:
        if setting.kind == "pins":
            yield from ((pin, setting.key) for pin in box.settings.integers(setting.key))
        elif setting.kind == "pin" and (pin := box.settings.pin(setting.key)) is not None:
            yield pin, setting.key


def _config_lines(box: Box) -> Iterator[str]:
    model = board_model(box.root)
    ours = {name for part, names in _FILTERS.items() if part in model for name in names}
    applies = True
    for written in read_attribute(box.root / "boot/firmware/config.txt").splitlines():
        line = written.split("#")[0].strip()
        if section := re.fullmatch(r"\[(all|none|(?:pi|cm)\d.*)\]", line):
            applies = section[1] == "all" or section[1] in ours
        elif applies:
            yield line


def _pins_of(line: str) -> Iterator[int]:
    for pattern, pins in _TAKEN_BY_LINE.items():
        if re.match(pattern, line):
            yield from pins
    if line.startswith(("dtoverlay=", "dtparam=")):
        yield from map(int, _NAMED_PIN.findall(line))
