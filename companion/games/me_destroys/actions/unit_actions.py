"""What one figure does on its turn: who may do it now, and the rule that forbids the rest."""

from collections.abc import Callable, Iterable, Iterator
from typing import NamedTuple

from companion.engine.calls import ActionCall
from companion.engine.prompts import Option
from companion.games.me_destroys.actions.tools import Tool
from companion.games.me_destroys.model.scenario import NO_ITEM, Item
from companion.games.me_destroys.model.state import Phase, Unit
from companion.games.me_destroys.model.world import World
from companion.games.me_destroys.rules.context import BoardContext
from companion.games.me_destroys.rules.cover import choose_with_cover
from companion.text.messages import labelled, msg

MOVING: tuple[Phase, ...] = ("spawn", "meeseeks_move", "players_move")
ACTING: tuple[Phase, ...] = ("meeseeks_act", "players_act")
MEESEEKS_TURN: tuple[Phase, ...] = ("spawn", "meeseeks_move", "meeseeks_act")
PLAYERS_TURN: tuple[Phase, ...] = ("players_move", "players_act")


class UnitAction(NamedTuple):
    id: str
    label: str
    who: str  # the question
    run: Callable[[BoardContext, Unit, Item], None]
    phases: tuple[Phase, ...] = ACTING
    takes_action: bool = True
    item: str = ""  # it needs an item of the same kind as this built-in one
    needs: Callable[[World], object] = lambda world: True  # it is listed only while this is true
    suits: Callable[[World, Unit], object] | None = None  # and for a figure of whom this is
    rule: Callable[[World, Unit, Item], str] = lambda world, unit, item: ""
    always_listed: bool = False  # out of its phase or without its item too, with the rule
    cover_counts: bool = False
    done: Callable[[Unit], str] = lambda unit: ""  # marks one who has done it, and may do so again
    caution: str = ""  # a phone asks this first


def actions_left(world: World, unit: Unit) -> int:
    return world.stats(unit)["actions"] + unit.get("inspired", False) - unit.get("acted", 0)


def _rule(world: World, action: UnitAction, unit: Unit, item: Item) -> str:
    phase = world.state["phase"]
    if phase not in (MEESEEKS_TURN if unit["hostile"] else PLAYERS_TURN):
        if unit["hostile"]:
            return msg("It is not the Meeseeks' phase.")
        return msg("It is not the players' phase.")
    if phase not in action.phases:
        if phase in MOVING:
            return msg("Everyone moves before anyone acts.")
        return (
            msg("That belongs to the players' phase.")
            if action.takes_action
            else msg("Movement is over.")
        )
    if action.takes_action and actions_left(world, unit) <= 0:
        return msg("{name} has no action left this round.", name=unit["name"])
    if action.item and item["id"] not in unit["items"]:
        if item["kind"] == "weapon":
            return msg("{name} has no weapon.", name=unit["name"])
        return msg("{name} has no {item}.", name=unit["name"], item=item["name"])
    return action.rule(world, unit, item)


def _usable(world: World, action: UnitAction, unit: Unit) -> list[Item]:
    """What it could do the action with; nothing if the action does not suit it."""
    if action.suits and not action.suits(world, unit):
        return []
    if not action.item:
        return [NO_ITEM]
    usual = world.item(action.item)
    held = [item for item in map(world.item, unit["items"]) if item["kind"] == usual["kind"]]
    return held or ([usual] if world.widened or action.always_listed else [])


def _ways(
    world: World, action: UnitAction, units: Iterable[Unit]
) -> Iterator[tuple[Option, tuple[Unit, Item]]]:
    """Figure and item are one choice, which keeps a shot to four answers."""
    for unit in units:
        items = _usable(world, action, unit)
        for item in items:
            key, label = unit["id"], unit["name"]
            if len(items) > 1:
                key, label = f"{key}:{item['id']}", labelled(label, item["name"])
            if done := action.done(unit):
                label = labelled(label, done)
            yield Option(key, label, _rule(world, action, unit, item)), (unit, item)


