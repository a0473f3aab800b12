"""Moving a character to a destination, which it remembers until it is there.

A destination is a point, or STAY, "place:ID", "figure:ID" or "portal:N".
"""

from math import dist, inf
from typing import TypeAlias

from companion.engine.actions import Impossible
from companion.engine.calls import action
from companion.engine.prompts import Option, Refusal
from companion.engine.view import column_name
from companion.games.me_destroys.actions import movement, proposals, unit_actions
from companion.games.me_destroys.actions.auto.walking import Leg, leg_to, on_foot, passages, walk
from companion.games.me_destroys.model.geometry.shapes import BASE, RADIUS, Point
from companion.games.me_destroys.model.positions import (
    all_but,
    figures,
    ground,
    nearest,
    place_of,
    where,
)
from companion.games.me_destroys.model.scenario import Item
from companion.games.me_destroys.model.state import FixtureState, Unit
from companion.games.me_destroys.model.wording import short_name, the
from companion.games.me_destroys.model.world import World, find
from companion.games.me_destroys.rules import jobs
from companion.games.me_destroys.rules.conditions import move_allowance
from companion.games.me_destroys.rules.context import BoardContext

Destination: TypeAlias = str | list[float]

STAY = "stay"
A_SQUARE = Option("square", "A square...")


def to_place(fixture: FixtureState) -> str:
    return f"place:{fixture['id']}"


def to_figure(unit: Unit) -> str:
    return f"figure:{unit['id']}"


def fixture_at(world: World, to: Destination | None) -> FixtureState | None:
    return next((it for it in world.state["fixtures"] if to_place(it) == to), None)


def goal_of(world: World, to: Destination) -> tuple[Point, str] | None:
    """Its point and its name. None if it has gone, or is not somewhere to head for."""
    if not isinstance(to, str):
        return (to[0], to[1]), ground(world).square((to[0], to[1]))
    if fixture := fixture_at(world, to):
        return place_of(world, fixture), the(fixture["name"])
    other = find(figures(world), to.removeprefix("figure:")) if ":" in to else None
    return (where(other), short_name(other)) if other else None


def leg_for(world: World, unit: Unit, to: Destination) -> Leg:
    start = where(unit)
    if (goal := goal_of(world, to)) is None:
        through = {f"portal:{n}": leg for n, leg in enumerate(passages(world, unit), 1)}
        return through.get(str(to), on_foot(start))
    if isinstance(to, str):
        return leg_to(world, unit, goal[0])
    if _can_step_to(world, unit, goal[0]):
        return on_foot(goal[0])
    return leg_to(world, unit, goal[0], 0)


def _can_step_to(world: World, unit: Unit, at: Point) -> bool:
    in_reach = dist(where(unit), at) <= move_allowance(world, unit)
    return in_reach and ground(world).can_slide(where(unit), at, all_but(world, unit))


def remembered(world: World, unit: Unit) -> Destination | None:
    to = unit.get("bound")
    if to is None or goal_of(world, to) is None:
        return None
    fixture = fixture_at(world, to)
    return None if fixture and fixture["used"] and fixture["kind"] != "exit" else to


def move(play: BoardContext, unit: Unit, to: Destination, remember: bool) -> None:
    leg, stayed = leg_for(play, unit, to), where(unit)
    if remember and goal_of(play, to):
        unit["bound"] = to
    fixture = fixture_at(play, to)
    if fixture:
        unit["job"] = fixture["id"]
    walk(play, unit, leg)
    if leg.end == stayed:
        play.tell("move", "MV", f"{unit['name']} stays put")
    if "errand" not in unit and _has_arrived(play, unit, leg.end == stayed and to != STAY):
        unit.pop("bound", None)
    is_way_out = fixture and fixture["kind"] == "exit" and not fixture["locked"]
    if fixture and is_way_out and "errand" not in unit and play.ruler.reaches(play, unit, fixture):
        movement.leave_by(play, unit, fixture)


def _has_arrived(world: World, unit: Unit, is_stuck: bool) -> bool:
    """A terminal or button that can be used stays its destination until it has been."""
    to = remembered(world, unit)
    if to is None or (goal := goal_of(world, to)) is None:
        return True
    if not isinstance(to, str):
        return is_stuck or dist(where(unit), goal[0]) < RADIUS
    is_there = ground(world).touches(where(unit), goal[0])
    return is_there and fixture_at(world, to) not in jobs.usable(world)


