"""Auto mode: which terminals and buttons are worth a visit, and who should go to each."""

from collections.abc import Iterator
from math import ceil, inf

from companion.games.me_destroys.model.geometry.shapes import TOUCH, Point
from companion.games.me_destroys.model.geometry.ways import shortest_way
from companion.games.me_destroys.model.positions import ground, place_of, where
from companion.games.me_destroys.model.scenario import ALL_CHAMBERS, Effect
from companion.games.me_destroys.model.state import FixtureState, Unit
from companion.games.me_destroys.model.world import World, find
from companion.games.me_destroys.rules import campaign, hacking, odds
from companion.games.me_destroys.rules.conditions import is_armless, move_allowance
from companion.games.me_destroys.rules.spawning import open_chambers

_WORTH_OF_A_GUN = 2  # rounds by which an unarmed character may be slower, and still be sent
_HEAD_START = 2  # rounds for whoever has set out, so that a job does not keep changing hands
_LONGEST_DETOUR = 3  # rounds, for supplies


def way_length(world: World, start: Point, goal: Point) -> float:
    way = shortest_way(ground(world), start, goal)
    return way.length if way else inf


def rounds_away(world: World, unit: Unit, goal: Point) -> float:
    left, move = way_length(world, where(unit), goal) - TOUCH, move_allowance(world, unit)
    if left <= 0:
        return 0
    return ceil(left / move) if move and left < inf else inf


def _consequences(world: World, fixture: FixtureState) -> Iterator[Effect]:
    """Its effects, and those of whatever they complete, set off or unlock."""
    index = world.index
    waiting, seen = list(index.fixture_effects.get(fixture["id"], ())), set()
    while waiting:
        yield (effect := waiting.pop())
        if (step := (effect["do"], effect["target"])) not in seen:
            seen.add(step)
            if effect["do"] == "complete_objective":
                waiting += index.objective_effects.get(effect["target"], ())
            elif effect["do"] in ("unlock", "activate"):
                waiting += index.fixture_effects.get(effect["target"], ())


def _brings_victory_nearer(world: World, effect: Effect) -> bool:
    target = effect["target"]
    match effect["do"]:
        case "close_chamber":
            return any(target in (it["id"], ALL_CHAMBERS) for it in open_chambers(world))
        case "complete_objective":
            objective = find(world.state["objectives"], target)
            return bool(objective and objective["required"] and not objective["done"])
        case "unlock" if campaign.requires_exit(world):
            exits = world.fixtures("exit")
            return bool(find(exits, target)) and all(way_out["locked"] for way_out in exits)
        case "damage":
            return effect["who"] == "meeseeks" and bool(world.hostiles())
    return False


def is_needed(world: World, fixture: FixtureState) -> bool:
    return any(_brings_victory_nearer(world, it) for it in _consequences(world, fixture))


def has_supplies(world: World, fixture: FixtureState) -> bool:
    effects = world.index.fixture_effects.get(fixture["id"], ())
    gifts = any(it["do"] in ("give_item", "heal") and it["who"] != "meeseeks" for it in effects)
    return gifts and bool(world.hostiles() or open_chambers(world))


def usable(world: World) -> list[FixtureState]:
    return [it for it in world.fixtures("terminal", "button") if not hacking.fixture_rule(it)]


def _rounds_to_do(world: World, unit: Unit, fixture: FixtureState) -> float:
    if fixture["kind"] == "button":
        work = inf if is_armless(unit) else 0
    else:
        die = world.stats(unit)["hack"]
        work = fixture["level"] / odds.average(die) - 1 if die else inf
    walk = rounds_away(world, unit, place_of(world, fixture))
    # Whoever has moved already cannot use this round to walk.
    return work + max(walk + (walk > 0 and "moved" in unit), 1) + (walk > 0) / 2


def share_out(world: World) -> dict[str, FixtureState]:
    """Each character's job, by its id. A hack or a chosen place stays with whoever has it."""
    free = world.free_party()
    jobs: dict[str, FixtureState] = {}
    spare = []
    for fixture in usable(world):
        hacker = fixture["hack"]["by"] if "hack" in fixture else ""
        bound = (it["id"] for it in world.party() if it.get("bound") == f"place:{fixture['id']}")
        if owner := hacker or next(bound, ""):
            jobs[owner] = fixture
        else:
            spare.append(fixture)
    free = [unit for unit in free if "bound" not in unit] or free
    needed = [fixture for fixture in spare if is_needed(world, fixture)]
    _pair_off(world, free, needed, jobs, inf)
    supplies = [it for it in spare if it not in needed and has_supplies(world, it)]
    ricks = [unit for unit in free if world.kind(unit) == "rick"]
    _pair_off(world, ricks, supplies, jobs, _LONGEST_DETOUR + 1)
    return jobs


def _pair_off(
    world: World,
    units: list[Unit],
    fixtures: list[FixtureState],
    jobs: dict[str, FixtureState],
    too_long: float,
) -> None:
    """The quickest pairs first."""
    pairs = []
    for unit in units if fixtures else ():
        if unit["id"] not in jobs:
            missed = _WORTH_OF_A_GUN * bool(world.hostiles() and odds.best_weapon(world, unit))
            for number, fixture in enumerate(fixtures):
                if (rounds := _rounds_to_do(world, unit, fixture)) < too_long:
                    begun = _HEAD_START * (unit.get("job") == fixture["id"])
                    pairs.append((rounds + missed - begun, unit["id"], number))
    taken = set()
    for _, key, number in sorted(pairs):
        if key not in jobs and number not in taken:
            jobs[key] = fixtures[number]
            taken.add(number)


def way_out_for(world: World, unit: Unit) -> FixtureState | None:
    """The exit to make for, once only leaving is left to do."""
    if world.hostiles():
        return None
    exits = [way_out for way_out in world.fixtures("exit") if not way_out["locked"]]
    if not campaign.is_clear(world):
        if world.kind(unit) != "rick":
            return None
        others_to_do = any(is_needed(world, fixture) for fixture in usable(world))
        exits = [it for it in exits if not (others_to_do or it["used"]) and is_needed(world, it)]
    return min(
        exits, key=lambda it: way_length(world, where(unit), place_of(world, it)), default=None
    )
