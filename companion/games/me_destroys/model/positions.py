"""Where everything stands in auto mode, and the ruler that measures it."""

from collections.abc import Iterable
from math import cos, dist, pi, sin

from companion.games.me_destroys.model.geometry.shapes import Point, tidy
from companion.games.me_destroys.model.geometry.terrain import Terrain, terrain_of
from companion.games.me_destroys.model.ruler import Ruler
from companion.games.me_destroys.model.scenario import Board, Item, PlaceKind
from companion.games.me_destroys.model.state import FixtureState, Unit
from companion.games.me_destroys.model.world import World


class MapRuler(Ruler):
    knows_positions = True

    def __init__(self, boards: Iterable[Board]) -> None:
        self.terrains = [terrain_of(board) for board in boards]

    def _terrain(self, world: World) -> Terrain:
        return self.terrains[world.state["board"]]

    def distance(self, world: World, one: Unit, other: Unit) -> float:
        return dist(one["at"], other["at"])

    def sees(self, world: World, shooter: Unit, target: Unit) -> bool:
        return self._terrain(world).sees(where(shooter), where(target))

    def touches(self, world: World, unit: Unit, other: Unit) -> bool:
        return "at" in other and self._terrain(world).touches(where(unit), where(other))

    def reaches(self, world: World, unit: Unit, fixture: FixtureState) -> bool:
        return self._terrain(world).touches(where(unit), place_of(world, fixture))

    def cover(self, world: World, shooter: Unit, target: Unit) -> tuple[bool, bool]:
        """Cover that a GM has granted counts too."""
        terrain, here, there = self._terrain(world), where(shooter), where(target)
        return (
            shooter.get("cover") == "granted" or terrain.in_cover(here, there),
            target.get("cover") == "granted" or terrain.in_cover(there, here),
        )

    def moved(self, world: World, unit: Unit) -> int:
        return unit.get("moved", 0)

    def caught_by_fumble(self, world: World, morty: Unit, item: Item) -> list[Unit]:
        if item["kind"] == "grenade":
            return in_blast(world, where(morty), item["radius"])
        in_sight = [rick for rick in world.ricks() if self.sees(world, morty, rick)]
        return nearest(morty, in_sight, 1)


def ground(world: World) -> Terrain:
    assert isinstance(world.ruler, MapRuler)
    return world.ruler.terrains[world.state["board"]]


def where(unit: Unit) -> Point:
    x, y = unit["at"]
    return x, y


def figures(world: World) -> list[Unit]:
    return [unit for unit in world.state["units"] if "at" in unit]


def all_but(world: World, unit: Unit) -> list[Point]:
    """Where every other figure stands."""
    return [where(other) for other in figures(world) if other["id"] != unit["id"]]


def nearest(unit: Unit, others: Iterable[Unit], count: int) -> list[Unit]:
    at = unit["at"]
    return sorted(others, key=lambda other: dist(at, other["at"]))[:count]


def site_of(world: World, kind: PlaceKind, key: str = "") -> Point:
    """What the GM has added is where the GM put it. What has no place is at the entrance."""
    if added := world.state.get("places", {}).get(key):
        return added[0], added[1]
    terrain = ground(world)
    found = terrain.find(kind, key) or terrain.find("entrance")
    assert found
    return found


def place_of(world: World, fixture: FixtureState) -> Point:
    return site_of(world, fixture["kind"], fixture["id"])


def in_blast(world: World, centre: Point, radius: float) -> list[Unit]:
    terrain = ground(world)
    return [unit for unit in figures(world) if terrain.in_blast(centre, radius, where(unit))]


def by_the_clock(start: Point, hour: int, distance: float) -> Point:
    """Twelve o'clock is north."""
    angle = hour * pi / 6
    return tidy(start[0] + distance * sin(angle), start[1] + distance * cos(angle))


def is_spared(world: World, unit: Unit) -> bool:
    return unit["profile"] in world.index.board.get("spared", ())
