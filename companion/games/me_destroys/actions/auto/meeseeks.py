"""The Meeseeks' turn. Each follows the same short list, which the manual gives."""

from math import dist

from companion.games.me_destroys.actions import combat, movement, tasks, unit_actions
from companion.games.me_destroys.actions.auto.walking import Leg, leg_to, on_foot, walk
from companion.games.me_destroys.model.geometry.errands import destination_of
from companion.games.me_destroys.model.geometry.shapes import TOUCH, Point, toward
from companion.games.me_destroys.model.positions import (
    all_but,
    by_the_clock,
    ground,
    is_spared,
    nearest,
    place_of,
    where,
)
from companion.games.me_destroys.model.scenario import NO_ITEM, Objective
from companion.games.me_destroys.model.state import FixtureState, Unit
from companion.games.me_destroys.model.wording import short_name
from companion.games.me_destroys.model.world import World, find, is_standing
from companion.games.me_destroys.rules import aiming, hacking, odds, placing
from companion.games.me_destroys.rules.conditions import is_armless, move_allowance
from companion.games.me_destroys.rules.context import BoardContext

_PAST_A_MARKER = 3  # cm
_WANDER_STEP = 0.5  # cm by which a blocked wanderer stops short


def objective_of(world: World, unit: Unit) -> Objective | None:
    """None for one that the GM made up, as well as for no objective."""
    goals = world.index.board["objectives"]
    return next((goal for goal in goals if goal["id"] == unit.get("goal")), None)


def fixture_sought(world: World, unit: Unit) -> FixtureState | None:
    lead = (objective := objective_of(world, unit)) and objective.get("leads_to")
    if not lead or lead["kind"] not in ("button", "exit"):
        return None
    return find(world.state["fixtures"], lead["id"])


def could_escape_next_round(world: World, unit: Unit) -> bool:
    way_out = fixture_sought(world, unit)
    if way_out is None or way_out["kind"] != "exit" or way_out["locked"]:
        return False
    return dist(where(unit), place_of(world, way_out)) <= move_allowance(world, unit) + TOUCH


def _prey(world: World) -> list[Unit]:
    return [unit for unit in world.side(hostile=False) if not is_spared(world, unit)]


def move_all(play: BoardContext) -> None:
    """The front of a queue moves first, to make room for the rest."""
    prey = _prey(play)
    stops = [(unit, _next_stop(play, unit)) for unit in play.hostiles()]
    stops.sort(key=lambda pair: _place_in_queue(*pair))
    for unit, stop in stops:
        if "moved" in unit:
            continue
        if stop:
            leg = leg_to(play, unit, *stop)
        elif "goal" in unit:
            leg = _hunt(play, unit, prey)
        else:
            leg = on_foot(where(unit) if "stationed" in unit else _wander(play, unit))
        walk(play, unit, leg)
        _next_stop(play, unit)


def _place_in_queue(unit: Unit, stop: tuple[Point, float] | None) -> tuple[int, float]:
    return -unit.get("markers_passed", 0), dist(where(unit), stop[0]) if stop else 0


def _next_stop(world: World, unit: Unit) -> tuple[Point, float] | None:
    """A point and how near it must come, after counting off the markers that it has reached."""
    terrain = ground(world)
    while (number := movement.next_marker(world, unit)) is not None:
        marker = terrain.find("marker", number)
        if marker and not terrain.touches(where(unit), marker, _PAST_A_MARKER):
            # A crowd need not stand on a marker to pass it.
            return marker, 0
        unit["markers_passed"] = unit.get("markers_passed", 0) + 1
    objective = objective_of(world, unit)
    goal = destination_of(terrain, objective) if objective else None
    return (goal, TOUCH) if goal else None


def _hunt(world: World, unit: Unit, prey: list[Unit]) -> Leg:
    ricks = [it for it in prey if world.kind(it) == "rick"]
    weapon = odds.best_weapon(world, unit)
    for quarry in nearest(unit, ricks or prey, 1):
        if not weapon or odds.percent(world, unit, weapon, quarry) <= odds.EVEN:
            return leg_to(world, unit, where(quarry))
    return on_foot(where(unit))


def _wander(play: BoardContext, unit: Unit) -> Point:
    hour = play.roll(12, "Wander", unit["name"], drawn=False)
    play.log("roll", f"{unit['name']} wanders toward {hour} o'clock (D12: {hour})")
    start, others = where(unit), all_but(play, unit)
    distance: float = move_allowance(play, unit)
    ahead = by_the_clock(start, hour, 100)
    while distance > 0 and not ground(play).can_slide(
        start, toward(start, ahead, distance), others
    ):
        distance -= _WANDER_STEP
    return toward(start, ahead, distance)


def act_all(play: BoardContext) -> None:
    """It stops when the last Rick falls."""
    for unit in play.hostiles():
        while (
            unit in play.state["units"]
            and is_standing(unit)
            and play.ricks()
            and unit_actions.actions_left(play, unit) > 0
            and _act(play, unit)
        ):
            unit["acted"] = unit.get("acted", 0) + 1
            placing.keep_in_step(play)
    play.rolling_for = ""


def _act(play: BoardContext, unit: Unit) -> bool:
    """The first that applies, if any does."""
    name = play.rolling_for = short_name(unit)
    if any(not way_out["locked"] for way_out in hacking.within_reach(play, unit, "exit")):
        combat.ESCAPE.run(play, unit, NO_ITEM)
        return True
    button = fixture_sought(play, unit)
    if (
        button
        and button["kind"] == "button"
        and not (hacking.fixture_rule(button) or is_armless(unit))
        and play.ruler.reaches(play, unit, button)
    ):
        tasks.press(play, unit, button)
        return True
    prey = _prey(play)
    touching = [it for it in prey if play.ruler.touches(play, unit, it)]
    if touching and play.stats(unit)["melee"]:
        target = min(touching, key=lambda it: it["hp"])
        play.rolling_for = f"{name} at {short_name(target)}"
        combat.melee(play, unit, target)
        return True
    for weapon in unit_actions.allowed_items(play, combat.SHOOT, unit):
        if targets := [it for it in prey if play.ruler.sees(play, unit, it)]:
            target = max(targets, key=lambda it: (odds.percent(play, unit, weapon, it), -it["hp"]))
            play.rolling_for = f"{name} at {short_name(target)}"
            combat.fire(play, aiming.likely_shot(play, unit, weapon, target))
            return True
    return False
