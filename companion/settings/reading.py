"""Reading the settings file, and naming everything that is wrong with it."""

import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from companion.engine.settings import Values
from companion.files.reader import read_text
from companion.files.reading import (
    BadFile,
    Problem,
    nearest,
    parse_toml,
)
from companion.settings.checks import FIRST_PIN, LAST_PIN, BadValue, as_toml, checked_value
from companion.settings.pico import PINS as PICO_PINS
from companion.settings.schema import ALL, BY_KEY

SIZE_LIMIT = 64 * 1024
_MOST_PROBLEMS = 20


def read_settings(path: Path | None) -> Values:
    values, problems = salvage_settings(path)
    if problems:
        raise BadFile(*problems)
    return values


def salvage_settings(
    path: Path | None, beneath: Path | None = None, notes: Path | None = None
) -> tuple[Values, list[Problem]]:
    """Keep what is right and default the rest, so that a box can still show what is wrong.

    `beneath` is another file, for whatever `path` does not set. `notes` is for `read_text`.
    """
    defaults, earlier_problems = _salvage(beneath, {}, notes)
    given, problems = _salvage(path, defaults, notes)
    return Values(ALL, given), earlier_problems + problems


def _salvage(
    path: Path | None, defaults: dict[str, Any], notes: Path | None
) -> tuple[dict[str, Any], list[Problem]]:
    if path is None:
        return defaults, []
    try:
        text = read_text(path, SIZE_LIMIT, notes)
    except BadFile as bad:
        return defaults, list(bad.problems)
    text, document, slips = _parse_around_slips(text, str(path))
    given: dict[str, Any] = {}
    mistakes = _take_values(document, given)
    written = set(given)
    given = defaults | given
    mistakes += _drop_shared_pins(given, written)
    for check in (_drop_shared_pico_pins, _drop_disordered_times, _sort_rising):
        mistakes += check(given)
    return given, slips + (_placed(mistakes, document, text, path) if mistakes else [])


def _parse_around_slips(text: str, name: str) -> tuple[str, dict[str, Any], list[Problem]]:
    """Leave out each line that is not TOML, so that one slip does not cost the button its pin."""
    slips: list[Problem] = []
    while len(slips) < _MOST_PROBLEMS:
        try:
            return text, parse_toml(text, name), slips
        except BadFile as bad:
            slips += bad.problems
        lines, number = text.split("\n"), slips[-1].line
        if number is None or not lines[number - 1]:
            break
        lines[number - 1] = _mended_header(lines[number - 1], len(slips))
        text = "\n".join(lines)
    return "", {}, slips[:1]


def _mended_header(line: str, padding: int) -> str:
    """The keys below a broken or repeated [section] must not fall into the one above it.

    Spaces make the name new to TOML, and `_key_of` takes them off again.
    """
    header = re.match(r"\s*\[+\s*([A-Za-z][\w -]*)(?:\]|$)", line)
    return f'["{header[1].strip()}{" " * padding}"]' if header else ""


def _placed(
    mistakes: list[tuple[str, str]], document: dict[str, Any], text: str, path: Path
) -> list[Problem]:
    from companion.files.toml_lines import TomlLines  # which a start with no slip is spared

    lines = TomlLines(text)
    written = {_key_of(names): names for names, _ in _flattened(document)}
    return [
        Problem(str(path), lines.line_of(written.get(key, ())), message)
        for key, message in mistakes
    ]


def _key_of(names: tuple[str, ...]) -> str:
    return re.sub("[- ]", "_", ".".join(map(str.strip, names)).lower())


def _take_values(document: dict[str, Any], given: dict[str, Any]) -> list[tuple[str, str]]:
    mistakes: list[tuple[str, str]] = []
    for names, value in _flattened(document):
        key = _key_of(names)
        if key in given:
            mistakes.append((key, f"{key} is given twice. Remove one."))
        elif key in BY_KEY:
            try:
                given[key] = checked_value(BY_KEY[key], value)
            except BadValue as bad:
                mistakes.append((key, f"{key} is {as_toml(value)[:60]}, but {bad}"))
        elif len(mistakes) < _MOST_PROBLEMS:
            mistakes.append((key, _unknown(key)))
    return mistakes


