"""The board as points 1 cm apart, for finding room in a crowd.

A set of points is one integer with a bit for each, so a flood spreads by a few shifts a step.
"""

from collections.abc import Iterable, Iterator
from functools import lru_cache
from math import ceil, dist, floor, sqrt

from companion.games.me_destroys.model.geometry.shapes import BASE, Point, enters, overlaps
from companion.games.me_destroys.model.geometry.terrain import Terrain

# A base that is this far from another at two neighbouring points also clears it between them.
_CLEARANCE = 2.07
_SLANT_MARGIN = 0.5  # likewise for the corner of a slanting wall


class Lattice:
    def __init__(self, terrain: Terrain) -> None:
        self._width, self._depth = terrain.width, terrain.depth
        self._stride = terrain.width + 1  # the edges are never open, so no step wraps round
        self.whole = sum(self._row(y, 1, terrain.width - 1) for y in range(1, terrain.depth))
        self.open = self.whole
        for solid in terrain.solids:
            pad = 0 if solid.is_upright else _SLANT_MARGIN
            padded = solid._replace(
                half_length=solid.half_length + pad, half_width=solid.half_width + pad
            )
            for y in range(max(0, floor(solid.south)), ceil(solid.north)):
                columns = range(floor(solid.west), ceil(solid.east))
                if inside := [x for x in columns if enters((x, y), (x, y), (padded,))]:
                    self.open &= ~self._row(y, inside[0], inside[-1])

    def _row(self, y: int, first: int, last: int) -> int:
        first, last = max(first, 0), min(last, self._width)
        return ((1 << last - first + 1) - 1) << y * self._stride + first if first <= last else 0

    def disc(self, at: Point, radius: float) -> int:
        x, y = at
        points = 0
        for row in range(max(0, ceil(y - radius)), min(self._depth, floor(y + radius)) + 1):
            half = sqrt(max(0, radius * radius - (row - y) ** 2))
            points |= self._row(row, ceil(x - half), floor(x + half))
        return points

    def points(self, bits: int) -> Iterator[Point]:
        while bits:
            index = bits.bit_length() - 1
            bits ^= 1 << index
            y, x = divmod(index, self._stride)
            yield float(x), float(y)

    def flood(self, seeds: int, room: int) -> Iterator[int]:
        """The points first reached at each step. Every other step may be diagonal, to be round."""
        stride, front, diagonal = self._stride, seeds & room, False
        unseen = room ^ front
        while front:
            yield front
            across = (front << 1 | front >> 1) & room
            along = (front << stride | front >> stride) & room
            front = across | along
            if diagonal:
                front |= (across << stride | across >> stride) & (along << 1 | along >> 1)
            front &= unseen
            unseen ^= front
            diagonal = not diagonal


lattice_of = lru_cache(maxsize=4)(Lattice)


@lru_cache(maxsize=256)
def points_near(terrain: Terrain, at: Point, radius: float) -> int:
    return lattice_of(terrain).disc(at, radius)


def room_among(terrain: Terrain, others: Iterable[Point]) -> int:
    taken = 0
    for other in others:
        taken |= points_near(terrain, other, _CLEARANCE)
    return lattice_of(terrain).open & ~taken


def free_spots(
    terrain: Terrain, near: Point, others: Iterable[Point] = (), count: int = 1
) -> list[Point]:
    """The middles of `count` empty squares, nearest first by foot. Fewer if the room is full."""
    lattice, taken = lattice_of(terrain), list(others)
    near = max(1, min(near[0], terrain.width - 1)), max(1, min(near[1], terrain.depth - 1))
    seeds = 0
    for ring in lattice.flood(lattice.disc(near, 1), lattice.whole):
        for at in lattice.points(ring & lattice.open):
            seeds |= lattice.disc(at, 0) if terrain.sees(near, at) else 0
        if seeds:
            break
    found: list[Point] = []
    for ring in lattice.flood(seeds, lattice.open):
        middles = [(x, y) for x, y in lattice.points(ring) if x % BASE and y % BASE]
        for at in sorted(middles, key=lambda at: (dist(near, at), at)):
            if len(found) < count and not overlaps(at, taken):
                found.append(at)
        if len(found) == count:
            break
    return found
