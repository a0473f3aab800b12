"""Where the box proposes that a character goes, and where else it might."""

from math import dist

from companion.games.me_destroys.actions import unit_actions
from companion.games.me_destroys.actions.auto import deeds, moves
from companion.games.me_destroys.actions.auto.moves import STAY, Destination
from companion.games.me_destroys.actions.auto.plan import Plan
from companion.games.me_destroys.actions.auto.walking import passages
from companion.games.me_destroys.model.geometry.shapes import RADIUS, TOUCH, Point, overlaps
from companion.games.me_destroys.model.positions import (
    all_but,
    ground,
    is_spared,
    nearest,
    place_of,
    where,
)
from companion.games.me_destroys.model.scenario import Item
from companion.games.me_destroys.model.state import FixtureState, Unit
from companion.games.me_destroys.model.wording import capital, short_name
from companion.games.me_destroys.model.world import World
from companion.games.me_destroys.rules import jobs, odds
from companion.games.me_destroys.rules.conditions import move_allowance

_ENEMIES_WEIGHED = 4  # the nearest, when choosing where to stand
_SPOTS_WEIGHED = 5
_PLACES_LISTED = 8
_BADLY_HURT = 10  # HP lost


def proposed_move(world: World, unit: Unit) -> Plan:
    to, why = destination(world, unit)
    leg, terrain = moves.leg_for(world, unit, to), ground(world)
    goal = moves.goal_of(world, to)
    heading = why or (f"To {goal[1]}" if goal else "")
    if leg.end != where(unit):
        way = "by portal, " if leg.portal else ""
        label, verb = f"{heading}: {way}{terrain.square(leg.end)}", "Move"
    elif goal and (way_out := moves.fixture_at(world, to)) and terrain.touches(leg.end, goal[0]):
        leaves = way_out["kind"] == "exit" and not way_out["locked"]
        label, verb = (f"Leave by {goal[1]}", "Leave") if leaves else (f"Stay at {goal[1]}", "Stay")
    else:
        label, verb = (why if to == STAY else "") or "Stay put", "Stay"
    plan = Plan("proposed", label, moves.go(unit["id"], to, False), verb, at=leg.end)
    if goal and not terrain.touches(leg.end, goal[0]):
        before, after = (jobs.way_length(world, at, goal[0]) for at in (where(unit), leg.end))
        return plan._replace(is_detour=after > before - RADIUS)
    return plan


def destination(world: World, unit: Unit) -> tuple[Destination, str]:
    """Its job, else an exit when all is done, else a patient, else the fight. And its wording."""
    job = jobs.share_out(world).get(unit["id"])
    if job and "hack" in job:
        return moves.to_place(job), ""
    if to := moves.remembered(world, unit):
        return to, ""
    if place := job or jobs.way_out_for(world, unit):
        return moves.to_place(place), ""
    if patient := _patient_in_reach(world, unit):
        return moves.to_figure(patient), ""
    if not (enemies := nearest(unit, world.hostiles(), _ENEMIES_WEIGHED)):
        return STAY, ""
    if weapon := odds.best_weapon(world, unit):
        return _firing_position(world, unit, weapon, enemies)
    is_fit = is_spared(world, unit) or unit["hp"] > _BADLY_HURT
    return (moves.to_figure(enemies[0]) if is_fit and world.stats(unit)["melee"] else STAY), ""


def _patient_in_reach(world: World, unit: Unit) -> Unit | None:
    if not any(world.item(key)["kind"] == "heal" for key in unit["items"]):
        return None
    reach = move_allowance(world, unit) + TOUCH
    patients = [
        rick
        for rick in world.ricks()
        if rick is not unit and world.stats(rick)["hp"] - rick["hp"] >= _BADLY_HURT
        if "moved" in rick or world.ruler.touches(world, unit, rick)
        if ground(world).touches(where(unit), where(rick), reach)
    ]
    return min(patients, key=lambda rick: rick["hp"], default=None)


def _cover_near(world: World, unit: Unit) -> list[Point]:
    terrain, start, others = ground(world), where(unit), all_but(world, unit)
    spots = sorted(terrain.cover_squares, key=lambda at: dist(start, at))
    return [at for at in spots[: 3 * _SPOTS_WEIGHED] if at != start and not overlaps(at, others)]


