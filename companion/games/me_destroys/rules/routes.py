"""Auto mode: where a hostile Meeseeks is going, and how soon it will be out."""

from itertools import pairwise
from math import inf

from companion.games.me_destroys.model.geometry.destinations import destination_of
from companion.games.me_destroys.model.geometry.shapes import Point
from companion.games.me_destroys.model.positions import ground, where
from companion.games.me_destroys.model.scenario import Objective
from companion.games.me_destroys.model.state import FixtureState, Unit
from companion.games.me_destroys.model.world import World, find
from companion.games.me_destroys.rules.conditions import move_allowance


def objective_of(world: World, unit: Unit) -> Objective | None:
    """None for one that the GM made up, as well as for no objective."""
    goals = world.index.board["objectives"]
    return next((goal for goal in goals if goal["id"] == unit.get("goal")), None)


def fixture_sought(world: World, unit: Unit) -> FixtureState | None:
    lead = (objective := objective_of(world, unit)) and objective["leads_to"]
    if not lead or lead["kind"] not in ("button", "exit"):
        return None
    return find(world.state["fixtures"], lead["id"])


def markers_ahead(world: World, unit: Unit) -> list[Point]:
    numbers = world.index.markers.get(unit.get("goal", ""), ())[unit.get("markers_passed", 0) :]
    return [at for number in numbers if (at := ground(world).terrain.find("marker", number))]


def stops_ahead(world: World, unit: Unit) -> list[Point]:
    """Its markers, then its objective's place. A hunt has none."""
    objective = objective_of(world, unit)
    goal = objective and destination_of(ground(world).terrain, objective)
    return [*markers_ahead(world, unit), *([goal] if goal else [])]


def rounds_to_escape(world: World, unit: Unit) -> float:
    """1 if it could be out in the next Meeseeks phase. Infinite if it is not making for an exit."""
    way_out = fixture_sought(world, unit)
    if way_out is None or way_out["kind"] != "exit" or way_out["locked"]:
        return inf
    grid, move = ground(world), move_allowance(world, unit)
    first, *_ = stops = stops_ahead(world, unit)
    rounds = grid.way_to(grid.beside(first), move).legs_from(where(unit))
    for start, end in pairwise(stops):
        rounds += grid.way_to(grid.beside(end), move).legs_from_any(grid.beside(start))
    return max(rounds, 1)
