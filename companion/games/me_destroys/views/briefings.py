"""Full mode's screen: the last result, then what matters in this phase."""

from companion.engine.view import Callout, Callouts, Panel, Text
from companion.games.me_destroys.actions import unit_actions
from companion.games.me_destroys.model.state import Unit
from companion.games.me_destroys.model.wording import LONGEST_BADGE, short_name, with_conditions
from companion.games.me_destroys.model.world import World
from companion.games.me_destroys.rules import campaign, health, spawning
from companion.games.me_destroys.rules.conditions import move_allowance
from companion.games.me_destroys.views import panels, rosters
from companion.text.messages import commas, joined, labelled, msg, msg_in

_SWAMPED_PER_CHARACTER = 3
_MOST_NAMED = 8  # in one group; the rest can be looked up


def pressure(world: World) -> list[Panel]:
    """A warning when the board is being swamped or is running empty."""
    hostiles, standing = len(world.hostiles()), len(world.side(hostile=False))
    if hostiles > _SWAMPED_PER_CHARACTER * max(standing, 1):
        return [
            Text(
                msg(
                    "Swamped: {enemies} against {characters}", enemies=hostiles, characters=standing
                ),
                "warning",
            )
        ]
    # The first round usually spawns nothing, so an empty board is no news then.
    if not hostiles and world.state["round"] > 1 and not campaign.is_clear(world):
        return [Text(msg("Running empty"), "warning")]
    return []


def scene(world: World) -> list[Panel]:
    result = panels.result_panels(world)
    alerts = _alerts(world)
    if not world.state["shown"].get("briefing"):
        return [*result, *_callouts(alerts), *_still_to_act(world)]
    match world.state["phase"]:
        case "ready":
            rest = panels.set_up_panels(world) + rosters.roster(world, world.party())
        case "spawn":
            rest = pressure(world)
            rest += [panels.forecast(world)] if spawning.open_chambers(world) else []
        case "meeseeks_move":
            rest = _callouts(_portals_collapsing(world, hostile=True) + _headings(world))
        case "meeseeks_act":
            rest = rosters.roster(world, world.hostiles())
        case "players_move":
            alerts += _respawns(world) + _portals_collapsing(world, hostile=False) + _hackers(world)
            rest = rosters.roster(world, world.party()) + _allowances(world)
        case _:
            alerts += panels.lapse_warnings(world)
            rest = rosters.roster(world, world.party())
    return [*result, *_callouts(alerts), *rest]


def _callouts(items: list[Callout]) -> list[Panel]:
    return [Callouts(tuple(items))] if items else []


def _alerts(world: World) -> list[Callout]:
    """What waits for the GM, in any phase."""
    alerts = []
    if seekers := [u["name"] for u in world.party() if u.get("cover") == "asked"]:
        alerts.append(
            Callout(
                msg_in("badge", "GM"),
                msg("The GM must rule on cover: {names}", names=commas(seekers)),
            )
        )
    if world.state["round"] and campaign.is_clear(world):
        won = Callout(msg_in("badge", "WIN"), msg("Board clear! The GM can declare victory"))
        leave = Callout(msg_in("badge", "GO"), msg("Board clear! Get the Ricks to an exit"))
        alerts.append(won if campaign.can_be_won(world) else leave)
    return alerts


def _still_to_act(world: World) -> list[Panel]:
    if world.state["phase"] != "players_act":
        return []
    waiting = unit_actions.yet_to_act(world)
    if not waiting:
        return []
    # More would take a second line, and the tap's hint counts them.
    names = [Text(msg("Still to act: {names}", names=commas(map(short_name, waiting))), "note")]
    return _callouts(panels.lapse_warnings(world)) + (names if len(waiting) <= 3 else [])


def _headings(world: World) -> list[Callout]:
    """The crowd, grouped by how far it goes and where."""
    groups: dict[str, list[str]] = {}
    for unit in world.hostiles():
        groups.setdefault(_orders(world, unit), []).append(short_name(unit))
    return [_heading(heading, names) for heading, names in groups.items()]


def _orders(world: World, unit: Unit) -> str:
    cm, heading = move_allowance(world, unit), rosters.heading_of(world, unit)
    if "goal" not in unit:
        return with_conditions(commas([msg("{cm} cm", cm=cm), heading]), unit)
    # Translators: how far a Meeseeks moves and where, such as "4 cm to the exit".
    return with_conditions(msg("{cm} cm {heading}", cm=cm, heading=heading), unit)


def _allowances(world: World) -> list[Panel]:
    movers: dict[int, list[str]] = {}
    for unit in world.side(hostile=False):
        movers.setdefault(move_allowance(world, unit), []).append(short_name(unit))
    usual = max(movers, key=lambda cm: len(movers[cm]), default=0)
    others = [
        msg("{names} {cm} cm", names=commas(names), cm=cm)
        for cm, names in movers.items()
        if cm != usual
    ]
    return (
        [Text(joined("; ", [msg("Move up to {cm} cm", cm=usual), *others]), "note")]
        if movers
        else []
    )


def _heading(heading: str, names: list[str]) -> Callout:
    if len(names) == 1 and len(names[0]) <= LONGEST_BADGE:
        return Callout(names[0], heading)
    text = labelled(commas(names), heading) if len(names) <= _MOST_NAMED else heading
    return Callout(f"×{len(names)}", text)


def _respawns(world: World) -> list[Callout]:
    return [
        Callout(msg_in("badge", "IN"), msg("{name} may respawn", name=unit["name"]))
        for unit in world.party()
        if not unit["hp"] and not health.respawn_rule(world, unit)
    ]


def _portals_collapsing(world: World, hostile: bool) -> list[Callout]:
    return [
        Callout("!", msg("{name}'s portal collapses after this move", name=portal["caster"]))
        for portal in world.state["portals"]
        if portal["hostile"] == hostile
    ]


def _hackers(world: World) -> list[Callout]:
    hacking = {f["hack"]["by"]: f["name"] for f in world.state["fixtures"] if "hack" in f}
    return [
        Callout(
            "!",
            msg("{name} must stay at {terminal}", name=unit["name"], terminal=hacking[unit["id"]]),
        )
        for unit in world.party()
        if unit["id"] in hacking
    ]
