"""A file's name from a phone or a backup, as this system can store it."""

import re
import sys

_FORBIDDEN_ON_WINDOWS = re.compile(r'[<>:"|?*\\\0-\x1f]|[. ]$')
_DEVICE_ON_WINDOWS = re.compile(r"(?i)(con|conin\$|conout\$|prn|aux|nul|(com|lpt)[1-9¹²³]) *(\.|$)")


def storable(name: str, system: str = sys.platform) -> str:
    """Windows would take C:a.csv for another drive's file, and con.csv for the console."""
    if system != "win32":
        return name.replace("\0", "_")
    name = _FORBIDDEN_ON_WINDOWS.sub("_", name)
    return f"_{name}" if _DEVICE_ON_WINDOWS.match(name) else name
