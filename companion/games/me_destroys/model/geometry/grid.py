"""A board as squares: paths, reach, sight and cover. Every square goes by its middle."""

from collections.abc import Collection, Iterable
from functools import cache, cached_property, lru_cache
from itertools import product
from math import dist, hypot
from typing import NamedTuple

from companion.games.me_destroys.model.geometry.shapes import (
    BASE,
    RADIUS,
    Area,
    Point,
    Wall,
    enters,
    outline,
    square_round,
)
from companion.games.me_destroys.model.geometry.squares import (
    LONGEST_STEP,
    Numbering,
    Squares,
    Stencils,
)
from companion.games.me_destroys.model.geometry.terrain import Terrain
from companion.games.me_destroys.model.geometry.walls import Walls
from companion.games.me_destroys.model.geometry.ways import Legs, Way

ONE_SQUARE = 3  # cm: a move that reaches any neighbour, and no further
_HERE = (0, 0)
# A cross this size on a square's middle is clear of walls wherever a miniature can stand.
_FOOTPRINT = (((-0.5, -0.5), (0.5, 0.5)), ((-0.5, 0.5), (0.5, -0.5)))
# Moves the terrain off every middle, so that each square is on one side of it. Powers of two add
# exactly.
_NUDGE = (-(2**-7), -(2**-15)) * 2


