from copy import deepcopy
from math import hypot

import pytest

from companion.games.me_destroys.model.geometry.lattice import free_spots
from companion.games.me_destroys.model.geometry.legs import leg_toward
from companion.games.me_destroys.model.geometry.terrain import Prop, Terrain, terrain_of
from companion.games.me_destroys.model.geometry.ways import shortest_way
from companion.games.me_destroys.scenarios import load_scenario

ROOM = Terrain(30, 20, ((10, 0, 10, 12),), (Prop("Crate", 20, 8, 24, 10),))
CELL = Terrain(20, 20, ((0, 6, 6, 6), (6, 6, 6, 0)))


@pytest.mark.parametrize(
    ("at", "name"),
    [((0, 0), "A1"), ((11, 13), "F7"), ((10, 12), "F7"), ((9.99, 1), "E1"), ((60, 20), "AD10")],
)
def test_square_names(at, name):
    terrain = Terrain(60, 20)
    assert terrain.square(at) == terrain.square(terrain.middle_of_square(at)) == name


def test_walls_block_sight_touch_and_blasts_and_props_do_not():
    assert not ROOM.sees((5, 5), (15, 5))
    assert ROOM.sees((5, 13), (15, 13))
    assert ROOM.sees((21, 5), (21, 15))
    assert not ROOM.touches((9, 5), (11, 5))
    assert [ROOM.touches((3, 5), (x, 5)) for x in (5.2, 5.21)] == [True, False]
    blasted = [ROOM.in_blast((9, 5), 3, (x, 5)) for x in (4.9, 5, 11)]
    assert blasted == [False, True, False]


def test_no_shot_slips_between_walls_that_meet():
    assert not CELL.sees((3, 3), (9, 9))


def test_cover_needs_the_prop_touched_and_crossed():
    assert ROOM.in_cover((21, 7), (21, 17))
    assert not ROOM.in_cover((21, 17), (21, 7))
    assert not ROOM.in_cover((21, 7), (13, 7))
    assert not ROOM.in_cover((21, 6.7), (21, 17))
    assert len(ROOM.cover_squares) == 10
    assert all(map(ROOM.beside_prop, ROOM.cover_squares))


def test_the_shortest_way_goes_round_the_end_of_a_wall():
    way = shortest_way(ROOM, (5, 5), (15, 5))
    assert way.points == ((9, 13), (11, 13), (15, 5))
    assert way.length == pytest.approx(2 * hypot(4, 8) + 2)
    assert shortest_way(CELL, (15, 15), (3, 3)) is None


@pytest.mark.parametrize(("gap", "passes"), [(1, False), (2, True)])
def test_a_gap_must_be_as_wide_as_a_base(gap, passes):
    terrain = Terrain(20, 20, ((0, 10, 8, 10), (8 + gap, 10, 20, 10)))
    assert bool(shortest_way(terrain, (3, 3), (15, 17))) == passes


def test_reach_is_what_one_straight_leg_can_end_on():
    assert ROOM.reachable_squares((9, 5), 2, [(9, 7)]) == [(9, 3), (7, 5), (9, 5)]
    assert (9, 9) not in ROOM.reachable_squares((9, 5), 5, [(9, 7)])


def test_free_spots_keep_to_their_side_of_a_wall_until_it_is_full():
    spots = free_spots(CELL, (5, 5), [(1, 1)], 20)
    assert (spots[0], len(spots)) == ((5, 5), 8)
    assert ROOM.fits(*free_spots(ROOM, (22, 9)))


def walk(terrain, at, goal, others, rounds):
    for _ in range(rounds):
        at = leg_toward(terrain, at, goal, 4, others)
    return at


def test_a_leg_is_the_whole_move_and_ends_on_touching():
    assert leg_toward(ROOM, (3, 15), (29, 15), 4) == (7, 15)
    assert leg_toward(ROOM, (3, 15), (7, 15), 4, [(7, 15)]) == pytest.approx((4.9, 15), abs=0.02)
    assert leg_toward(ROOM, (3, 15), (7, 15), 4, within=0) == (7, 15)


def test_a_figure_backs_out_of_a_pocket_of_others():
    pocket = [(13, 9), (15, 9), (17, 9), (13, 7), (17, 7), (13, 5), (17, 5)]
    terrain = Terrain(30, 20)
    assert terrain.touches(walk(terrain, (15, 6.9), (15, 17), pocket, 8), (15, 17))


def test_a_plugged_door_makes_a_queue():
    terrain = Terrain(20, 20, ((0, 10, 8, 10), (10, 10, 20, 10)))
    assert terrain.touches(walk(terrain, (9, 1), (9, 17), [(9, 10)], 5), (9, 10), 2.3)


def test_an_older_saves_places_are_known_by_name():
    (board,) = load_scenario("campaign:1", [])["boards"]
    old = deepcopy(board)
    del old["layout"]["walls"]
    places = old["layout"]["places"]
    places[:] = [{key: place[key] for key in ("name", "x", "y")} for place in places]
    assert set(terrain_of(board).sites) < set(terrain_of(old).sites)
    assert terrain_of(old).sites[-1].kind == "spot"
    assert terrain_of(board) is terrain_of(deepcopy(board))
