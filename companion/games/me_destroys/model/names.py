"""What figures and chambers are called, and the marks on standees.

A default name is a message. One that was typed, or that an older release saved, is a plain string.
"""

from functools import lru_cache

from companion.games.me_destroys.model.scenario import CHARACTERS, Character, chamber_name
from companion.games.me_destroys.model.state import MOST_STANDEES, Unit
from companion.text.messages import Message, msg, msg_in

NUMBERED = "m"  # with its number, the id of a Meeseeks


def number_of(unit: Unit) -> int | None:
    """The one on a Meeseeks' standee."""
    numbered = unit["id"].startswith(NUMBERED)
    return unit.get("number") or (int(unit["id"].removeprefix(NUMBERED)) if numbered else None)


@lru_cache(maxsize=MOST_STANDEES)
def number_tag(number: int) -> str:
    # Translators: a Meeseeks, by the number on its standee. It must fit a badge of 3 characters.
    return msg("#{number}", number=number)


@lru_cache(maxsize=MOST_STANDEES)
def _ordinary_name(number: int) -> str:
    return msg("Meeseeks #{number}", number=number)


def spawn_name(kind: str, number: int) -> str:
    if kind == CHARACTERS["meeseeks"]["name"]:  # Half the size in a save, where there are crowds.
        return _ordinary_name(number)
    # Translators: a scenario's own kind of Meeseeks, such as "Foreman #4".
    return msg("{name} #{number}", name=kind, number=number)


def numbered_name(kind: str, number: int) -> str:
    # Translators: such as "Rick 2".
    return msg_in("numbered name", "{name} {number}", name=kind, number=number)


def short_name(unit: Unit) -> str:
    """An ordinary Meeseeks goes by its number, unless it was renamed."""
    number = number_of(unit)
    if number and unit["name"] == _ordinary_name(number):
        return number_tag(number)
    return unit["name"]


def short_chamber_name(name: str) -> str:
    """Only its number, if it has no name of its own."""
    number = number_in(name)
    return str(number) if name == chamber_name(number) else name


def number_in(name: str) -> int:
    """The one that it was made with, or that somebody wrote at its end. Otherwise 0."""
    if isinstance(name, Message) and "number" in name.values:
        return int(name.values["number"])
    last = name.rpartition(" ")[2]
    return int(last) if last.isascii() and last.isdigit() and len(last) <= 2 else 0


def initial_of(character: Character) -> str:
    """The letter on its standee. A translated name gives none, as a table has one standee."""
    name = character["name"]
    if isinstance(name, Message):
        return character["id"][:1].upper()
    words = [word for word in name.split() if word.casefold() != "the"]
    return (words or [name])[0][:1].upper()
