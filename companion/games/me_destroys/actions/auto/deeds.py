"""What a figure can do on the map: full mode's actions, but for those that must be aimed or run."""

from collections.abc import Sequence
from math import dist
from typing import Any

from companion.engine.actions import Impossible
from companion.engine.calls import action
from companion.engine.prompts import Option, Refusal
from companion.games.me_destroys.actions import (
    combat,
    movement,
    portals,
    proposals,
    tasks,
    unit_actions,
)
from companion.games.me_destroys.actions.auto import moves
from companion.games.me_destroys.model.geometry.lattice import free_spots
from companion.games.me_destroys.model.geometry.shapes import Point, toward
from companion.games.me_destroys.model.positions import (
    all_but,
    by_the_clock,
    ground,
    in_blast,
    nearest,
    place_of,
    where,
)
from companion.games.me_destroys.model.scenario import NO_ITEM, Item
from companion.games.me_destroys.model.state import FixtureState, Unit
from companion.games.me_destroys.model.wording import listed, short_name, the
from companion.games.me_destroys.model.world import World
from companion.games.me_destroys.rules import inventory, jobs, placing, rolls
from companion.games.me_destroys.rules.context import BoardContext
from companion.games.me_destroys.rules.portals import close_portal
from companion.games.me_destroys.rules.spawning import is_purposeless

_PORTAL_AHEAD = 3  # cm
_BOUNCE = 0.25  # cm by which a drifting grenade is drawn back until no wall is in its way
FIGHT = "fight"


def _aim(
    play: BoardContext, unit: Unit, text: str, points: Sequence[tuple[Option, Point]]
) -> Point:
    choices: list[tuple[Option, Point | None]] = [*points, (moves.A_SQUARE, None)]
    chosen = play.point("aim", text, choices)
    return moves.on_the_board(play, chosen or moves.ask_square(play, where(unit)))


def throwing_rule(world: World, thrower: Unit, grenade: Item, at: Point) -> str:
    if dist(where(thrower), at) > grenade["range"]:
        return f"{grenade['name']} has a range of {grenade['range']} cm."
    return "" if ground(world).sees(where(thrower), at) else "A wall is in the way."


def _throw(play: BoardContext, thrower: Unit, grenade: Item) -> None:
    terrain, enemies = ground(play), play.side(hostile=not thrower["hostile"])
    choices = []
    for enemy in nearest(thrower, enemies, len(enemies)):
        caught = listed(map(short_name, in_blast(play, where(enemy), grenade["radius"])))
        rule = throwing_rule(play, thrower, grenade, where(enemy))
        label = f"At {short_name(enemy)}: catches {caught}"
        choices.append((Option(enemy["id"], label, rule), where(enemy)))
    choices.sort(key=lambda choice: bool(choice[0].disabled))
    aim = _aim(play, thrower, f"Throw {grenade['name']} where?", choices)
    if not play.lifted and (rule := throwing_rule(play, thrower, grenade, aim)):
        raise Refusal(rule)
    inventory.take_item(thrower, grenade)
    if combat.fumbles(play, thrower, grenade):
        return
    hour, cm = rolls.scatter_grenade(play, f"{thrower['name']}'s {grenade['name']}")
    landing, drift = by_the_clock(aim, hour, cm), float(cm)
    while not (terrain.holds(landing) and terrain.sees(aim, landing)):
        drift -= _BOUNCE
        landing = toward(aim, landing, drift)
    play.shown.setdefault("arrows", []).append(("hit", *where(thrower), *landing))
    play.shown["blast"] = (*landing, grenade["radius"])
    combat.harm(play, in_blast(play, landing, grenade["radius"]), grenade, thrower["id"])


def _cast(play: BoardContext, caster: Unit, gun: Item) -> None:
    terrain, start = ground(play), where(caster)
    fixtures = [*jobs.usable(play), *play.fixtures("exit")]
    places = [(Option(it["id"], f"To {the(it['name'])}"), landing_by(play, it)) for it in fixtures]
    aim = _aim(play, caster, "Open the far end where?", places)
    if not terrain.fits(aim):
        raise Refusal(f"A portal has no room at {terrain.square(aim)}. Choose open floor.")
    if (hour := hour_to_cast(play, caster, aim)) is None:
        raise Impossible(f"A portal needs {_PORTAL_AHEAD} cm of floor in front of its caster.")
    portals.discharge(play, caster)
    if combat.slips(play, caster, gun):
        for rick in play.ruler.caught_by_fumble(play, caster, gun) or ():
            for spot in free_spots(terrain, aim, all_but(play, rick)):
                text = f"{rick['name']} drops through, to {placing.put(play, rick, spot)}"
                play.tell("passage", "!!!", text, "portal")
                movement.leave_position(play, rick)
        return
    drift, cm, facing = rolls.scatter_portal(play, f"{caster['name']}'s portal")
    near, far = by_the_clock(start, hour, _PORTAL_AHEAD), by_the_clock(aim, drift, cm)
    portal = portals.open_portal(play, caster)
    portal["ends"] = [(*near, (hour + 5) % 12 + 1), (*far, facing)]
    if terrain.fits(far):
        squares = f"{terrain.square(near)} to {terrain.square(far)}"
        play.tell("portal_open", "ON", f"The portal is open, from {squares}")
    else:
        close_portal(play, portal, "collapses out of play")


