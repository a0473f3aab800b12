"""Poison, fire, jams, handicaps and the GM's own modifiers, once they are on a unit."""

from companion.engine.wording import counted
from companion.games.me_destroys.model.scenario import Modifier
from companion.games.me_destroys.model.state import Condition, Unit
from companion.games.me_destroys.model.wording import listed, short_name
from companion.games.me_destroys.model.world import World
from companion.games.me_destroys.rules.context import BoardContext
from companion.games.me_destroys.rules.health import hurt
from companion.games.me_destroys.rules.rolls import Amount

MOST_CONDITIONS = 8


def attach(unit: Unit, modifier: Modifier) -> None:
    """The same modifier again restarts its countdown. Past the ceiling, the oldest goes."""
    others = [held for held in unit.get("conditions", ()) if held["id"] != modifier["id"]]
    new: Condition = {**modifier, "left": modifier["rounds"]}
    unit["conditions"] = [*others, new][-MOST_CONDITIONS:]


def afflict(play: BoardContext, unit: Unit, modifier: Modifier) -> None:
    attach(unit, modifier)
    play.tell("modifier", "MOD", f"{unit['name']}: {describe(modifier)}")


def lift(play: BoardContext, unit: Unit, condition: Condition) -> None:
    unit["conditions"].remove(condition)
    if not unit["conditions"]:
        del unit["conditions"]
    play.tell("modifier", "OK", f"{short_name(unit)}: {condition['name']} ends")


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
            play.tell("modifier", "MOD", f"{short_name(unit)}: {countdown(condition)}")


def countdown(condition: Condition) -> str:
    if not condition["rounds"]:
        return condition["name"]
    left = f"{condition['left']} more" if condition["left"] else "last round"
    return f"{condition['name']}, {left}"


def describe(modifier: Modifier) -> str:
    parts = [
        modifier["damage"] and f"{modifier['damage']} damage a round",
        modifier["accuracy"] and f"{modifier['accuracy']:+} ACU",
        modifier["move"] and f"{modifier['move']:+} MV",
        modifier["cannot_shoot"] and "cannot shoot",
        modifier["rounds"] and counted(modifier["rounds"], "round"),
    ]
    effects = listed(part for part in parts if part)
    return f"{modifier['name']} ({effects})" if effects else modifier["name"]


def move_allowance(world: World, unit: Unit) -> int:
    change = sum(condition["move"] for condition in unit.get("conditions", ()))
    return max(0, world.stats(unit)["move"] + change)


def is_armless(unit: Unit) -> bool:
    return any(condition["id"] == "armless" for condition in unit.get("conditions", ()))