@lru_cache(maxsize=16)
def _steps(move: int) -> tuple[Point, ...]:
    """Every leg of up to `move` cm. Whoever can move at all can move one square."""
    longest = max(move, BASE) if move > 0 else 0
    span = range(-(longest // BASE * BASE), longest + 1, BASE)
    return tuple((x, y) for y in span for x in span if 0 < hypot(x, y) <= longest)


@lru_cache(maxsize=16)
def _onward(move: int) -> tuple[Point, ...]:
    """The short steps that go north, or due east. The others are these taken backwards."""
    return tuple((x, y) for x, y in _steps(min(move, LONGEST_STEP)) if (y, x) > _HERE)


def _are_neighbours(one: Point, other: Point) -> bool:
    return abs(one[0] - other[0]) <= BASE and abs(one[1] - other[1]) <= BASE


class _Floor:
    """What no door changes.

    A square that a wall or a prop runs through is no floor, unless the board is `tight`: one that
    would shut something in that way. There the square belongs to the north or east side.
    """

    def __init__(self, terrain: Terrain, tight: bool) -> None:
        def placed(line: Wall) -> Wall:
            x1, y1, x2, y2 = (a + b * tight for a, b in zip(line, _NUDGE, strict=True))
            return x1, y1, x2, y2

        self.numbering = numbering = Numbering(terrain.width, terrain.depth)
        self.walls = [placed(wall) for wall in terrain.walls]
        self.doors = {door.id: placed(door.between) for door in terrain.doors}
        self.props = [prop.area for prop in terrain.props]
        props = [placed(area) for area in self.props]
        self.barriers = [*self.walls, *(side for prop in props for side in outline(prop))]
        self.squares = numbering.all
        for prop in props:
            self.squares &= ~numbering.within(prop)
        if not tight:
            walls = Stencils(numbering, [*self.walls, *self.doors.values()])
            self.squares &= ~(walls.cutting(*_FOOTPRINT[0]) | walls.cutting(*_FOOTPRINT[1]))
        self._barriers = Stencils(numbering, self.barriers)
        self.start = terrain.find("entrance") or _HERE
        self._starts: dict[Point, Squares] = {}

    def starts(self, step: Point) -> Squares:
        """The squares from which a step north, or due east, meets no wall or prop."""
        if step not in self._starts:
            ends_on_floor = self.squares & self.squares >> self.numbering.index(step)
            self._starts[step] = ends_on_floor & ~self._barriers.cutting(_HERE, step)
        return self._starts[step]


class Sight(NamedTuple):
    """Between two squares."""

    distance: float
    near_cover: bool
    far_cover: bool


class Grid:
    """A terrain with some of its doors shut, and some of those locked."""

    def __init__(
        self, terrain: Terrain, floor: _Floor, shut: Collection[str], locked: Collection[str]
    ) -> None:
        self.terrain, self.numbering, self._floor = terrain, floor.numbering, floor
        self._shut = {key: line for key, line in floor.doors.items() if key in shut}
        self._shut_doors = Stencils(self.numbering, self._shut.values())
        self._locked_doors = Stencils(self.numbering, (floor.doors[key] for key in locked))
        # Each grid keeps what it has worked out, and forgets it all when it goes.
        self.sight = lru_cache(maxsize=2048)(self._sight)
        self.beside = lru_cache(maxsize=512)(self._beside)
        self.way_to = lru_cache(maxsize=96)(self._way_to)
        self._props_touched = lru_cache(maxsize=1024)(self._find_props_touched)
        self._legs = cache(self._find_legs)
        self._ends = lru_cache(maxsize=256)(self._find_ends)

    def _indexed(self, lines: Iterable[Wall]) -> Walls:
        return Walls([*lines, *self._shut.values()], self.terrain.width, self.terrain.depth)

    @cached_property
    def _opaque(self) -> Walls:
        return self._indexed(self._floor.walls)

    @cached_property
    def _solid(self) -> Walls:
        return self._indexed(self._floor.barriers)

    def square(self, at: Point) -> str:
        return self.terrain.square(at)

    def middle(self, at: Point) -> Point:
        return self.numbering.middle(at)

    def is_floor(self, at: Point) -> bool:
        numbering = self.numbering
        return numbering.holds(at) and bool(self._floor.squares >> numbering.index(at) & 1)

    def sees(self, start: Point, end: Point) -> bool:
        return not self._opaque.cut(start, end)

    def _sight(self, start: Point, end: Point) -> Sight | None:
        if self._opaque.cut(start, end):
            return None
        return Sight(dist(start, end), self.in_cover(start, end), self.in_cover(end, start))

    def touches(self, one: Point, other: Point) -> bool:
        """Of two figures."""
        return _are_neighbours(one, other) and self.sees(one, other)

    def _beside(self, place: Point) -> Squares:
        """The squares that touch a place. One that is on a wall is touched from both sides."""
        near = self.numbering.around(self.middle(place)) & self._floor.squares

        def sees_it(at: Point) -> bool:
            return self.sees(at, (0.99 * place[0] + 0.01 * at[0], 0.99 * place[1] + 0.01 * at[1]))

        return self.numbering.of(filter(sees_it, self.numbering.middles(near)))

    def is_beside(self, at: Point, place: Point) -> bool:
        return bool(self.beside(place) >> self.numbering.index(at) & 1)

    def in_blast(self, centre: Point, radius: float, at: Point) -> bool:
        """Whether any of a base is inside the ring, with no wall between the centres."""
        return dist(centre, at) <= radius + RADIUS and self.sees(centre, at)

    def _find_props_touched(self, at: Point) -> list[Area]:
        x, y = at
        return [
            (west, south, east, north)
            for west, south, east, north in self._floor.props
            if west - BASE <= x <= east + BASE and south - BASE <= y <= north + BASE
        ]

    def in_cover(self, at: Point, other: Point) -> bool:
        """Whether a figure touches a prop that a shot between it and `other` crosses."""
        props = self._props_touched(at)
        return bool(props) and any(enters(at, other, prop) for prop in props)

    def _find_ends(self, start: Point, move: int) -> list[Point]:
        (x, y), index, ends = start, self.numbering.index(start), []
        for (dx, dy), (shift, starts) in zip(_onward(move), self._legs(move, False), strict=True):
            if starts >> index & 1:
                ends.append((x + dx, y + dy))
            if index >= shift and starts >> index - shift & 1:
                ends.append((x - dx, y - dy))
        if move > LONGEST_STEP:  # too many steps to keep a set of squares for each
            far = ((x + dx, y + dy) for dx, dy in _steps(move) if hypot(dx, dy) > LONGEST_STEP)
            ends += [at for at in far if self.is_floor(at) and not self._solid.cut(start, at)]
        return ends

    def reach(self, start: Point, move: int, obstacles: Iterable[Point] = ()) -> list[Point]:
        """The other squares that one leg can end on, without passing through any of `obstacles`."""
        ends = self._ends(start, move)
        for at in obstacles:
            if dist(start, at) <= max(move, BASE):
                ends = [end for end in ends if not enters(start, end, square_round(at))]
        return ends

    def _find_legs(self, move: int, through_doors: bool) -> Legs:
        legs = []
        for step in _onward(move):
            # A shut door is opened from the next square, so only a short step leads through.
            can_open = through_doors and _are_neighbours(step, _HERE)
            doors = self._locked_doors if can_open else self._shut_doors
            starts = self._floor.starts(step) & ~doors.cutting(_HERE, step)
            legs.append((self.numbering.index(step), starts))
        return legs

    def _way_to(self, goal: Squares, move: int, through_doors: bool = True) -> Way:
        """Round the terrain, as if no figure stood in it."""
        return Way(self.numbering, goal, self._legs(move, through_doors))

    def doors_touched(self, at: Point) -> list[str]:
        """The shut ones that alone keep this square from a neighbour."""
        return [key for key, squares in self._doorsteps.items() if squares & self._only(at)]

    def _only(self, at: Point) -> Squares:
        return 1 << self.numbering.index(at)

    @cached_property
    def _doorsteps(self) -> dict[str, Squares]:
        numbering, found = self.numbering, dict.fromkeys(self._shut, 0)
        for step in ((BASE, 0), (-BASE, BASE), (0, BASE), (BASE, BASE)):
            for key, door in self._shut.items():
                starts = self._floor.starts(step) & Stencils(numbering, [door]).cutting(_HERE, step)
                found[key] |= starts | starts << numbering.index(step)
        return found

    def free_squares(self, near: Point, taken: Iterable[Point] = (), count: int = 1) -> list[Point]:
        """The nearest by foot, behind no door. Fewer if the room is full."""
        numbering, own = self.numbering, self.middle(near)
        seeds = self.beside(near)
        if self.is_floor(own) and self.is_beside(own, near):
            seeds = self._only(own)
        occupied, found = numbering.of(taken), list[Point]()
        for ring in self.way_to(seeds or self._nearest_floor(near), ONE_SQUARE, False).rings():
            found += sorted(numbering.middles(ring & ~occupied), key=lambda at: dist(at, own))
            if len(found) >= count:
                break
        return found[:count]

    def _nearest_floor(self, point: Point) -> Squares:
        """For one deep inside a prop."""
        squares = sorted(
            self.numbering.middles(self._floor.squares), key=lambda at: dist(at, point)
        )
        return next((self._only(at) for at in squares if self.sees(point, at)), 0)

    @property
    def start(self) -> Point:
        """Where characters come on."""
        return self._floor.start

    def out_of_reach(self, move: int, start: Point | None = None) -> list[Point]:
        """The terrain's places that a figure cannot get to from the entrance."""
        way = self.way_to(self.numbering.of(self.free_squares(start or self.start)), move)
        return [at for at in self.terrain.visited if not way.everywhere() & self.beside(at)]


@lru_cache(maxsize=4)
def _floor_of(terrain: Terrain) -> _Floor:
    """The roomy floor, begun at the entrance, unless something else shuts less in."""
    roomy = _Floor(terrain, tight=False)
    grid, entrance = Grid(terrain, roomy, (), ()), roomy.start
    if not grid.out_of_reach(ONE_SQUARE):
        return roomy
    # An entrance that is on a wall has two sides, and one in a sliver has no square of its own.
    own = grid.middle(entrance)
    around = grid.beside(entrance) if grid.is_floor(own) else roomy.numbering.around(own)
    starts = [entrance, *sorted(roomy.numbering.middles(around), key=lambda at: dist(at, entrance))]
    floors = {it: Grid(terrain, it, (), ()) for it in (roomy, _Floor(terrain, tight=True))}
    floor, start = min(
        product(floors, starts),
        key=lambda pair: len(floors[pair[0]].out_of_reach(ONE_SQUARE, pair[1])),
    )
    floor.start = start
    return floor


@lru_cache(maxsize=8)
def grid_of(
    terrain: Terrain, shut: frozenset[str] = frozenset(), locked: frozenset[str] = frozenset()
) -> Grid:
    return Grid(terrain, _floor_of(terrain), shut, locked)
