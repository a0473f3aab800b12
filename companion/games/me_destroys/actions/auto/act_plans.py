"""What a character could do with its action, the best first."""

from collections.abc import Iterator
from math import dist
from typing import Any

from companion.engine.calls import ActionCall, action
from companion.engine.prompts import Refusal
from companion.games.me_destroys.actions import combat, proposals, tasks
from companion.games.me_destroys.actions.auto import deeds, meeseeks, moves
from companion.games.me_destroys.actions.auto.plan import Plan
from companion.games.me_destroys.actions.unit_actions import UnitAction, allowed_items
from companion.games.me_destroys.model.geometry.shapes import RADIUS
from companion.games.me_destroys.model.positions import ground, in_blast, nearest, place_of, where
from companion.games.me_destroys.model.scenario import NO_ITEM, Item
from companion.games.me_destroys.model.state import Unit
from companion.games.me_destroys.model.wording import dice_formula, short_name, the
from companion.games.me_destroys.model.world import World
from companion.games.me_destroys.rules import hacking, jobs, odds, units
from companion.games.me_destroys.rules.context import BoardContext
from companion.games.me_destroys.rules.spawning import is_purposeless

# In HP, as are all the worths.
A_JOB, _A_RECRUIT, _A_KILL, _A_SHORT_CUT, _FLATTERY = 50, 20, 5, 3, 2
_A_GRENADE_KEPT = 3
_UNWISE = -1

_ABOUT_TO_ESCAPE = 14  # cm from its exit
_FAR_ENOUGH_FOR_A_PORTAL = 3  # rounds on foot
_THROWS_WEIGHED = 8


def actions_for(world: World, unit: Unit) -> list[Plan]:
    plans = [
        Plan("pass", "Do nothing", deeds.do_nothing(unit["id"]), "Wait"),
        *_tasks(world, unit),
        *_attacks(world, unit),
        *_throws(world, unit),
        *_care(world, unit),
        *_portals(world, unit),
    ]
    return sorted(plans, key=lambda plan: -plan.worth)


def varied(plans: list[Plan]) -> list[Plan]:
    """Shots at a crowd would bury all else, so the rest of them wait behind the other kinds."""
    shots = [plan for plan in plans if plan.verb == "Shoot"]
    rest = [plan for plan in plans if plan.verb != "Shoot"]
    firsts = list({plan.verb: plan for plan in reversed(rest)}.values())
    early = [*shots[: max(2, 5 - len(firsts))], *firsts]
    return sorted(plans, key=lambda plan: plan not in early)


def _call(unit: Unit, deed: UnitAction, item: Item = NO_ITEM, **given: Any) -> ActionCall:
    return deeds.do(unit["id"], deed.id, item["id"], given)


def _tasks(world: World, unit: Unit) -> Iterator[Plan]:
    for fixture in hacking.within_reach(world, unit, "terminal", "button"):
        key, name, at = fixture["id"], the(fixture["name"]), place_of(world, fixture)
        wanted = (
            "hack" in fixture
            or unit.get("bound") == moves.to_place(fixture)
            or jobs.is_needed(world, fixture)
            or (jobs.has_supplies(world, fixture) and world.kind(unit) == "rick")
        )
        worth = A_JOB + ("hack" in fixture) if wanted else _UNWISE
        if fixture["kind"] == "button":
            if not hacking.fixture_rule(fixture) and allowed_items(world, tasks.PRESS, unit):
                call = _call(unit, tasks.PRESS, fixture=key)
                yield Plan(f"press:{key}", f"Press {name}", call, "Press", worth, at)
        elif world.stats(unit)["hack"] and not hacking.hacking_rule(world, fixture, unit["id"]):
            label = f"Hack {name}: {hacking.progress(fixture)}"
            yield Plan(
                f"hack:{key}", label, _call(unit, tasks.HACK, terminal=key), "Hack", worth, at
            )


