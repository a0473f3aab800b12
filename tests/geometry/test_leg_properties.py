"""Random boards and crowds, judged by measurements that share no code with the geometry."""

from itertools import combinations
from math import dist, hypot

from hypothesis import given, settings
from hypothesis import strategies as st

from companion.games.me_destroys.model.geometry.lattice import free_spots
from companion.games.me_destroys.model.geometry.legs import leg_toward
from companion.games.me_destroys.model.geometry.terrain import Prop, Terrain
from companion.games.me_destroys.model.geometry.ways import shortest_way

WIDTH, DEPTH = 30, 24
TINY = 1e-6
points = st.tuples(st.integers(0, WIDTH), st.integers(0, DEPTH))
steps = st.integers(-12, 12)
runs = st.tuples(steps, st.just(0)) | st.tuples(st.just(0), steps) | st.tuples(steps, steps)
walls = st.builds(lambda a, run: (*a, a[0] + run[0], a[1] + run[1]), points, runs.filter(any))
props = st.builds(
    lambda at, w, d: Prop("Crate", *at, at[0] + w, at[1] + d),
    points,
    st.integers(1, 6),
    st.integers(1, 6),
)
terrains = st.builds(
    lambda w, p: Terrain(WIDTH, DEPTH, tuple(w), tuple(p)),
    st.lists(walls, max_size=6),
    st.lists(props, max_size=4),
)
moves = st.integers(1, 7)
many = settings(max_examples=60, deadline=None, derandomize=True)


def from_line(at, x1, y1, x2, y2):
    dx, dy = x2 - x1, y2 - y1
    share = ((at[0] - x1) * dx + (at[1] - y1) * dy) / (dx * dx + dy * dy or 1)
    share = max(0, min(1, share))
    return dist(at, (x1 + share * dx, y1 + share * dy))


def clearance(terrain, at):
    x, y = at
    return min(
        *(x, y, WIDTH - x, DEPTH - y),
        *(from_line(at, *wall) for wall in terrain.walls),
        *(hypot(max(w - x, 0, x - e), max(s - y, 0, y - n)) for _, w, s, e, n in terrain.props),
    )


def along(a, b, count=12):
    return [
        (a[0] + (b[0] - a[0]) * n / count, a[1] + (b[1] - a[1]) * n / count)
        for n in range(count + 1)
    ]


def crowd_at(terrain, places, each):
    crowd = []
    for near in places:
        crowd += free_spots(terrain, near, crowd, each)
    return crowd


@many
@given(terrains, st.lists(points, min_size=1, max_size=3), points, moves, st.sampled_from([0, 2.2]))
def test_nobody_outruns_their_move_meets_terrain_or_overlaps(terrain, places, goal, move, within):
    crowd = crowd_at(terrain, places, 3)
    assert all(dist(a, b) >= 2 for a, b in combinations(crowd, 2))
    for _ in range(6):
        for index, start in enumerate(crowd):
            others = crowd[:index] + crowd[index + 1 :]
            end = crowd[index] = leg_toward(terrain, start, goal, move, others, within)
            assert dist(start, end) <= move
            assert all(clearance(terrain, at) >= 1 - TINY for at in along(start, end))
            assert all(from_line(other, *start, *end) >= 2 - TINY for other in others)


def has_way_by_squares(terrain, start, goal, others):
    """From middle to middle, with room to spare, so that a way found is surely a way."""
    seen, waiting = {start}, [start]
    while waiting:
        x, y = waiting.pop()
        for step in ((x + 2, y), (x - 2, y), (x, y + 2), (x, y - 2)):
            if step not in seen and all(
                clearance(terrain, at) >= 2.2 and all(dist(at, other) >= 2.2 for other in others)
                for at in along((x, y), step, 2)
            ):
                seen.add(step)
                waiting.append(step)
    return goal in seen


@many
@given(terrains, points, points, st.lists(points, max_size=5), moves)
def test_whoever_has_a_way_arrives(terrain, near, far, places, move):
    ends = crowd_at(terrain, [near, far, *places, *places, *places], 1)
    if len(ends) < 2:
        return
    at, goal, *others = ends
    alone = shortest_way(terrain, at, goal)
    for figures in ([], others):
        if has_way_by_squares(terrain, at, goal, figures) or (alone and not figures):
            here = at
            for _ in range(150 // move):
                if terrain.touches(here, goal):
                    break
                here = leg_toward(terrain, here, goal, move, figures)
            assert terrain.touches(here, goal)


@many
@given(terrains, points, points)
def test_sight_is_mutual_and_only_a_wall_stops_it(terrain, a, b):
    assert terrain.sees(a, b) == terrain.sees(b, a)
    if not terrain.sees(a, b):
        assert min(from_line(at, *wall) for at in along(a, b, 100) for wall in terrain.walls) < 0.2