def _firing_position(
    world: World, unit: Unit, weapon: Item, enemies: list[Unit]
) -> tuple[Destination, str]:
    """This round's odds count, but the next rounds' count for more, and so does shelter."""
    terrain, start, others = ground(world), where(unit), all_but(world, unit)

    def best_odds(at: Point) -> int:
        there = odds.standing_at(unit, at)
        return max(odds.percent(world, there, weapon, enemy) for enemy in enemies)

    def worth(at: Point) -> int:
        shelter = sum(terrain.in_cover(at, where(enemy)) for enemy in enemies)
        return 3 * best_odds(at) + 15 * shelter - 10 * odds.cm_started(start, at)

    move = move_allowance(world, unit)
    in_reach = [
        at
        for at in _cover_near(world, unit)
        if dist(start, at) <= move and terrain.can_slide(start, at, others)
    ]
    best = max([start, *in_reach[:_SPOTS_WEIGHED]], key=worth)
    if best_odds(best) <= odds.EVEN:
        return moves.to_figure(enemies[0]), ""
    if best != start:
        return list(best), "Into cover"
    return STAY, "Stay in cover" if terrain.beside_prop(start) else "Stay and aim"


def other_moves(world: World, unit: Unit, proposed: Plan) -> list[Plan]:
    """The best of each kind come first, so that an ordinary change is few presses away."""
    key, start, terrain = unit["id"], where(unit), ground(world)

    def plan(name: str, to: Destination, label: str) -> Plan:
        return Plan(name, label, moves.go(key, to, True))

    def to_place(fixture: FixtureState) -> Plan:
        cm = round(min(jobs.way_length(world, start, place_of(world, fixture)), 999))
        note = (
            "locked" if fixture["locked"] else "leave" if fixture["kind"] == "exit" else f"{cm} cm"
        )
        to = moves.to_place(fixture)
        return plan(to, to, f"{capital(fixture['name'])}: {note}")

    def to_figure(other: Unit) -> Plan:
        to, cm = moves.to_figure(other), round(dist(start, where(other)))
        return plan(to, to, f"To {short_name(other)}: {cm} cm")

    def fresh(plans: list[Plan]) -> list[Plan]:
        return [it for it in plans if it.call.arguments[1] not in proposed.call.arguments[1:2]]

    fixtures = [it for it in world.state["fixtures"] if it["kind"] == "exit" or not it["used"]]
    fixtures.sort(
        key=lambda it: (it["locked"], it["kind"] == "exit", dist(start, place_of(world, it)))
    )
    places = fresh([to_place(fixture) for fixture in fixtures[:_PLACES_LISTED]])
    enemies = nearest(unit, world.hostiles(), _ENEMIES_WEIGHED)
    spots = _cover_near(world, unit)
    spots.sort(key=lambda at: not any(terrain.in_cover(at, where(it)) for it in enemies[:2]))
    covers = fresh(
        [
            plan(f"cover:{terrain.square(at)}", list(at), f"Cover at {terrain.square(at)}")
            for at in spots[:3]
        ]
    )
    friends = nearest(unit, (it for it in world.side(hostile=False) if it is not unit), 2)
    figures = fresh([to_figure(other) for other in (*enemies[:1], *friends, *enemies[1:2])])
    stay = [] if proposed.verb == "Stay" else [plan(STAY, STAY, "Stay put")]
    through = [
        plan(f"portal:{n}", f"portal:{n}", f"Through the portal: {terrain.square(leg.end)}")
        for n, leg in enumerate(passages(world, unit), 1)
    ]
    likely = 3 - len(stay)
    plans = [*through, *places[:likely], *covers[:1], *figures[:1], *stay]
    plans += [*places[likely:], *covers[1:2], *figures[1:]]
    plans.append(Plan("elsewhere", "Elsewhere...", deeds.do(key, moves.MOVE.id, "", {})))
    if unit_actions.allowed_items(world, deeds.HAND_OVER, unit):
        hand_over = deeds.do(key, deeds.HAND_OVER.id, "", {})
        plans.append(Plan(deeds.HAND_OVER.id, f"{deeds.HAND_OVER.label}...", hand_over))
    return plans
