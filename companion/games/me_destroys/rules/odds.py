"""Auto mode: the odds of a shot, from where a figure is or from where it might go."""

from math import ceil, dist

from companion.games.me_destroys.model.geometry.shapes import SLACK, Point
from companion.games.me_destroys.model.scenario import Item
from companion.games.me_destroys.model.state import Unit
from companion.games.me_destroys.model.world import World
from companion.games.me_destroys.rules import aiming, rolls

EVEN = 50


def cm_started(start: Point, end: Point) -> int:
    return ceil(dist(start, end) - SLACK)


def standing_at(unit: Unit, at: Point, moved: int = 0) -> Unit:
    """A copy, to ask what would be."""
    return {**unit, "at": list(at), "moved": moved}


def percent(world: World, shooter: Unit, weapon: Item, target: Unit) -> int:
    """0 when the target is out of sight."""
    if not world.ruler.sees(world, shooter, target):
        return 0
    shot = aiming.likely_shot(world, shooter, weapon, target)
    return rolls.percent_to_hit(world, shot.band, aiming.modifiers(world, shot))


def average(die: int, bonus: int = 0) -> float:
    return max(0, (die + 1) / 2 + bonus if die else bonus)


def best_weapon(world: World, unit: Unit) -> Item | None:
    """None for one who cannot shoot."""
    if any(held["cannot_shoot"] for held in unit.get("conditions", ())):
        return None
    weapons = (item for item in map(world.item, unit["items"]) if item["kind"] == "weapon")
    return max(weapons, key=lambda item: average(item["die"], item["bonus"]), default=None)