def _worth_of_a_hit(world: World, enemy: Unit, die: int, bonus: int) -> float:
    """More for one that is nearly destroyed, and most for one that is about to escape."""
    kills = min(max(die + bonus - enemy["hp"] + 1, 0) / max(die, 1), 1)
    wounds = 1 - enemy["hp"] / max(world.stats(enemy)["hp"], enemy["hp"])
    worth = min(odds.average(die, bonus), enemy["hp"]) + _A_KILL * kills + wounds
    sought = meeseeks.fixture_sought(world, enemy)
    if sought and sought["kind"] == "exit":
        is_close = dist(where(enemy), place_of(world, sought)) < _ABOUT_TO_ESCAPE
        return worth * (3 if is_close else 1.3)
    return worth / 2 if is_purposeless(enemy) else worth


def _wounds(world: World, enemy: Unit) -> str:
    return f" ({enemy['hp']} HP)" if enemy["hp"] < world.stats(enemy)["hp"] else ""


def _attacks(world: World, unit: Unit) -> Iterator[Plan]:
    enemies, weapons = world.hostiles(), allowed_items(world, combat.SHOOT, unit)
    for weapon in weapons:
        using = f" with {weapon['name']}" if len(weapons) > 1 else ""
        for enemy in enemies:
            if world.ruler.sees(world, unit, enemy):
                chance = odds.percent(world, unit, weapon, enemy)
                hit = _worth_of_a_hit(world, enemy, weapon["die"], weapon["bonus"])
                yield Plan(
                    f"shoot:{enemy['id']}{':' + weapon['id'] if using else ''}",
                    f"Shoot {short_name(enemy)}{using}: {chance}%{_wounds(world, enemy)}",
                    _call(unit, combat.SHOOT, weapon, target=enemy["id"]),
                    "Shoot",
                    hit * chance / 100,
                    where(enemy),
                    f"{chance}%",
                )
    die = world.stats(unit)["melee"]
    for enemy in (it for it in enemies if world.ruler.touches(world, unit, it)):
        key, name, at = enemy["id"], short_name(enemy), where(enemy)
        if die:
            label, worth = (
                f"Hit {name}: D{die}{_wounds(world, enemy)}",
                _worth_of_a_hit(world, enemy, die, 0),
            )
            yield Plan(
                f"melee:{key}", label, _call(unit, combat.MELEE, target=key), "Hit", worth, at
            )
        if is_purposeless(enemy) and units.party_has_room(world) and "errand" not in unit:
            call = _call(unit, deeds.RECRUIT, target=key, use=deeds.FIGHT)
            yield Plan(
                f"recruit:{key}", f"Recruit {name} to fight", call, "Recruit", _A_RECRUIT, at
            )
            call = _call(unit, deeds.RECRUIT, target=key)
            yield Plan(f"errand:{key}", f"Recruit {name} for...", call, "Send")


def _throws(world: World, unit: Unit) -> Iterator[Plan]:
    for grenade in allowed_items(world, deeds.GRENADE, unit):
        die, bonus, name = grenade["die"], grenade["bonus"], grenade["name"]
        worths = {it["id"]: _worth_of_a_hit(world, it, die, bonus) for it in world.hostiles()}
        in_range = (
            it
            for it in world.hostiles()
            if not deeds.throwing_rule(world, unit, grenade, where(it))
        )
        throws = []
        for enemy in nearest(unit, in_range, _THROWS_WEIGHED):
            at = where(enemy)
            caught = [it for it in in_blast(world, at, grenade["radius"]) if it["hostile"]]
            # It may drift, so a friend just outside the ring is at risk too.
            at_risk = sum(
                not it["hostile"] for it in in_blast(world, at, grenade["radius"] + RADIUS)
            )
            worth = 0.8 * sum(worths[it["id"]] for it in caught) - _A_GRENADE_KEPT
            worth -= 2 * odds.average(die, bonus) * at_risk
            risk = ", and a friend" if at_risk else ""
            label = f"{name} at {short_name(enemy)}: catches {len(caught)}{risk}"
            call = _call(unit, deeds.GRENADE, grenade, aim=list(at))
            throws.append(Plan(f"throw:{grenade['id']}", label, call, "Throw", worth, at))
        if throws:
            yield max(throws, key=lambda plan: plan.worth)
        if worths:
            call = _call(unit, deeds.GRENADE, grenade)
            yield Plan(f"aim:{grenade['id']}", f"Aim {name}...", call, "Throw", 10 * _UNWISE)


