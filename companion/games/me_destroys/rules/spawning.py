"""Chambers, their meters, and the Meeseeks that come out of them."""

from itertools import chain
from math import prod
from typing import Literal, TypeAlias

from companion.games.me_destroys.model import badges
from companion.games.me_destroys.model.happenings import Happening
from companion.games.me_destroys.model.names import NUMBERED, number_tag, numbered_name, spawn_name
from companion.games.me_destroys.model.names import number_of as number_of
from companion.games.me_destroys.model.positions import site_of
from companion.games.me_destroys.model.scenario import HANDICAPS, Modifier
from companion.games.me_destroys.model.state import (
    MOST_HOSTILES,
    MOST_STANDEES,
    USUAL_STANDEES,
    ChamberState,
    ObjectiveState,
    Unit,
)
from companion.games.me_destroys.model.world import World, find
from companion.games.me_destroys.rules.conditions import attach
from companion.games.me_destroys.rules.context import BoardContext
from companion.games.me_destroys.rules.units import free_name, fresh_unit
from companion.text.messages import commas, msg, msg_in, plural, with_notes

METER_DIE = 6
Oddity: TypeAlias = Literal["incomplete", "purposeless"]
ODDITIES: tuple[Oddity, ...] = ("incomplete", "purposeless")

ODDITY_NAMES: dict[Oddity, str] = {
    "incomplete": msg_in("what a die is rolled for", "Incomplete"),
    "purposeless": msg_in("what a die is rolled for", "Purposeless"),
}
BOARD_FULL = plural(
    MOST_HOSTILES,
    "The box tracks at most {count} hostile Meeseeks.",
    "The box tracks at most {count} hostile Meeseeks.",
)


def open_chambers(world: World) -> list[ChamberState]:
    return [chamber for chamber in world.state["chambers"] if chamber["open"]]


def set_open(play: BoardContext, chamber: ChamberState, is_open: bool) -> None:
    if chamber["open"] != is_open:
        chamber.update({"open": is_open, "meter": 0, "roll": None, "fired": False})
        if is_open:
            play.tell(
                "chamber", badges.ON, msg("{chamber} opens", chamber=chamber["name"]), "start"
            )
        else:
            play.log("chamber", msg("{chamber} closes", chamber=chamber["name"]), "success")
            at = site_of(play, "chamber", chamber["id"]) if play.ruler.knows_positions else None
            play.record(Happening("closed", chamber["id"], end=list(at) if at else None))


def is_board_full(world: World) -> bool:
    return len(world.hostiles()) >= MOST_HOSTILES


def spawn_rule(world: World) -> str:
    """What holds back one more hostile Meeseeks."""
    alive, cap = len(world.hostiles()), world.house.meeseeks_cap
    if alive >= MOST_HOSTILES:
        return BOARD_FULL
    return msg("The house rule caps live Meeseeks at {cap}.", cap=cap) if 0 < cap <= alive else ""


def spawn_chance(world: World) -> float:
    """Of at least one spawn when the meters next roll."""
    if spawn_rule(world):
        return 0
    threshold = world.spawn_threshold
    gaps = (threshold - chamber["meter"] for chamber in open_chambers(world))
    return 1 - prod(min(max(gap - 1, 0), METER_DIE) / METER_DIE for gap in gaps)


def fill_meters(play: BoardContext) -> None:
    """Every meter is rolled before any spawn's own dice."""
    threshold = play.spawn_threshold
    chambers = open_chambers(play)
    sums = []
    for chamber in chambers:
        result = play.roll(METER_DIE, chamber["name"], drawn=False)
        sums.append(with_notes(chamber["name"], [f"{chamber['meter']}+{result}"]))
        chamber.update({"meter": chamber["meter"] + result, "roll": result, "fired": False})
    play.shown["gauges"] = True
    if sums:
        play.log("meters", msg("Meters: {sums}", sums=commas(sums)), "roll")
    full = [chamber for chamber in chambers if chamber["meter"] >= threshold]
    briefly = len(full) > 1  # two whole sentences do not fit the smallest screen
    held_back = ""
    for chamber in full:
        if held_back := spawn_rule(play):
            chamber["meter"] = threshold
        else:
            chamber.update({"meter": 0, "fired": True})
            spawn(play, chamber, briefly=briefly)
    if held_back:
        play.tell("spawn_held", badges.MAX, msg("Full meters wait. {rule}", rule=held_back))


def _take_number(play: BoardContext) -> tuple[str, int]:
    """An id that this board has not used, and a standee that is not in play.

    Numbers are reused but ids are not, so a waiting action never takes a newcomer for its target.
    """
    before = play.state["meeseeks_numbered"]
    play.state["meeseeks_numbered"] += 1
    in_play = set(map(number_of, play.state["units"]))
    usual = ((before + step) % USUAL_STANDEES + 1 for step in range(USUAL_STANDEES))
    numbers = chain(usual, range(USUAL_STANDEES + 1, MOST_STANDEES + 1))
    return f"{NUMBERED}{before + 1}", next(it for it in numbers if it not in in_play)


def _bring_on(play: BoardContext, unit: Unit, number: int | None) -> None:
    if number and number != number_of(unit):
        unit["number"] = number
    play.state["units"].append(unit)