def _verdict(world: World, action: UnitAction, units: Iterable[Unit]) -> str | None:
    """None when it suits none of these figures; else what forbids it to them all, if anything."""
    first_rule = None
    for unit in units:
        for item in _usable(world, action, unit):
            if not (rule := _rule(world, action, unit, item)):
                return ""
            first_rule = first_rule or rule
    return first_rule


def against_all(rules: Iterable[str]) -> str:
    """The first of several things' rules, unless one of them is free of any."""
    first_rule = ""
    for rule in rules:
        if not rule:
            return ""
        first_rule = first_rule or rule
    return first_rule


def due(world: World, actions: Iterable[UnitAction]) -> list[UnitAction]:
    """Those that this phase and this board allow for."""
    phase = world.state["phase"]
    return [d for d in actions if (d.always_listed or phase in d.phases) and d.needs(world)]


def options(world: World, actions: Iterable[UnitAction], units: list[Unit]) -> list[Option]:
    """The actions that are worth listing for these figures."""
    carried = {world.item(key)["kind"] for key in {key for u in units for key in u["items"]}}
    listed = []
    for action in actions:
        if (
            action.item
            and not action.always_listed
            and world.item(action.item)["kind"] not in carried
        ):
            continue
        if (rule := _verdict(world, action, units)) is not None:
            listed.append(
                Option(action.id, action.label, rule, ActionCall(action.id), action.caution)
            )
    return listed


def whose_turn(world: World) -> list[Unit]:
    return world.side(hostile=world.state["phase"] in MEESEEKS_TURN)


def yet_to_act(world: World) -> list[Unit]:
    if world.state["phase"] not in ACTING:
        return []
    return [unit for unit in whose_turn(world) if actions_left(world, unit) > 0]


def allowed_items(world: World, action: UnitAction, unit: Unit) -> list[Item]:
    """What it may do the action with now. One that needs nothing is done with `NO_ITEM`."""
    return [item for item in _usable(world, action, unit) if not _rule(world, action, unit, item)]


def perform(action: UnitAction, play: BoardContext, by: str = "") -> None:
    """`by` is a figure's id, when that need not be asked."""
    if by := by or play.seat:
        units = [unit for unit in play.standing() if unit["id"] == by]
    else:
        units = play.standing() if play.widened else whose_turn(play)
    ways = list(_ways(play, action, units))
    usual = _next_in_turn(play, action, ways)
    if action.cover_counts:
        unit, item = choose_with_cover(play, "who", action.who, ways, usual)
    else:
        unit, item = play.choose("who", action.who, ways, usual)
    take_turn(play, action, unit)
    action.run(play, unit, item)


def take_turn(play: BoardContext, action: UnitAction, unit: Unit) -> None:
    play.state["last_actor"] = unit["id"]
    if action.takes_action:
        unit["acted"] = unit.get("acted", 0) + 1


def _next_in_turn(
    world: World, action: UnitAction, ways: list[tuple[Option, tuple[Unit, Item]]]
) -> str:
    """The first row that is still to do, going on from the figure that was used last."""
    last = world.state.get("last_actor")
    start = next((at for at, (_, (unit, _)) in enumerate(ways) if unit["id"] == last), 0)
    for option, (unit, _) in ways[start:] + ways[:start]:
        if not (option.disabled or action.done(unit)):
            return option.id
    return ""


def tool_for(action: UnitAction) -> Tool:
    """The action as the GM's list of overrules offers it: at any time, to anyone it suits."""

    def needs(world: World) -> bool:
        suited = (not action.suits or action.suits(world, unit) for unit in world.standing())
        return bool(action.needs(world)) and any(suited)

    return Tool(
        action.id, action.label, lambda play: perform(action, play), needs, caution=action.caution
    )
