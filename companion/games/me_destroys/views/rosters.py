"""Figures as rows and as character sheets."""

from companion.engine.view import Callout, Callouts, Panel, Roster, Row, Text
from companion.games.me_destroys.actions import unit_actions
from companion.games.me_destroys.actions.movement import next_marker
from companion.games.me_destroys.model.state import Unit
from companion.games.me_destroys.model.wording import LONGEST_BADGE, listed, short_name, stat_line
from companion.games.me_destroys.model.world import World
from companion.games.me_destroys.rules import conditions, health, inventory

# More rows than this do not fit the smallest screen, so they become chips.
_MOST_FULL_ROWS = 4


def heading_of(world: World, unit: Unit) -> str:
    for goal in world.state["objectives"]:
        if goal["id"] == unit.get("goal"):
            marker = next_marker(world, unit) if goal["id"] in world.index.markers else None
            first = "" if marker is None else f"marker {marker}, then "
            return f"to {first}{goal['name']}"
    if "stationed" in unit:
        return "on guard" if world.ruler.knows_positions else "run by the GM"
    return "wandering"


def _circumstances(world: World, unit: Unit) -> list[str]:
    if not unit["hp"]:
        returns = health.has_lives_left(world, unit)
        return [f"returns in round {unit['returns']}" if returns else "no lives left"]
    notes = list(map(conditions.countdown, unit["conditions"])) if "conditions" in unit else []
    if "cover" in unit:
        notes.append("in cover" if unit["cover"] == "granted" else "seeks cover")
    if unit.get("moved"):
        notes.append(f"moved {unit['moved']} cm")
    if "recharged" in unit:
        notes.append(f"portal gun in round {unit['recharged']}")
    if "errand" in unit:
        notes.append(unit["errand"])
    return notes


def row(world: World, unit: Unit, detail: str) -> Row:
    name, hp, most = short_name(unit), unit["hp"], max(world.stats(unit)["hp"], unit["hp"])
    if not hp:
        return Row(name, hp, most, "", detail, "down")
    if "exited" in unit:
        return Row(name, hp, most, "out", detail, "done")
    phase = world.state["phase"]
    if phase == ("meeseeks_act" if unit["hostile"] else "players_act"):
        left = max(0, unit_actions.actions_left(world, unit))
        score = f"{left} ACT" if left > 1 else ""
        return Row(name, hp, most, score, detail, "ready" if left else "done")
    return Row(name, hp, most, "", detail, "ready")


def detail_of(world: World, unit: Unit) -> str:
    notes = _circumstances(world, unit)
    if unit["hostile"]:
        return ", ".join((heading_of(world, unit), *notes))
    if unit["hp"] and unit["items"]:
        notes.append(inventory.carried(world, unit))
    return listed(notes)


def roster(world: World, units: list[Unit]) -> list[Panel]:
    compact = len(units) > _MOST_FULL_ROWS
    rows = tuple(row(world, unit, "" if compact else detail_of(world, unit)) for unit in units)
    return [Roster("", rows, compact), *_afflictions(units)] if rows else []


def _afflictions(units: list[Unit]) -> list[Panel]:
    """Under a roster, which drops its details on a small screen."""
    bearers: dict[str, list[str]] = {}
    for unit in units:
        for held in unit.get("conditions", ()):
            bearers.setdefault(held["name"], []).append(short_name(unit))
    text = ". ".join(f"{name}: {listed(names)}" for name, names in bearers.items())
    return [Text(text, "note")] if text else []


def sheet(world: World, unit: Unit) -> Text:
    stats = world.stats(unit)
    lines = [
        stat_line(stats, conditions.move_allowance(world, unit)),
        f"Items {inventory.slots_used(world, unit)}/{stats['slots']}: "
        f"{inventory.carried(world, unit) or 'none'}",
        *(
            f"{item['name']}: {item['text']}"
            for item in map(world.item, unit["items"])
            if item["text"]
        ),
        *map(conditions.describe, unit.get("conditions", ())),
    ]
    if notes := _circumstances(world, unit):
        lines.append(f"Now: {listed(notes)}")
    if "player" in unit:
        lines.append(f"{stats['name']}, for player {unit['player']}")
    return Text("\n".join(lines))


def party_sheets(world: World) -> list[Panel]:
    return [
        Text(
            f"{unit['name']}: {unit['hp']}/{world.stats(unit)['hp']} HP\n{sheet(world, unit).text}"
        )
        for unit in world.party()
    ]


def crowd_in_full(world: World) -> list[Panel]:
    """Not a roster, which drops its details on a full screen."""
    lines = []
    for unit in world.hostiles():
        name, text = short_name(unit), f"{unit['hp']} HP, {detail_of(world, unit)}"
        fits = len(name) <= LONGEST_BADGE
        lines.append(Callout(name, text) if fits else Callout("FOE", f"{name}: {text}"))
    return [Callouts(tuple(lines))] if lines else []
