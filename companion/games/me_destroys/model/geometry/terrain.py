"""One board's walls, props and places, and what they hide from whom."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property, lru_cache
from math import ceil, dist, floor
from typing import NamedTuple

from companion.engine.view import square_at
from companion.games.me_destroys.model.geometry.shapes import (
    BASE,
    RADIUS,
    SLACK,
    TOUCH,
    Box,
    Point,
    Wall,
    box_round,
    bumps,
    crosses,
    enters,
    overlaps,
    upright_box,
)
from companion.games.me_destroys.model.scenario import Board, Place, PlaceKind, fixtures_of

LONGEST_SIDE = 150  # cm. Finding a way takes time and memory by the board's area


class Prop(NamedTuple):
    name: str
    west: float
    south: float
    east: float
    north: float

    def box(self, margin: float = 0) -> Box:
        return upright_box(self.west, self.south, self.east, self.north, margin)


class Site(NamedTuple):
    kind: PlaceKind
    id: str  # "" for the entrance and for a spot
    name: str
    at: Point


@dataclass(frozen=True, eq=False)
class Terrain:
    """Equal boards share one Terrain, so its identity is a cheap key for what is worked out."""

    width: int
    depth: int
    walls: tuple[Wall, ...] = ()
    props: tuple[Prop, ...] = ()
    sites: tuple[Site, ...] = ()

    @cached_property
    def solids(self) -> tuple[Box, ...]:
        """Where no base's centre can be. Their square corners keep the shortest ways straight."""
        walls = (box_round(wall, RADIUS) for wall in self.walls)
        return (*walls, *(prop.box(RADIUS) for prop in self.props))

    @cached_property
    def shelters(self) -> list[tuple[Box, Box]]:
        """For each prop: where a base touches it, and the prop itself."""
        return [(prop.box(TOUCH - RADIUS + 0.001), prop.box()) for prop in self.props]

    @cached_property
    def _points(self) -> dict[tuple[str, str], Point]:
        return {(site.kind, site.id): site.at for site in self.sites}

    def find(self, kind: PlaceKind, key: str | int = "") -> Point | None:
        """Such as find("terminal", "till"), find("marker", 2) or find("entrance")."""
        return self._points.get((kind, str(key)))

    def square(self, at: Point) -> str:
        return square_at(*at, self.width, self.depth, BASE)

    def middle_of_square(self, at: Point) -> Point:
        x, y = max(0, min(at[0], self.width - 1)), max(0, min(at[1], self.depth - 1))
        return x // BASE * BASE + RADIUS, y // BASE * BASE + RADIUS

    def holds(self, at: Point) -> bool:
        return 0 <= at[0] <= self.width and 0 <= at[1] <= self.depth

    def fits(self, at: Point, others: Iterable[Point] = ()) -> bool:
        """Whether a base can stand there, wholly on the board."""
        return self._has_room(at) and not overlaps(at, others) and not enters(at, at, self.solids)

    def can_slide(self, start: Point, end: Point, others: Iterable[Point] = ()) -> bool:
        """Whether a base can go straight from one point to the other."""
        return (
            self._has_room(end)
            and not bumps(start, end, others)
            and not enters(start, end, self.solids)
        )

    def _has_room(self, at: Point) -> bool:
        return RADIUS <= at[0] <= self.width - RADIUS and RADIUS <= at[1] <= self.depth - RADIUS

    def sees(self, start: Point, end: Point) -> bool:
        return not crosses(start, end, self.walls)

    def touches(self, at: Point, other: Point, within: float = TOUCH) -> bool:
        """Of two bases, or a base and a place. Nothing is touched through a wall."""
        return dist(at, other) <= within + SLACK and self.sees(at, other)

    def in_blast(self, centre: Point, radius: float, at: Point) -> bool:
        """Whether any of a base is inside the ring, with no wall between the centres."""
        return self.touches(centre, at, radius + RADIUS)

    def in_cover(self, at: Point, other: Point) -> bool:
        """Whether a base touches a prop that a shot between it and `other` crosses."""
        props = _props_touched(self, at)
        return bool(props) and enters(at, other, props)

    def beside_prop(self, at: Point) -> bool:
        return bool(_props_touched(self, at))

    @cached_property
    def cover_squares(self) -> tuple[Point, ...]:
        """The middles of the squares in which a base touches a prop."""
        near = (
            square
            for beside, _ in self.shelters
            for square in _middles(beside.west, beside.south, beside.east, beside.north)
        )
        return tuple(at for at in dict.fromkeys(near) if self.fits(at))

    def reachable_squares(
        self, start: Point, move: float, others: Iterable[Point] = ()
    ) -> list[Point]:
        """The middles of the squares that one straight leg can end on, from the south-west."""
        near = [other for other in others if dist(start, other) < move + BASE]
        x, y = start
        return [
            at
            for at in _middles(x - move, y - move, x + move, y + move)
            if dist(start, at) <= move and self.can_slide(start, at, near)
        ]


@lru_cache(maxsize=128)
def _props_touched(terrain: Terrain, at: Point) -> list[Box]:
    return [prop for beside, prop in terrain.shelters if enters(at, at, (beside,))]


def _middles(west: float, south: float, east: float, north: float) -> list[Point]:
    def between(low: float, high: float) -> range:
        return range(ceil((low - RADIUS) / BASE), floor((high - RADIUS) / BASE) + 1)

    return [
        (column * BASE + RADIUS, row * BASE + RADIUS)
        for row in between(south, north)
        for column in between(west, east)
    ]


_shared = lru_cache(maxsize=4)(Terrain)


def terrain_of(board: Board) -> Terrain:
    """A board with no layout gives a terrain whose width is 0."""
    layout = board["layout"]
    props, sites = [], []
    for place in layout["places"]:
        name, x, y = place["name"], place["x"], place["y"]
        if "size" in place:
            across, down = place["size"][0] / 2, place["size"][1] / 2
            props.append(Prop(name, x - across, y - down, x + across, y + down))
        elif "kind" in place:
            sites.append(Site(place["kind"], place.get("id", ""), name, (x, y)))
        else:
            sites.append(Site(*_known_by_name(board, place, sites), name, (x, y)))
    walls = tuple((x1, y1, x2, y2) for x1, y1, x2, y2 in layout.get("walls", ()))
    return _shared(layout["width"], layout["depth"], walls, tuple(props), tuple(sites))


def _known_by_name(board: Board, place: Place, found: list[Site]) -> tuple[PlaceKind, str]:
    """Older saves tell their places apart by name alone."""
    known: list[tuple[str, PlaceKind, str]] = [("Entrance", "entrance", "")]
    known += [(each["name"], "chamber", each["id"]) for each in board["chambers"]]
    known += [(each["name"], kind, each["id"]) for kind, each in fixtures_of(board)]
    marker = 1 + sum(site.kind == "marker" for site in found)
    known.append((f"Marker {marker}", "marker", str(marker)))
    taken = {(site.kind, site.id) for site in found}
    for name, kind, key in known:
        if name == place["name"] and (kind, key) not in taken:
            return kind, key
    return "spot", ""