def _flattened(document: dict[str, Any]) -> Iterator[tuple[tuple[str, ...], object]]:
    for section, table in document.items():
        if isinstance(table, dict):
            yield from (((section, name), value) for name, value in table.items())
        else:
            yield (section,), table


def _unknown(key: str) -> str:
    if any(known.startswith(f"{key}.") for known in BY_KEY):
        return f"{key} is a section. Write [{key}] on a line of its own, above its settings."
    misplaced = [known for known in BY_KEY if known.split(".")[1] == key.split(".")[-1]]
    section, name = nearest(key, misplaced or BY_KEY).split(".")
    return f"{as_toml(key[:60])} is not a setting. Did you mean {name} under [{section}]?"


def _drop_shared_pins(given: dict[str, Any], written: set[str]) -> list[tuple[str, str]]:
    values = Values(ALL, given)
    keys = [setting.key for setting in ALL if setting.kind in ("pin", "pins")]
    # The big button matters most, then what the file asks for, then the other defaults.
    keys.sort(key=lambda key: (key != "pins.button", key not in written))
    claims = [(key, pin) for key in keys for pin in _pins(values[key])]
    free = set(range(FIRST_PIN, LAST_PIN + 1)) - {pin for _, pin in claims}
    owners: dict[int, str] = {}
    mistakes = []
    for key, pin in claims:
        if pin not in owners:
            owners[pin] = key
            continue
        first, second = (
            name if name in written else f"{name} (by default)" for name in (owners[pin], key)
        )
        users = first if first == second else f"{first} and {second}"
        message = f"GPIO {pin} is used twice, by {users}."
        if free:
            message += f" The nearest free pin is {min(free, key=lambda other: abs(other - pin))}."
        if key not in written:
            message += f" If nothing is wired for {key}, set it to false."
        mistakes.append((key if key in written else owners[pin], message))
        given[key] = [] if BY_KEY[key].kind == "pins" else False
    return mistakes


def _drop_shared_pico_pins(given: dict[str, Any]) -> list[tuple[str, str]]:
    keys = ("pico.led_pin", "pico.button_pin", "pico.lamp_pin")
    pins = [Values(ALL, given)[key] for key in keys]
    for key, pin in zip(keys, pins, strict=True):
        if key in given and pins.count(pin) > 1:
            sharing = " and ".join(it for it, at in zip(keys, pins, strict=True) if at == pin)
            free = min(set(PICO_PINS) - set(pins), key=lambda other: abs(other - pin))
            for dropped in keys:
                given.pop(dropped, None)
            return [(key, f"GP{pin} is used twice, by {sharing}. The nearest free pin is {free}.")]
    return []


def _sort_rising(given: dict[str, Any]) -> list[tuple[str, str]]:
    keys = [key for key in given if BY_KEY[key].rising and given[key] != sorted(given[key])]
    for key in keys:
        given[key].sort()
    return [
        (key, f"{key} must rise from first to last. Did you mean {given[key]}?") for key in keys
    ]


def _pins(value: Any) -> list[int]:
    if isinstance(value, list):
        return value
    return [] if value is False else [value]


def _drop_disordered_times(given: dict[str, Any]) -> list[tuple[str, str]]:
    keys = ("times.hold", "times.long_hold", "times.stuck")
    values = Values(ALL, given)
    for shorter, longer in (keys[:2], keys[1:]):
        if values[longer] <= values[shorter]:
            blamed = longer if longer in given else shorter
            for key in keys:
                given.pop(key, None)
            message = (
                f"{longer} ({values[longer]:g}) must be longer than {shorter} "
                f"({values[shorter]:g}). Make it {values[shorter] + 1:g}, say."
            )
            return [(blamed, message)]
    return []
