"""The GM's power to change any number."""

from collections.abc import Callable, Iterator
from functools import partial
from operator import setitem
from typing import Any, NamedTuple

from companion.engine.prompts import Option
from companion.games.me_destroys.actions.tools import Tool
from companion.games.me_destroys.model.state import Condition, FixtureState, Hack, Portal, Unit
from companion.games.me_destroys.rules import hacking, health, triggers
from companion.games.me_destroys.rules.context import BoardContext, unit_option
from companion.games.me_destroys.rules.spawning import ODDITIES, odd_spawn_percent


class EditableNumber(NamedTuple):
    id: str
    label: str
    value: int
    low: int
    high: int
    set: Callable[[int], object]


def _stored(
    key: str, label: str, value: int, low: int, high: int, holder: Any, field: str
) -> EditableNumber:
    """One that only writes a key of the state."""
    return EditableNumber(key, label, value, low, high, partial(setitem, holder, field))


def _board_numbers(play: BoardContext) -> Iterator[EditableNumber]:
    state = play.state
    for chamber in state["chambers"]:
        if chamber["open"]:
            key, label = f"chamber:{chamber['id']}", f"{chamber['name']} meter"
            yield _stored(key, label, chamber["meter"], 0, play.spawn_threshold, chamber, "meter")
    for terminal in play.fixtures("terminal"):
        key, name, level = terminal["id"], terminal["name"], terminal["level"]
        setter = partial(_set_hack, play, terminal)
        yield EditableNumber(
            f"hack:{key}", f"{name} meter", hacking.meter_of(terminal), 0, level, setter
        )
        yield _stored(f"level:{key}", f"{name} level", level, 1, 99, terminal, "level")
    for index, portal in enumerate(state["portals"]):
        label, setter = (
            f"Passages of {portal['caster']}'s portal",
            partial(_set_passages, play, portal),
        )
        yield EditableNumber(f"portal:{index}", label, portal["passages"], 0, 9, setter)
    for oddity in ODDITIES:
        percent = odd_spawn_percent(play, oddity)
        yield _stored(oddity, f"{oddity.capitalize()} %", percent, 0, 100, state["odds"], oddity)
    yield _stored("round", "Round", state["round"], 0, state["round"] + 99, state, "round")


def _set_hack(play: BoardContext, terminal: FixtureState, meter: int) -> None:
    hacker = terminal["hack"]["by"] if "hack" in terminal else ""
    terminal.pop("hack", None)
    if meter >= terminal["level"]:
        if not terminal["used"]:
            triggers.use(play, terminal)
        return
    terminal["used"] = False
    if meter:
        terminal["hack"] = Hack(by=hacker, meter=meter)


def _set_passages(play: BoardContext, portal: Portal, passages: int) -> None:
    portal["passages"] = passages
    if not passages:
        play.state["portals"].remove(portal)


def _unit_numbers(play: BoardContext, unit: Unit) -> Iterator[EditableNumber]:
    stats, now = play.stats(unit), play.state["round"]
    yield EditableNumber("hp", "HP", unit["hp"], 0, health.MOST_HP, partial(_set_hp, play, unit))
    for key, label, value, low, high in (
        ("hp", "Full HP", stats["hp"], 1, health.MOST_HP),
        ("move", "MV", stats["move"], 0, 30),
        ("actions", "ACT", stats["actions"], 0, 9),
        ("melee", "Melee die", stats["melee"], 0, 100),
        ("hack", "Hack die", stats["hack"], 0, 100),
        ("slots", "Item slots", stats["slots"], 0, 12),
    ):
        yield EditableNumber(
            f"stat:{key}", label, value, low, high, partial(_set_stat, play, unit, key)
        )
    yield _stored("moved", "cm moved", unit.get("moved", 0), 0, 99, unit, "moved")
    yield _stored("acted", "Actions used", unit.get("acted", 0), 0, 9, unit, "acted")
    for key, count in unit["items"].items():
        yield _stored(f"item:{key}", play.item(key)["name"], count, 1, 99, unit["items"], key)
    for held in unit.get("conditions", ()):
        label, setter = f"Rounds of {held['name']}", partial(_set_countdown, held)
        yield EditableNumber(f"modifier:{held['id']}", label, held["left"], 0, 99, setter)
    if "recharged" in unit:
        yield _stored(
            "recharged", "Gun ready in round", unit["recharged"], 0, now + 99, unit, "recharged"
        )
    if "returns" in unit:
        yield _stored("returns", "Returns in round", unit["returns"], 1, now + 99, unit, "returns")
    if "deaths" in unit:
        yield _stored("deaths", "Deaths", unit["deaths"], 0, 99, unit, "deaths")


def _set_hp(play: BoardContext, unit: Unit, hp: int) -> None:
    """Unlike healing, this does raise the dead."""
    was_alive = unit["hp"] > 0
    unit["hp"] = hp
    if hp:
        unit.pop("returns", None)
    elif was_alive:
        health.die(play, unit)


def _set_stat(play: BoardContext, unit: Unit, key: str, value: int) -> None:
    unit.setdefault("stats", {})[key] = value
    if key == "hp" and not play.house.overheal:
        unit["hp"] = min(unit["hp"], value)


def _set_countdown(condition: Condition, rounds: int) -> None:
    condition["left"] = rounds
    condition["rounds"] = max(rounds, 1)


def _change(play: BoardContext) -> None:
    owners: list[tuple[Option, Unit | None]] = [(Option("board", "The board"), None)]
    owners += [(unit_option(unit), unit) for unit in play.state["units"]]
    unit = play.choose("owner", "Whose number?", owners)
    numbers = _unit_numbers(play, unit) if unit else _board_numbers(play)
    choices = [(Option(number.id, f"{number.label}: {number.value}"), number) for number in numbers]
    number = play.choose("dial", "Which number?", choices)
    what = f"{unit['name']}: {number.label}" if unit else number.label
    value = play.number(
        "value", f"{what}?", number.low, max(number.high, number.value), number.value
    )
    change = "stays at" if value == number.value else f"is changed from {number.value} to"
    play.tell("gm", "GM", f"{what} {change} {value}")
    number.set(value)


CHANGE = Tool("number", "Change a number", _change)