def spawn(
    play: BoardContext, chamber: ChamberState, profile: str = "meeseeks", briefly: bool = False
) -> None:
    """A line that is told `briefly` leaves the screen's heading to say that it is a spawn."""
    origin = chamber["name"]
    key, number = _take_number(play)
    kind = play.index.characters[profile]["name"]
    name = spawn_name(kind, number)
    working: list[str] = []
    purposeless = _comes_up(play, "purposeless", name, working)
    goal = None if purposeless else roll_goal(play, name, working)
    handicap = _roll_handicap(play, name, working)
    play.count("spawned")
    if play.fixed.tracks_units:
        unit = fresh_unit(play, profile, key, name, hostile=True)
        set_goal(unit, goal)
        if handicap:
            attach(unit, handicap)
        if play.ruler.knows_positions:
            unit["origin"] = chamber["id"]
        _bring_on(play, unit, number)

    markers = play.index.markers.get(goal["id"]) if goal else None
    route = commas(map(str, markers or ()))
    flaw = handicap["name"] if handicap else ""
    news = msg("{chamber} spawns {name}", chamber=origin, name=name)
    # Translators: read aloud, such as "Meeseeks 4 from Chamber 1, heading for the exit."
    speech = msg(
        "{name} from {chamber}, {details}.",
        name=numbered_name(kind, number),
        chamber=origin,
        details=commas([flaw, _errand(goal)]),
    )
    text = with_notes(commas([news, _errand(goal, route), flaw]), working)
    play.log("spawn", text, "spawn", speech=speech)

    if play.ruler.knows_positions:  # the screen gives its square instead
        return
    route = "" if play.fixed.tracks_units else route  # full mode gives it in the move phase
    details = [_way(origin, goal, route), flaw] if briefly else [news, flaw, _errand(goal, route)]
    play.show(number_tag(number), commas(details))


def _way(chamber: str, goal: ObjectiveState | None, markers: str) -> str:
    if goal is None:
        # Translators: where a new Meeseeks comes from, and that it has no objective.
        return msg("{chamber}, wandering", chamber=chamber)
    if markers:
        return msg(
            "{chamber} to {objective} via {markers}",
            chamber=chamber,
            objective=goal["name"],
            markers=markers,
        )
    # Translators: where a new Meeseeks comes from, and where it goes.
    return msg("{chamber} to {objective}", chamber=chamber, objective=goal["name"])


def join_mob(play: BoardContext, objective: str) -> tuple[Unit, str]:
    """One of the opening mob, and what it is doing. With no `objective` left, it rolls one."""
    key, number = _take_number(play)
    name = spawn_name(play.index.characters["meeseeks"]["name"], number)
    unit, working = fresh_unit(play, "meeseeks", key, name, hostile=True), list[str]()
    goal = find(goals_left(play), objective) or roll_goal(play, name, working)
    set_goal(unit, goal)
    play.count("spawned")
    _bring_on(play, unit, number)
    return unit, with_notes(_errand(goal), working)


def _errand(goal: ObjectiveState | None, markers: str = "") -> str:
    if goal is None:
        # Translators: said of a Meeseeks, after a comma.
        return msg("wandering with no purpose")
    if markers:
        # Translators: said of a Meeseeks, after a comma. The markers are numbers.
        return msg("heading for {objective} via {markers}", objective=goal["name"], markers=markers)
    # Translators: said of a Meeseeks, after a comma.
    return msg("heading for {objective}", objective=goal["name"])


def station(play: BoardContext, profile: str) -> None:
    """Bring on a scenario's own enemy. It rolls nothing, and the house cap leaves room for it."""
    if is_board_full(play):
        play.tell("spawn_held", badges.MAX, msg("No room for more. {rule}", rule=BOARD_FULL))
        return
    play.count("spawned")
    stats = play.index.characters[profile]
    number = None
    if profile == "meeseeks":
        key, number = _take_number(play)
        name = spawn_name(stats["name"], number)
    else:
        key, name = play.new_id("c"), free_name(play, profile)
    if play.fixed.tracks_units:
        unit = fresh_unit(play, profile, key, name, hostile=True)
        _bring_on(play, {**unit, "stationed": True}, number)
    play.tell(
        "enemy",
        badges.FOE,
        msg("Put {name} on the board: {hp} HP", name=name, hp=stats["hp"]),
        "anger",
    )


def is_purposeless(meeseeks: Unit) -> bool:
    return "goal" not in meeseeks and "stationed" not in meeseeks


def goals_left(world: World) -> list[ObjectiveState]:
    return [goal for goal in world.state["objectives"] if goal["pursued"] and not goal["done"]]


def roll_goal(play: BoardContext, name: str, working: list[str]) -> ObjectiveState | None:
    goals = goals_left(play)
    if len(goals) < 2:
        return goals[0] if goals else None
    return goals[
        play.roll_for_log(
            len(goals), msg_in("what a die is rolled for", "Objective"), working, name
        )
        - 1
    ]


def set_goal(unit: Unit, goal: ObjectiveState | None) -> None:
    unit.pop("markers_passed", None)
    unit.pop("stationed", None)
    unit.pop("halted", None)
    if goal:
        unit["goal"] = goal["id"]
    else:
        unit.pop("goal", None)


def odd_spawn_percent(world: World, oddity: Oddity) -> int:
    house = world.house
    usual = house.incomplete_percent if oddity == "incomplete" else house.purposeless_percent
    return world.state["odds"].get(oddity, usual)


def _comes_up(play: BoardContext, oddity: Oddity, name: str, working: list[str]) -> bool:
    percent = odd_spawn_percent(play, oddity)
    if percent in (0, 100):
        return percent == 100
    return play.roll_for_log(100, ODDITY_NAMES[oddity], working, name) <= percent


def _roll_handicap(play: BoardContext, name: str, working: list[str]) -> Modifier | None:
    if not _comes_up(play, "incomplete", name, working):
        return None
    face = play.roll_for_log(
        len(HANDICAPS), msg_in("what a die is rolled for", "Handicap"), working, name
    )
    return play.index.modifiers[HANDICAPS[face - 1]]