def landing_by(world: World, fixture: FixtureState) -> Point:
    """Open floor near it. Fixtures are often by a wall, where any drift would lose the portal."""
    terrain, at = ground(world), place_of(world, fixture)

    def room(spot: Point) -> int:
        return sum(terrain.fits(by_the_clock(spot, hour, 3)) for hour in range(2, 13, 2))

    return max(free_spots(terrain, at, count=9), key=room, default=at)


def hour_to_cast(world: World, caster: Unit, aim: Point) -> int | None:
    """The direction nearest to `aim` in which there is floor for the near end."""
    start, others = where(caster), all_but(world, caster)
    ends = {hour: by_the_clock(start, hour, _PORTAL_AHEAD) for hour in range(1, 13)}
    free = [hour for hour, end in ends.items() if ground(world).can_slide(start, end, others)]
    return min(free, key=lambda hour: dist(ends[hour], aim), default=None)


def _recruit(play: BoardContext, recruiter: Unit, _: Item) -> None:
    meeseeks = tasks.choose_recruit(play, recruiter)
    errands: dict[str, tuple[str, moves.Destination | None]] = {
        FIGHT: ("Fight the others", None),
        "guard": ("Guard this spot", list(where(meeseeks))),
    }
    for fixture in play.fixtures("button", "exit"):
        if fixture["kind"] == "exit" or fixture in jobs.usable(play):
            verb = "Block" if fixture["kind"] == "exit" else "Press"
            to = moves.to_place(fixture)
            errands[to] = f"{verb} {the(fixture['name'])}", to
    labels = {"character": "Play it as a character"} | {key: it[0] for key, it in errands.items()}
    errand, bound = errands.get(
        play.choose_label("use", f"And {meeseeks['name']}?", labels), ("", None)
    )
    tasks.enlist(play, recruiter, meeseeks, errand)
    if bound:
        meeseeks["bound"] = bound


def _recruit_rule(world: World, unit: Unit, _: Item) -> str:
    near = (it for it in world.hostiles() if world.ruler.touches(world, unit, it))
    return "" if any(map(is_purposeless, near)) else "No purposeless Meeseeks is touching it."


def _hand_over_rule(world: World, unit: Unit, _: Item) -> str:
    return "" if tasks.allies_touching(world, unit) else "No other character is touching it."


GRENADE = combat.GRENADE._replace(run=_throw)
PORTAL_GUN = portals.PORTAL_GUN._replace(run=_cast)
RECRUIT = tasks.RECRUIT._replace(run=_recruit, rule=_recruit_rule)
HAND_OVER = tasks.HAND_OVER._replace(rule=_hand_over_rule)
DEEDS = (
    moves.MOVE,
    combat.SHOOT,
    combat.MELEE,
    tasks.HACK,
    tasks.PRESS,
    GRENADE,
    PORTAL_GUN,
    tasks.INJECT,
    tasks.FLATTER,
    RECRUIT,
    movement.EXIT,
    HAND_OVER,
)
_BY_ID = {deed.id: deed for deed in DEEDS}


@action("deed")
def do(play: BoardContext, key: str, deed_id: str, item_id: str, given: dict[str, Any]) -> None:
    """One of DEEDS, with the answers that a proposal has `given`. It asks for any others."""
    deed, item = _BY_ID[deed_id], play.item(item_id) if item_id else NO_ITEM
    unit = proposals.take_turn(play, deed, key, item)
    with play.told(given):
        deed.run(play, unit, item)


@action("pass")
def do_nothing(play: BoardContext, key: str) -> None:
    unit = proposals.standing(play, key)
    unit["acted"] = unit.get("acted", 0) + max(0, unit_actions.actions_left(play, unit))
    play.tell("pass", "-", f"{unit['name']} waits")