def on_the_board(world: World, at: Point) -> Point:
    if not ground(world).holds(at):
        raise Refusal("That is off the board. Point at one of its squares.")
    return at


def figure_under(world: World, at: Point, slack: float = 0) -> Unit | None:
    under = [unit for unit in figures(world) if dist(at, where(unit)) <= RADIUS + slack]
    return min(under, key=lambda unit: dist(at, where(unit)), default=None)


def fixture_under(world: World, at: Point) -> FixtureState | None:
    fixtures = world.state["fixtures"]
    return next((it for it in fixtures if dist(at, place_of(world, it)) <= RADIUS), None)


def pointed_at(world: World, unit: Unit, at: Point) -> Destination:
    """What a touch on the map means. A finger is not exact, so a square's middle may stand in."""
    terrain = ground(world)
    if other := figure_under(world, on_the_board(world, at)):
        return STAY if other is unit else to_figure(other)
    if fixture := fixture_under(world, at):
        return to_place(fixture)
    for number, leg in enumerate(passages(world, unit), 1):
        if dist(at, _way_in(leg)) <= RADIUS:
            return f"portal:{number}"
    middle = terrain.middle_of_square(at)
    loses_cover = terrain.beside_prop(middle) and not terrain.beside_prop(at)
    for spot in (middle, at) if loses_cover else (at, middle):
        if _can_step_to(world, unit, spot):
            return list(spot)
    if not terrain.fits(middle) or jobs.way_length(world, where(unit), middle) == inf:
        raise Refusal(f"{unit['name']} cannot get to {terrain.square(at)}. Choose another square.")
    return list(middle)


def _way_in(leg: Leg) -> Point:
    """The end of its portal that the leg goes in by."""
    assert leg.portal
    return min(((x, y) for x, y, _ in leg.portal["ends"]), key=lambda at: dist(at, leg.walked_to))


def ask_square(play: BoardContext, near: Point) -> Point:
    """For the button. Each list starts a little before `near`, as its cursor only goes down."""
    terrain = ground(play)

    def pick(key: str, text: str, side: int, at: float, names: bool) -> float:
        count, first = max(1, side // BASE), max(0, int(at // BASE) - 2)
        labels = [column_name(n) if names else str(n + 1) for n in range(count)]
        choices = [(Option(label, label), n * BASE + RADIUS) for n, label in enumerate(labels)]
        return play.choose(key, text, choices, labels[min(first, count - 1)])

    x = pick("column", "Which column?", terrain.width, near[0], names=True)
    return x, pick("row", "Which row?", terrain.depth, near[1], names=False)


def _ask_where(play: BoardContext, unit: Unit, _: Item) -> None:
    others = [other for other in figures(play) if other is not unit]
    everywhere = [
        *map(to_place, play.state["fixtures"]),
        *map(to_figure, nearest(unit, others, len(others))),
    ]
    choices: list[tuple[Option, str]] = [(A_SQUARE, A_SQUARE.id)]
    choices += [(Option(to, f"To {it[1]}"), to) for to in everywhere if (it := goal_of(play, to))]
    choices.append((Option(STAY, "Stay put"), STAY))
    chosen = play.point("to", f"Where does {unit['name']} go?", choices)
    if chosen == A_SQUARE.id:
        chosen = ask_square(play, where(unit))
    move(play, unit, chosen if isinstance(chosen, str) else pointed_at(play, unit, chosen), True)


def _move_rule(world: World, unit: Unit, _: Item) -> str:
    return f"{unit['name']} has moved this round." if "moved" in unit else ""


MOVE = unit_actions.UnitAction(
    "move", "Move", "Who moves?", _ask_where, unit_actions.MOVING, False, rule=_move_rule
)


def _mover(play: BoardContext, key: str) -> Unit:
    unit = proposals.standing(play, key)
    if not unit_actions.allowed_items(play, MOVE, unit):
        raise Impossible(f"{unit['name']} can no longer move this round.")
    return unit


@action("go")
def go(play: BoardContext, key: str, to: Destination, remember: bool) -> None:
    move(play, _mover(play, key), to, remember)


@action("go_to_point")
def go_to_point(play: BoardContext, key: str, at: list[float]) -> None:
    unit = _mover(play, key)
    move(play, unit, pointed_at(play, unit, (at[0], at[1])), True)
