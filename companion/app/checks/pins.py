"""The GPIO library, and pins that the kernel or config.txt has given to something else."""

import re
import tempfile
from collections.abc import Iterator
from pathlib import Path

from companion.app.checks.finding import CheckedBox, Finding, Findings
from companion.devices.board import board_model, read_attribute
from companion.devices.pin_factory import (
    CONSUMER,
    LGPIO_CONSUMER,
    header_chip,
    held_pins,
    real_pin_factory,
)
from companion.settings.checks import FIRST_PIN, LAST_PIN
from companion.settings.schema import ALL

_SPI0, _I2S = range(7, 12), range(18, 22)
# What a line of config.txt takes, besides the pins that its own parameters name.
_TAKEN_BY_LINE = {
    r"dtparam=(.*,)?i2c(_arm)?(=on|,|$)": (2, 3),
    r"dtparam=(.*,)?spi(=on|,|$)": _SPI0,
    r"dtparam=(.*,)?i2s(=on|,|$)": _I2S,
    r"enable_uart=1": (14, 15),
    r"dtparam=(.*,)?uart0(=on|,|$)": (14, 15),
    r"dtoverlay=uart[01](-pi5)?(?<!1-pi5)(?!.*xd._pin)([,:]|$)": (14, 15),
    r"dtoverlay=(uart3|uart2-pi5)([,:]|$)": (4, 5),
    r"dtoverlay=(uart4|uart3-pi5)([,:]|$)": (8, 9),
    r"dtoverlay=(uart5|uart4-pi5)([,:]|$)": (12, 13),
    r"dtoverlay=(uart2|uart1-pi5)[,:].*ctsrts": (2, 3),
    r"dtoverlay=(uart3|uart2-pi5)[,:].*ctsrts": (6, 7),
    r"dtoverlay=(uart4|uart3-pi5)[,:].*ctsrts": (10, 11),
    r"dtoverlay=(uart5|uart4-pi5)[,:].*ctsrts": (14, 15),
    r"dtoverlay=uart0-pi5[,:].*ctsrts": (16, 17),
    r"dtoverlay=(hifiberry|googlevoicehat|i2s-|iqaudio|max98357a)": _I2S,
    r"dtoverlay=rpi-(dac|digiamp|codeczero)": _I2S,
    r"dtoverlay=rpi-(dacp|digiamp|codeczero)": (2, 3),
    r"dtoverlay=rpi-digiamp": (22,),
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
    r"dtoverlay=(piscreen|waveshare35|tft35a|mhs35)": (*_SPI0, 17, 22, 24, 25),
    r"dtoverlay=(vc4-kms-dpi|hyperpixel|dpi(18|24))": range(28),
    r"dtoverlay=gpio-(shutdown|key)(?!.*[,:]gpio(_?pin)?=)": (3,),
    r"dtoverlay=gpio-poweroff(?!.*gpiopin=)": (26,),
    r"dtoverlay=gpio-fan(?!.*gpiopin=)": (12,),
    r"dtoverlay=w1-gpio(?!.*gpiopin=)": (4,),
}
_NAMED_PIN = re.compile(r"[,:=](?:[\w-]*(?:gpio|pin)|pin2|penirq)=(\d{1,2})\b")
# Such as gpio=16=op or gpio=4,20-21=a3,pu, which set pins up before the kernel starts.
_PRESET = re.compile(r"gpio=([\d,-]+)=(.*)")
_OUTPUTS = ("pins.lamp", "pins.leds")
# The filters of config.txt that apply to a model.
_FILTERS = {
    "Zero 2": ("pi0", "pi0w", "pi02"),
    "Pi 3": ("pi3", "pi3+"),
    "Pi 4": ("pi4",),
    "Pi 5": ("pi5",),
}


def library(box: CheckedBox) -> Findings:
    if not box.has_real_pins:
        yield Finding("skip", "The pins are simulated.")
        return
    # A folder of its own, or lgpio would share a pipe with the running box and steal its presses.
    with tempfile.TemporaryDirectory() as folder:
        factory = real_pin_factory(box.settings.text("pins.factory"), Path(folder), box.root)
        factory.close()
    name = type(factory).__name__.removesuffix("Factory")
    yield Finding("ok", f"{name} opens gpiochip{header_chip(box.root)[0]}.")


def clashes(box: CheckedBox) -> Findings:
    if not box.has_real_pins:
        yield Finding("skip", "The pins are simulated.")
        return
    ours = dict(_pins_in_use(box))
    outputs = {pin for pin, key in ours.items() if key in _OUTPUTS}
    lines = {pin: line for line in _config_lines(box) for pin in _pins_of(line, outputs)}
    holders = _other_holders(box)
    taken = lines.keys() | holders.keys()
    free = set(range(FIRST_PIN, LAST_PIN + 1)) - set(ours) - taken
    for pin in sorted(ours.keys() & taken):
        if pin in lines:
            cause, other_fix = f'which "{lines[pin]}" takes', "remove that line"
        else:
            cause, other_fix = f'which "{holders[pin]}" holds', "stop that program or driver"
        if free:
            spare = min(free, key=lambda other: abs(other - pin))
            free.remove(spare)
            fix = f"Move it to a free pin, such as {spare}, or {other_fix}."
        else:
            fix = "No pin is free: set it to false, and use a Pico or a USB button."
        yield Finding("fail", f"{ours[pin]} is GPIO {pin}, {cause}. {fix}")
    if not ours.keys() & taken:
        yield Finding("ok", "Nothing else is known to take the box's pins.")


def _other_holders(box: CheckedBox) -> dict[int, str]:
    own = {CONSUMER}
    # lgpio gives every program the same name, so there the running box cannot be told apart.
    if box.settings.text("pins.factory") in ("lgpio", "rpigpio"):
        own.add(LGPIO_CONSUMER)
    return {pin: holder for pin, holder in held_pins(box.root).items() if holder not in own}


def _pins_in_use(box: CheckedBox) -> Iterator[tuple[int, str]]:
    for setting in ALL:
        if setting.kind == "pins":
            yield from ((pin, setting.key) for pin in box.settings.integers(setting.key))
        elif setting.kind == "pin" and (pin := box.settings.pin(setting.key)) is not None:
            yield pin, setting.key


def _config_lines(box: CheckedBox) -> Iterator[str]:
    model = board_model(box.root)
    ours = {name for part, names in _FILTERS.items() if part in model for name in names}
    applies = True
    for written in read_attribute(box.root / "boot/firmware/config.txt").splitlines():
        line = written.split("#")[0].strip()
        if section := re.fullmatch(r"\[(all|none|(?:pi|cm)\d.*)\]", line):
            applies = section[1] == "all" or section[1] in ours
        elif applies:
            yield line


def _pins_of(line: str, outputs: set[int]) -> Iterator[int]:
    for pattern, pins in _TAKEN_BY_LINE.items():
        if re.match(pattern, line):
            yield from pins
    if line.startswith(("dtoverlay=", "dtparam=")):
        yield from map(int, _NAMED_PIN.findall(line))
    elif preset := _PRESET.match(line):
        modes = set(preset[2].split(","))
        for first, last in re.findall(r"(\d{1,2})(?:-(\d{1,2}))?", preset[1]):
            for pin in range(int(first), int(last or first) + 1):
                # Lighting the lamp from the moment of power-on does no harm.
                driven = "op" in modes and pin not in outputs
                if driven or any(re.fullmatch(r"a\d", mode) for mode in modes):
                    yield pin
