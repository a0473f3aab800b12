"""The shortest way round terrain, which bends only at the corners of solids."""

from functools import lru_cache
from heapq import heapify, heappop, heappush
from itertools import combinations
from math import cos, dist, inf, pi, sin
from typing import NamedTuple

from companion.games.me_destroys.model.geometry.shapes import TOUCH, Point, enters, tidy
from companion.games.me_destroys.model.geometry.terrain import Terrain

_COMPASS = tuple((round(cos(n * pi / 8), 4), round(sin(n * pi / 8), 4)) for n in range(16))


class Way(NamedTuple):
    length: float
    points: tuple[Point, ...]  # each bend, then the end


def shortest_way(terrain: Terrain, start: Point, goal: Point, within: float = TOUCH) -> Way | None:
    """To `goal`, or as near as a base can stand. None if no base gets `within` that of it."""
    ends = _ends(terrain, goal, within)
    if ends == (goal,) and not enters(start, goal, terrain.solids):
        return Way(dist(start, goal), ends)
    ranked = [(dist(start, at) + left, at, rest) for at, left, rest in _onward(terrain, ends)]
    heapify(ranked)
    while ranked:
        length, at, rest = heappop(ranked)
        if (at != start or not rest) and not enters(start, at, terrain.solids):
            return Way(length, (at, *rest))
    return None


@lru_cache(maxsize=64)
def spots_round(terrain: Terrain, goal: Point, within: float) -> tuple[Point, ...]:
    """Where a base can stand to be `within` that of `goal`: on it, or in a ring just inside."""
    x, y = goal
    radius = within - 0.1
    ring = [tidy(x + dx * radius, y + dy * radius) for dx, dy in _COMPASS] if radius > 0 else []
    return tuple(at for at in (goal, *ring) if terrain.fits(at) and terrain.sees(at, goal))


@lru_cache(maxsize=64)
def _ends(terrain: Terrain, goal: Point, within: float) -> tuple[Point, ...]:
    if terrain.fits(goal):
        return (goal,)
    x, y = goal
    beside = [(x + dx, y + dy) for dx, dy in ((0, 1), (1, 0), (0, -1), (-1, 0))]
    near = tuple(at for at in beside if terrain.fits(at) and terrain.touches(at, goal, within))
    return near or spots_round(terrain, goal, within)


@lru_cache(maxsize=4)
def _links(terrain: Terrain) -> dict[Point, list[tuple[Point, float]]]:
    """Each corner, and those that a base can slide to from it."""
    corners = (
        tidy(*corner)
        for solid in terrain.solids
        for corner in solid.corners(0 if solid.is_upright else 0.02)  # room for the rounding
    )
    links: dict[Point, list[tuple[Point, float]]] = {at: [] for at in corners if terrain.fits(at)}
    for a, b in combinations(links, 2):
        if not enters(a, b, terrain.solids):
            links[a].append((b, dist(a, b)))
            links[b].append((a, dist(a, b)))
    return links


@lru_cache(maxsize=32)
def _onward(
    terrain: Terrain, ends: tuple[Point, ...]
) -> list[tuple[Point, float, tuple[Point, ...]]]:
    """For every end and corner that leads to an end: how far is left, and by which points."""
    links = _links(terrain)
    waiting: list[tuple[float, Point, tuple[Point, ...]]] = [(0, end, ()) for end in ends]
    heapify(waiting)
    best: dict[Point, float] = dict.fromkeys(ends, 0)
    found = []
    while waiting:
        left, at, rest = heappop(waiting)
        if left > best[at]:
            continue
        found.append((at, left, rest))
        steps = links.get(at)
        if steps is None:
            steps = [(c, dist(at, c)) for c in links if not enters(at, c, terrain.solids)]
        for corner, step in steps:
            if left + step < best.get(corner, inf) - 1e-9:
                best[corner] = left + step
                heappush(waiting, (left + step, corner, (at, *rest)))
    return found
