"""One figure's move on the map: on foot, or through a portal."""

from collections.abc import Iterator
from math import dist
from typing import NamedTuple

from companion.games.me_destroys.actions import movement, portals
from companion.games.me_destroys.model.geometry.lattice import free_spots
from companion.games.me_destroys.model.geometry.legs import leg_toward
from companion.games.me_destroys.model.geometry.shapes import BASE, RADIUS, TOUCH, Point, toward
from companion.games.me_destroys.model.positions import all_but, by_the_clock, ground, where
from companion.games.me_destroys.model.state import Portal, Unit
from companion.games.me_destroys.model.world import World
from companion.games.me_destroys.rules import jobs, odds, placing
from companion.games.me_destroys.rules.conditions import move_allowance
from companion.games.me_destroys.rules.context import BoardContext


class Leg(NamedTuple):
    end: Point
    walked_to: Point  # short of the end, if it goes through a portal
    portal: Portal | None = None


def on_foot(end: Point) -> Leg:
    return Leg(end, end)


def passages(world: World, unit: Unit) -> Iterator[Leg]:
    """Through each portal whose front it can walk into this round."""
    terrain, start = ground(world), where(unit)
    for portal in world.state["portals"]:
        others, ends = all_but(world, unit), portal["ends"]
        for (x, y, hour), (far_x, far_y, far_hour) in (ends, reversed(ends)):
            in_front = dist(start, by_the_clock((x, y), hour, 1)) < dist(
                start, by_the_clock((x, y), hour, -1)
            )
            mouth = toward(start, (x, y), dist(start, (x, y)) - RADIUS)
            if (
                in_front
                and dist(start, mouth) <= move_allowance(world, unit)
                and terrain.can_slide(start, mouth, others)
            ):
                far, out = (far_x, far_y), by_the_clock((far_x, far_y), far_hour, RADIUS)
                is_free = terrain.fits(out, others) and terrain.sees(far, out)
                for end in [out] if is_free else free_spots(terrain, far, others):
                    yield Leg(end, mouth, portal)


def leg_to(world: World, unit: Unit, goal: Point, within: float = TOUCH) -> Leg:
    """A portal is taken if it comes out clearly nearer than walking would."""
    start, move = where(unit), move_allowance(world, unit)
    best = on_foot(leg_toward(ground(world), start, goal, move, all_but(world, unit), within))
    for leg in passages(world, unit):
        if jobs.way_length(world, leg.end, goal) + BASE < jobs.way_length(world, best.end, goal):
            best = leg
    return best


def walk(play: BoardContext, unit: Unit, leg: Leg) -> None:
    start = where(unit)
    unit["moved"] = moved = odds.cm_started(start, leg.walked_to)
    if leg.end == start and not leg.portal:
        return
    play.shown.setdefault("arrows", []).append(("move", *start, *leg.walked_to))
    square = placing.put(play, unit, leg.end)
    play.log("move", f"{unit['name']} moves {moved} cm, to {square}")
    if leg.portal:
        portals.pass_through(play, unit, leg.portal)
    else:
        movement.leave_position(play, unit)
