"""Poison, fire, jams, handicaps and the GM's own modifiers, once they are on a unit."""

from companion.games.me_destroys.model import badges
from companion.games.me_destroys.model.names import short_name
from companion.games.me_destroys.model.scenario import Modifier
from companion.games.me_destroys.model.state import Condition, Unit
from companion.games.me_destroys.model.world import World
from companion.games.me_destroys.rules.context import BoardContext
from companion.games.me_destroys.rules.health import hurt
from companion.games.me_destroys.rules.rolls import Amount, accuracy_label
from companion.text.messages import labelled, msg, plural, with_notes

MOST_CONDITIONS = 8


def attach(unit: Unit, modifier: Modifier) -> None:
    """The same modifier again restarts its countdown. Past the ceiling, the oldest goes."""
    others = [held for held in unit.get("conditions", ()) if held["id"] != modifier["id"]]
    new: Condition = {**modifier, "left": modifier["rounds"]}
    unit["conditions"] = [*others, new][-MOST_CONDITIONS:]


def afflict(play: BoardContext, unit: Unit, modifier: Modifier) -> None:
    attach(unit, modifier)
    play.tell("modifier", badges.MOD, labelled(unit["name"], describe(modifier)))


def lift(play: BoardContext, unit: Unit, condition: Condition) -> None:
    unit["conditions"].remove(condition)
    if not unit["conditions"]:
        del unit["conditions"]
    play.tell(
        "modifier",
        badges.OK,
        msg("{name}: {condition} ends", name=short_name(unit), condition=condition["name"]),
    )


def resolve(play: BoardContext, unit: Unit) -> None:
    for condition in list(unit.get("conditions", ())):
        if not unit["hp"]:
            return
        if condition["rounds"]:
            if not condition["left"]:
                lift(play, unit, condition)
                continue
            condition["left"] -= 1
        if condition["damage"]:
            hurt(play, unit, Amount(condition["damage"]), countdown(condition))
        elif condition["rounds"]:
            play.tell("modifier", badges.MOD, labelled(short_name(unit), countdown(condition)))


def countdown(condition: Condition) -> str:
    if not condition["rounds"]:
        return condition["name"]
    if not condition["left"]:
        return msg("{condition}, last round", condition=condition["name"])
    # Translators: how many more rounds it lasts, such as "Poison, 2 more".
    return plural(
        condition["left"],
        "{condition}, {count} more",
        "{condition}, {count} more",
        condition=condition["name"],
    )


def describe(modifier: Modifier) -> str:
    parts = [
        modifier["damage"]
        and plural(modifier["damage"], "{count} damage a round", "{count} damage a round"),
        modifier["accuracy"] and accuracy_label(modifier["accuracy"]),
        # Translators: a change to movement, such as "-2 MV".
        modifier["move"] and msg("{change} MV", change=f"{modifier['move']:+}"),
        modifier["cannot_shoot"] and msg("cannot shoot"),
        modifier["rounds"] and plural(modifier["rounds"], "{count} round", "{count} rounds"),
    ]
    return with_notes(modifier["name"], (part for part in parts if isinstance(part, str)))


def move_allowance(world: World, unit: Unit) -> int:
    change = sum(condition["move"] for condition in unit.get("conditions", ()))
    return max(0, world.stats(unit)["move"] + change)


def is_armless(unit: Unit) -> bool:
    return any(condition["id"] == "armless" for condition in unit.get("conditions", ()))
