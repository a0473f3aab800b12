"""The GM's power to change any number."""

from collections.abc import Callable, Iterator
from functools import partial
from operator import setitem
from typing import Any, NamedTuple

from companion.engine.prompts import Option
from companion.games.me_destroys.actions.tools import Tool
from companion.games.me_destroys.model import badges
from companion.games.me_destroys.model.state import Condition, FixtureState, Hack, Portal, Unit
from companion.games.me_destroys.rules import hacking, health, triggers
from companion.games.me_destroys.rules.context import BoardContext, unit_option
from companion.games.me_destroys.rules.spawning import ODDITIES, odd_spawn_percent
from companion.text.messages import labelled, msg, msg_in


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
            # Translators: the gauge that a chamber or a terminal fills.
            key, label = f"chamber:{chamber['id']}", msg("{name} meter", name=chamber["name"])
            yield _stored(key, label, chamber["meter"], 0, play.spawn_threshold, chamber, "meter")
    for terminal in play.fixtures("terminal"):
        key, name, level = terminal["id"], terminal["name"], terminal["level"]
        setter = partial(_set_hack, play, terminal)
        yield EditableNumber(
            f"hack:{key}",
            msg("{name} meter", name=name),
            hacking.meter_of(terminal),
            0,
            level,
            setter,
        )
        yield _stored(
            f"level:{key}", msg("{name} level", name=name), level, 1, 99, terminal, "level"
        )
    for index, portal in enumerate(state["portals"]):
        label, setter = (
            msg("Passages of {name}'s portal", name=portal["caster"]),
            partial(_set_passages, play, portal),
        )
        yield EditableNumber(f"portal:{index}", label, portal["passages"], 0, 9, setter)
    for oddity in ODDITIES:
        percent = odd_spawn_percent(play, oddity)
        label = msg("Incomplete %") if oddity == "incomplete" else msg("Purposeless %")
        yield _stored(oddity, label, percent, 0, 100, state["odds"], oddity)
    yield _stored(
        "round",
        msg_in("number to change", "Round"),
        state["round"],
        0,
        state["round"] + 99,
        state,
        "round",
    )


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
    yield EditableNumber(
        "hp",
        msg_in("health points", "HP"),
        unit["hp"],
        0,
        health.MOST_HP,
        partial(_set_hp, play, unit),
    )
    for key, label, value, low, high in (
        ("hp", msg("Full HP"), stats["hp"], 1, health.MOST_HP),
        ("move", msg_in("short for movement", "MV"), stats["move"], 0, 30),
        ("actions", msg_in("short for actions", "ACT"), stats["actions"], 0, 9),
        ("melee", msg("Melee die"), stats["melee"], 0, 100),
        ("hack", msg("Hack die"), stats["hack"], 0, 100),
        ("slots", msg("Item slots"), stats["slots"], 0, 12),
    ):
        yield EditableNumber(
            f"stat:{key}", label, value, low, high, partial(_set_stat, play, unit, key)
        )
    # Translators: the name of a number that the GM can change.
    yield _stored("moved", msg("cm moved"), unit.get("moved", 0), 0, 99, unit, "moved")
    yield _stored("acted", msg("Actions used"), unit.get("acted", 0), 0, 9, unit, "acted")
    for key, count in unit["items"].items():
        yield _stored(f"item:{key}", play.item(key)["name"], count, 1, 99, unit["items"], key)
    for held in unit.get("conditions", ()):
        label, setter = (
            msg("Rounds of {condition}", condition=held["name"]),
            partial(_set_countdown, held),
        )
        yield EditableNumber(f"modifier:{held['id']}", label, held["left"], 0, 99, setter)
    if "recharged" in unit:
        yield _stored(
            "recharged",
            msg("Gun ready in round"),
            unit["recharged"],
            0,
            now + 99,
            unit,
            "recharged",
        )
    if "returns" in unit:
        yield _stored(
            "returns", msg("Returns in round"), unit["returns"], 1, now + 99, unit, "returns"
        )
    if "deaths" in unit:
        yield _stored(
            "deaths", msg_in("number to change", "Deaths"), unit["deaths"], 0, 99, unit, "deaths"
        )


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
    owners: list[tuple[Option, Unit | None]] = [(Option("board", msg("The board")), None)]
    owners += [(unit_option(unit), unit) for unit in play.state["units"]]
    unit = play.choose("owner", msg("Whose number?"), owners)
    numbers = _unit_numbers(play, unit) if unit else _board_numbers(play)
    choices = [
        (Option(number.id, labelled(number.label, str(number.value))), number) for number in numbers
    ]
    number = play.choose("dial", msg("Which number?"), choices)
    what = labelled(unit["name"], number.label) if unit else number.label
    value = play.number(
        "value",
        msg("{label}?", label=what),
        number.low,
        max(number.high, number.value),
        number.value,
    )
    if value == number.value:
        text = msg("{label} stays at {value}", label=what, value=value)
    else:
        text = msg(
            "{label} is changed from {old} to {value}", label=what, old=number.value, value=value
        )
    play.tell("gm", badges.GM, text)
    number.set(value)


CHANGE = Tool("number", msg("Change a number"), _change)
