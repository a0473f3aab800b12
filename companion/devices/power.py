"""Switching the Pi off without being root.

The service makes a file, and meeseeks-poweroff.path, which runs as root, answers by shutting down.
That grants this one power and no other, and a box started by hand cannot stop its computer.
"""

import os
from pathlib import Path

from companion.engine.prompts import Refusal

REQUEST_VARIABLE = "MEESEEKS_POWEROFF_FILE"


def power_off() -> None:
    """Ask for a clean shutdown, which arrives as SIGTERM, or raise a Refusal."""
    request = os.environ.get(REQUEST_VARIABLE)
    if not request:
        raise Refusal("Only the installed service can shut down. Run: sudo poweroff")
    try:
        Path(request).touch()
    except OSError as error:
        raise Refusal(f"Cannot shut down ({error.strerror}). Run the installer again.") from None