def _care(world: World, unit: Unit) -> Iterator[Plan]:
    def lost(other: Unit) -> int:
        return world.stats(other)["hp"] - other["hp"]

    for medicine in allowed_items(world, tasks.INJECT, unit):
        amount = odds.average(medicine["die"], medicine["bonus"])
        for patient in tasks.allies_touching(world, unit):
            if lost(patient) > 0 or world.house.overheal:
                worth = min(amount, lost(patient)) * (1 if world.kind(patient) == "rick" else 0.4)
                formula = dice_formula(medicine["die"], medicine["bonus"])
                yield Plan(
                    f"inject:{patient['id']}:{medicine['id']}",
                    f"Heal {patient['name']}: +{formula} ({patient['hp']} HP)",
                    _call(unit, tasks.INJECT, medicine, patient=patient["id"]),
                    "Heal",
                    worth * (0.8 if lost(patient) >= amount else 0.4),
                    where(patient),
                )
    for rick in world.ricks() if allowed_items(world, tasks.FLATTER, unit) else ():
        if lost(rick) > 0 or world.house.overheal:
            is_safe = rick["hp"] > tasks.FLATTERY_HARM and lost(rick) >= tasks.FLATTERY_HARM
            yield Plan(
                f"flatter:{rick['id']}",
                f"Flatter {rick['name']} ({rick['hp']} HP)",
                _call(unit, tasks.FLATTER, target=rick["id"]),
                "Flatter",
                _FLATTERY + lost(rick) / 20 if is_safe else _UNWISE,
                where(rick),
            )


def _portals(world: World, unit: Unit) -> Iterator[Plan]:
    for gun in allowed_items(world, deeds.PORTAL_GUN, unit):
        job = moves.fixture_at(world, unit.get("bound")) or jobs.share_out(world).get(unit["id"])
        if job and jobs.rounds_away(world, unit, place_of(world, job)) >= _FAR_ENOUGH_FOR_A_PORTAL:
            aim = deeds.landing_by(world, job)
            if ground(world).fits(aim) and deeds.hour_to_cast(world, unit, aim):
                call = _call(unit, deeds.PORTAL_GUN, gun, aim=list(aim))
                yield Plan(
                    "portal", f"Portal to {the(job['name'])}", call, "Fire", _A_SHORT_CUT, aim
                )
        call = _call(unit, deeds.PORTAL_GUN, gun)
        yield Plan(f"aim:{gun['id']}", f"Aim the {gun['name']}...", call, "Fire", _UNWISE)


@action("act_at_point")
def act_at_point(play: BoardContext, key: str, point: list[float]) -> None:
    """The best thing to do to whatever is there."""
    unit, at = proposals.standing(play, key), moves.on_the_board(play, (point[0], point[1]))
    aimed = [plan for plan in actions_for(play, unit) if plan.at and plan.verb != "Throw"]
    near = [(dist(at, plan.at), plan) for plan in aimed if plan.at]
    distance, plan = min(near, key=lambda pair: pair[0], default=(0, None))
    if plan is None or distance > 1.5 * RADIUS:
        other = moves.figure_under(play, at)
        if other and other["hostile"] and not play.ruler.sees(play, unit, other):
            raise Refusal(f"{unit['name']} cannot see {short_name(other)}: a wall is in the way.")
        raise Refusal(f"{unit['name']} can do nothing there. Point at a target, or use the list.")
    deeds.do.run(play, *plan.call.arguments)
