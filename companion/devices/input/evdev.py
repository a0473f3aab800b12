"""The little of linux/input.h that the box needs. python-evdev has no wheels for a Pi."""

import fcntl
import struct
import time
from typing import NamedTuple

EVENT = struct.Struct("llHHi")  # seconds, microseconds, type, code, value
EV_SYN, EV_KEY, EV_ABS = 0, 1, 3
SYN_REPORT, SYN_DROPPED = 0, 3
ABS_X, ABS_Y = 0, 1
BTN_LEFT, BTN_TOUCH = 0x110, 0x14A
RELEASED, PRESSED, REPEATED = 0, 1, 2

_GET_NAME, _GET_PROPERTIES, _GET_BITS, _GET_AXIS = 0x06, 0x09, 0x20, 0x40
_SET_CLOCK = 0x400445A0  # EVIOCSCLOCKID
_INPUT_PROP_POINTER = 0


class Axis(NamedTuple):
    value: int
    least: int
    greatest: int


class Description(NamedTuple):
    name: str
    keys: frozenset[int]
    axes: tuple[Axis, Axis] | None = None  # x and y, for a touch screen only


def use_monotonic_clock(descriptor: int) -> None:
    """Have this reader's events stamped with the table's clock, and not the time of day."""
    fcntl.ioctl(descriptor, _SET_CLOCK, struct.pack("i", time.CLOCK_MONOTONIC))


def describe(descriptor: int) -> Description:
    name = _ask(descriptor, _GET_NAME, 128).split(b"\0")[0].decode(errors="replace")
    keys = _bits(_ask(descriptor, _GET_BITS + EV_KEY, 96))
    has_position = {ABS_X, ABS_Y} <= _bits(_ask(descriptor, _GET_BITS + EV_ABS, 8))
    is_touchpad = _INPUT_PROP_POINTER in _bits(_ask(descriptor, _GET_PROPERTIES, 4))
    if has_position and keys & {BTN_TOUCH, BTN_LEFT} and not is_touchpad:
        return Description(name, keys, (_axis(descriptor, ABS_X), _axis(descriptor, ABS_Y)))
    return Description(name, keys)


def _ask(descriptor: int, number: int, size: int) -> bytes:
    """The ioctl `_IOR('E', number, size)`."""
    return fcntl.ioctl(descriptor, 2 << 30 | size << 16 | ord("E") << 8 | number, bytes(size))


def _axis(descriptor: int, code: int) -> Axis:
    return Axis(*struct.unpack_from("3i", _ask(descriptor, _GET_AXIS + code, 24)))


def _bits(data: bytes) -> frozenset[int]:
    mask = int.from_bytes(data, "little")
    return frozenset(bit for bit in range(mask.bit_length()) if mask >> bit & 1)
