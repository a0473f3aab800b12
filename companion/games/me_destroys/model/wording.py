"""Small pieces of English that the log and the screens share."""

from collections.abc import Iterable

from companion.games.me_destroys.model.scenario import Character
from companion.games.me_destroys.model.state import Unit

LONGEST_BADGE = 3


def listed(things: Iterable[object]) -> str:
    return ", ".join(map(str, things))


def in_brackets(things: list[str]) -> str:
    return f" ({listed(things)})" if things else ""


def conditions_in_brackets(unit: Unit) -> str:
    return in_brackets([held["name"].lower() for held in unit.get("conditions", ())])


def capital(text: str) -> str:
    return text[:1].upper() + text[1:]


def shortened(name: str) -> str:
    """A crowd goes by its numbers."""
    return name.removeprefix("Meeseeks ")


def short_name(unit: Unit) -> str:
    return shortened(unit["name"])


def dice_formula(die: int, bonus: int) -> str:
    if not die:
        return str(bonus)
    return f"D{die}{bonus:+}" if bonus else f"D{die}"


def amount_badge(sign: str, amount: int) -> str:
    return f"{sign}{amount}" if amount < 100 else sign


def stat_line(stats: Character, move: int) -> str:
    melee = f"melee D{stats['melee']}" if stats["melee"] else "no melee"
    hack = f"hack D{stats['hack']}" if stats["hack"] else "no hack"
    return f"MV {move}, ACT {stats['actions']}, {melee}, {hack}"


def joined(names: list[str]) -> str:
    return f"{listed(names[:-1])} and {names[-1]}" if len(names) > 1 else names[0]


def the(name: str) -> str:
    """A fixture's name within a sentence. A numbered one needs no article."""
    if name.lower().startswith("the "):
        return f"the {name[4:]}"
    return name if name[-1:].isdigit() else f"the {name}"
