"""Figures as rows and as character sheets."""

from companion.engine.view import Callout, Callouts, Panel, Roster, Row, Text
from companion.games.me_destroys.actions import unit_actions
from companion.games.me_destroys.actions.movement import next_marker
from companion.games.me_destroys.model.state import Unit
from companion.games.me_destroys.model.wording import LONGEST_BADGE, hp_label, short_name, stat_line
from companion.games.me_destroys.model.world import World
from companion.games.me_destroys.rules import conditions, health, inventory
from companion.text.messages import commas, joined, labelled, lines, msg, msg_in

# More rows than this do not fit the smallest screen, so they become chips.
_MOST_FULL_ROWS = 4


def heading_of(world: World, unit: Unit) -> str:
    for goal in world.state["objectives"]:
        if goal["id"] == unit.get("goal"):
            marker = next_marker(world, unit) if goal["id"] in world.index.markers else None
            if marker is None:
                # Translators: where a Meeseeks is heading, such as "to the exit".
                return msg("to {goal}", goal=goal["name"])
            return msg("to marker {number}, then {goal}", number=marker, goal=goal["name"])
    if "stationed" in unit:
        return msg("on guard") if world.ruler.knows_positions else msg("run by the GM")
    return msg("wandering")


def _circumstances(world: World, unit: Unit) -> list[str]:
    if not unit["hp"]:
        returns = health.has_lives_left(world, unit)
        return [
            msg("returns in round {round}", round=unit["returns"])
            if returns
            else msg("no lives left")
        ]
    notes = list(map(conditions.countdown, unit["conditions"])) if "conditions" in unit else []
    if "cover" in unit:
        notes.append(msg("in cover") if unit["cover"] == "granted" else msg("seeks cover"))
    if unit.get("moved"):
        notes.append(msg("moved {cm} cm", cm=unit["moved"]))
    if "recharged" in unit:
        notes.append(msg("portal gun in round {round}", round=unit["recharged"]))
    if "errand" in unit:
        notes.append(unit["errand"])
    return notes


def row(world: World, unit: Unit, detail: str) -> Row:
    name, hp, most = short_name(unit), unit["hp"], max(world.stats(unit)["hp"], unit["hp"])
    if not hp:
        return Row(name, hp, most, "", detail, "down")
    if "exited" in unit:
        return Row(name, hp, most, msg_in("has left the board", "out"), detail, "done")
    phase = world.state["phase"]
    if phase == ("meeseeks_act" if unit["hostile"] else "players_act"):
        left = max(0, unit_actions.actions_left(world, unit))
        # Translators: short for the actions that are left.
        score = msg("{actions} ACT", actions=left) if left > 1 else ""
        return Row(name, hp, most, score, detail, "ready" if left else "done")
    return Row(name, hp, most, "", detail, "ready")


def detail_of(world: World, unit: Unit) -> str:
    notes = _circumstances(world, unit)
    if unit["hostile"]:
        return commas((heading_of(world, unit), *notes))
    if unit["hp"] and unit["items"]:
        notes.append(inventory.carried(world, unit))
    return commas(notes)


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
    text = joined(". ", (labelled(name, commas(names)) for name, names in bearers.items()))
    return [Text(text, "note")] if text else []


def sheet(world: World, unit: Unit) -> Text:
    stats = world.stats(unit)
    facts = [
        stat_line(stats, conditions.move_allowance(world, unit)),
        msg(
            "Items {used}/{slots}: {items}",
            used=inventory.slots_used(world, unit),
            slots=stats["slots"],
            items=inventory.carried(world, unit) or msg_in("items", "none"),
        ),
        *(
            labelled(item["name"], item["text"])
            for item in map(world.item, unit["items"])
            if item["text"]
        ),
        *map(conditions.describe, unit.get("conditions", ())),
    ]
    if notes := _circumstances(world, unit):
        facts.append(msg("Now: {circumstances}", circumstances=commas(notes)))
    if "player" in unit:
        facts.append(
            msg("{character}, for player {number}", character=stats["name"], number=unit["player"])
        )
    return Text(lines(facts))


def _health(world: World, unit: Unit) -> str:
    return labelled(unit["name"], hp_label(f"{unit['hp']}/{world.stats(unit)['hp']}"))


def party_sheets(world: World) -> list[Panel]:
    return [Text(lines([_health(world, unit), sheet(world, unit).text])) for unit in world.party()]


def crowd_in_full(world: World) -> list[Panel]:
    """Not a roster, which drops its details on a full screen."""
    crowd = []
    for unit in world.hostiles():
        name, text = short_name(unit), commas([hp_label(unit["hp"]), detail_of(world, unit)])
        fits = len(name) <= LONGEST_BADGE
        crowd.append(
            Callout(name, text) if fits else Callout(msg_in("badge", "FOE"), labelled(name, text))
        )
    return [Callouts(tuple(crowd))] if crowd else []
