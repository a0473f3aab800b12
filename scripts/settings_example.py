"""Write settings.example.toml from the declarations, so that the two cannot disagree."""

import textwrap
from itertools import groupby
from pathlib import Path

from companion.engine.settings import Setting
from companion.settings.checks import as_toml
from companion.settings.schema import ALL

HEADING = """\
# Settings for Meeseeks Companion. Every one is optional, and is shown with its default.
# To change one, remove the # in front of it, then restart the box.
# Pins are BCM (GPIO) numbers, or false for none.
"""


def example() -> str:
    parts = [HEADING]
    for section, settings in groupby(ALL, lambda setting: setting.key.split(".")[0]):
        parts.append(f"\n[{section}]\n" + "\n".join(map(_entry, settings)))
    return "".join(parts)


def _entry(setting: Setting) -> str:
    notes = [setting.help]
    if setting.kind in ("integer", "number"):
        notes.append(f"From {setting.min:g} to {setting.max:g}.")
    elif 0 < len(setting.choices) < 10:
        notes.append(f"Choices: {', '.join(map(as_toml, setting.choices))}.")
    if setting.label:
        notes.append("Also in the menu.")
    comment = textwrap.fill(" ".join(notes), 90, initial_indent="# ", subsequent_indent="# ")
    return f"{comment}\n#{setting.key.split('.')[1]} = {as_toml(setting.default)}\n"


if __name__ == "__main__":
    (Path(__file__).parents[1] / "settings.example.toml").write_text(example())
