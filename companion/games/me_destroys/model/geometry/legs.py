"""One round's move: a straight leg toward a goal, round terrain and other figures."""

from collections.abc import Sequence
from itertools import pairwise
from math import dist

from companion.games.me_destroys.model.geometry.lattice import lattice_of, points_near, room_among
from companion.games.me_destroys.model.geometry.shapes import (
    BASE,
    TOUCH,
    Point,
    bumps,
    overlaps,
    toward,
)
from companion.games.me_destroys.model.geometry.terrain import Terrain
from companion.games.me_destroys.model.geometry.ways import Way, shortest_way, spots_round

_STEP = 0.25  # cm by which a leg is shortened until it fits
_LEAST_LOOKAHEAD = 2.5  # cm, so that the slowest figure still sees a better point of the lattice


def leg_toward(
    terrain: Terrain,
    start: Point,
    goal: Point,
    move: float,
    others: Sequence[Point] = (),
    within: float = TOUCH,
) -> Point:
    """Where a figure ends this round on its way to be `within` that of `goal`.

    `others` are the centres of every other figure. With `within` 0 it makes for the point itself,
    and stops beside it if that is taken. It stays at `start` if it has arrived or has no way.
    """
    if move <= 0 or terrain.touches(start, goal, within):
        return start
    way = shortest_way(terrain, start, goal, max(within, TOUCH))
    if way is None:
        return start
    crowd = _Crowd(terrain, start, goal, move, others, within)
    return crowd.along(way) or crowd.round_figures() or crowd.short_of(way.points[0])


class _Crowd:
    """A figure follows the shortest way while all of it is empty, and else a flood from the goal
    that goes round the others. Either brings it nearer every round, so it cannot pace to and fro.
    """

    def __init__(
        self,
        terrain: Terrain,
        start: Point,
        goal: Point,
        move: float,
        others: Sequence[Point],
        within: float,
    ) -> None:
        self._terrain, self._start, self._goal = terrain, start, goal
        self._move, self._others, self._within = move, others, within
        self._near = [at for at in others if dist(start, at) < max(move, _LEAST_LOOKAHEAD) + BASE]

    def _can_reach(self, end: Point) -> bool:
        return self._terrain.can_slide(self._start, end, self._near)

    def _stop_at(self, end: Point) -> Point:
        return end if dist(self._start, end) <= self._move else toward(self._start, end, self._move)

    def _if_empty(self, start: Point, way: Way) -> list[Point] | None:
        """The way from `start`, ending as soon as it is near enough, unless a figure is on it."""
        points = [start, *way.points]
        if points[-1] == self._goal and self._within:
            end = toward(points[-2], self._goal, dist(points[-2], self._goal) - self._within + 0.1)
            points[-1] = end
        return None if any(bumps(a, b, self._others) for a, b in pairwise(points)) else points

    def along(self, way: Way) -> Point | None:
        points = self._if_empty(self._start, way)
        if points is None:
            return None
        end = self._stop_at(points[1])
        if end == points[1] and len(way.points) > 1:
            end = self._past_corner(way)
        return end if end != self._start and self._can_reach(end) else None

    def _past_corner(self, way: Way) -> Point:
        """Stopping on a corner wastes the rest of the move, and a wider leg may do better."""
        start, move, (corner, after, *_) = self._start, self._move, way.points
        spare = move - dist(start, corner)
        best, least = corner, way.length - dist(start, corner)
        onward = toward(corner, after, spare)
        parallel = start[0] + onward[0] - corner[0], start[1] + onward[1] - corner[1]
        for end in (
            toward(start, corner, move),
            toward(start, corner, min(move, move - spare + BASE)),
            toward(start, parallel, move),
        ):
            if dist(end, self._goal) < least and self._can_reach(end):
                rest = shortest_way(self._terrain, end, self._goal, max(self._within, TOUCH))
                if rest and rest.length < least and self._if_empty(end, rest):
                    best, least = end, rest.length
        return best

    def round_figures(self) -> Point | None:
        terrain, start, goal = self._terrain, self._start, self._goal
        for within in (self._within, self._within + TOUCH):  # the second ring is the queue
            if terrain.touches(start, goal, within):
                return start
            close = [at for at in self._others if dist(goal, at) < within + BASE]
            spots = [at for at in spots_round(terrain, goal, within) if not overlaps(at, close)]
            if spots and (end := self._into(spots) or self._down_flood(spots)):
                return end
        return None

    def _into(self, spots: list[Point]) -> Point | None:
        for distance, spot in sorted((dist(self._start, spot), spot) for spot in spots):
            if distance > max(self._move, _LEAST_LOOKAHEAD):
                break
            if self._can_reach(spot) and self._can_reach(end := self._stop_at(spot)):
                return end
        return None

    def _down_flood(self, spots: list[Point]) -> Point | None:
        terrain, start, goal = self._terrain, self._start, self._goal
        lattice = lattice_of(terrain)
        seeds = 0
        for spot in spots:
            seeds |= points_near(terrain, spot, 0.9)
        in_range = lattice.disc(start, max(self._move, _LEAST_LOOKAHEAD))
        for ring in lattice.flood(seeds, room_among(terrain, self._others)):
            if ring & in_range:
                for at in sorted(lattice.points(ring & in_range), key=lambda at: dist(at, goal)):
                    if at == start:
                        return None
                    end = self._stop_at(at)
                    if self._can_reach(at) and (end == at or self._can_reach(end)):
                        return end
        return None

    def short_of(self, point: Point) -> Point:
        """With no way through, it closes up behind whoever is in front."""
        distance = min(self._move, dist(self._start, point))
        while distance >= _STEP:
            if self._can_reach(end := toward(self._start, point, distance)):
                return end
            distance -= _STEP
        return self._start
