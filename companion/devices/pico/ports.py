"""Finding and opening a Pico's serial port. pyserial is loaded only when there may be one."""

import errno
import os
import sys
from contextlib import suppress
from typing import TYPE_CHECKING

from companion.engine.settings import Values

if TYPE_CHECKING:
    from serial import Serial

USB_IDENTITY = (0x2E8A, 0x0005)  # any Pico with MicroPython, whatever program it runs
DEVICES = "/dev"

if sys.platform == "win32":
    PORT_ERRORS: tuple[type[Exception], ...] = (OSError,)
else:
    import termios

    # pyserial lets termios.error, which is no OSError, escape when a device vanishes.
    PORT_ERRORS = (OSError, termios.error)

# What the name of a USB modem-class port begins with, where that is known.
_NAMED = {"linux": "ttyACM", "darwin": "cu.usbmodem"}.get(sys.platform)


def find_ports(settings: Values) -> list[str]:
    """The configured port if it is there, or with none configured every MicroPython Pico."""
    configured = settings.text("pico.port")
    if not configured:
        return usb_picos()
    return [configured] if is_present(configured) else []


def usb_picos() -> list[str]:
    if _NAMED and not any(name.startswith(_NAMED) for name in os.listdir(DEVICES)):
        return []
    return sorted(device for device, identity in _listed().items() if identity == USB_IDENTITY)


def is_present(device: str) -> bool:
    return device.upper() in _listed() if sys.platform == "win32" else os.path.exists(device)


def open_port(device: str) -> "Serial":
    """Open it for reads that never wait. Raises one of PORT_ERRORS."""
    from serial import Serial

    # With a write timeout of 0, pyserial spins for as long as the line is full.
    return Serial(device, 115200, timeout=0, write_timeout=0.02, exclusive=True)


def close_port(port: "Serial") -> None:
    # Linux would otherwise wait up to 30 s for a board that is not reading.
    with suppress(*PORT_ERRORS):
        port.reset_output_buffer()
    with suppress(*PORT_ERRORS):
        port.close()


def is_busy(error: Exception) -> bool:
    if sys.platform == "win32":
        return "PermissionError" in str(error)
    return getattr(error, "errno", None) in (errno.EAGAIN, errno.EBUSY)


def why_not_open(device: str, error: Exception) -> str:
    if is_busy(error):
        return f"Another program is using {device}. Close that program."
    number = getattr(error, "errno", None)
    if number == errno.EACCES:
        return (
            f"No permission to use {device}. Add this user to the dialout group and log in again."
        )
    if number == errno.ENOENT or not is_present(device):
        return f"No Pico at {device}. Plug it in, or correct pico.port."
    return f"{device} does not work as a serial port. Replug the Pico, or correct pico.port."


def _listed() -> dict[str, tuple[int | None, int | None]]:
    from serial.tools import list_ports

    try:
        return {port.device: (port.vid, port.pid) for port in list_ports.comports()}
    except (OSError, TypeError, ValueError):
        # pyserial trips over a device that is unplugged while it reads its description.
        return {}
