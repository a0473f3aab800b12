import pygame
import pytest

from companion.engine.view import (
    BoardMap,
    MapArrow,
    MapFigure,
    MapMark,
    MapNote,
    MapProp,
    Text,
)
from companion.table.frame import Choice
from companion.ui.map_words import map_lines
from companion.ui.screen.art.map_picture import draw_map
from companion.ui.screen.panels.board_map import map_mark, point_on_map
from companion.ui.screen.theme import CREAM, GREEN, SKY, WHITE, YELLOW, scale_for
from tests.screen.samples import SIZES, frame_of, list_of
from tests.screen.viewer import Viewer, assert_legible

BOARD = BoardMap(
    44,
    28,
    2,
    walls=((0, 22, 18, 22),),
    props=(MapProp("Desk", (8, 10, 14, 12)),),
    marks=(MapMark("terminal", "V", "Visitor log", 9, 7, "locked"),),
)
FIGHT = BOARD._replace(
    figures=(MapFigure("friend", "R1", "Rick 1", 21, 5), MapFigure("foe", "3", "#3", 11, 13)),
    arrows=(MapArrow("move", 11, 17, 11, 13), MapArrow("miss", 11, 13, 21, 5)),
    reach=((21, 7), (23, 5)),
    notes=(MapNote("70%", 11, 13),),
    focus=(11, 5, 21, 13),
)
ROWS = (Choice("To the Visitor log: E4"), Choice("Stay"))


def picture_in(marks):
    (mark,) = (mark for mark in marks if mark.art is draw_map)
    return mark


def test_a_map_in_words():
    assert map_lines(BOARD)[1:3] == ["Walls: south of A12 to I12", "Props: Desk E6 to G6"]
    assert map_lines(FIGHT) == [
        "Map: 44 by 28 cm, A1 in the south-west to V14",
        "Places: Visitor log E4 (locked)",
        "Players: Rick 1 K3",
        "Enemies: #3 F7",
        "Moves: F9 to F7",
        "Misses: F7 to K3",
        "In reach: K4, L3",
        "Marked: F7 70%",
    ]


@pytest.mark.parametrize("size", SIZES[:7])
@pytest.mark.parametrize(
    "frame",
    [
        frame_of(FIGHT, Text("#3 to F7")),
        list_of(ROWS, FIGHT),
        frame_of(BOARD._replace(legend=True)),
    ],
    ids=["with words", "with a list", "with a legend"],
)
def test_a_map_is_on_the_first_page_and_covers_nothing(frame, size):
    marks = Viewer(size, frame).pages()[0]
    assert pygame.Rect((0, 0), size).contains(picture_in(marks)[:4])
    assert_legible(marks, size)


@pytest.mark.parametrize("size", [(320, 240), (800, 480)])
@pytest.mark.parametrize("focus", [None, FIGHT.focus])
def test_a_touch_on_a_figure_is_its_place_on_the_board(size, focus):
    plain = BOARD._replace(focus=focus)
    one = plain._replace(figures=(MapFigure("foe", "3", "#3", 15, 13),))
    before, after = (Viewer(size, frame_of(board)) for board in (plain, one))
    changed = pygame.mask.from_threshold(
        after.display.surface, (0, 0, 0), (9, 9, 9), before.display.surface
    )
    changed.invert()
    assert point_on_map(after.screen.marks, *changed.centroid()) == pytest.approx((15, 13), abs=0.5)
    assert point_on_map(after.screen.marks, 0, 0) is None


def test_a_small_screen_zooms_to_the_focus():
    whole, near = (Viewer(frame=frame_of(b)).screen.marks for b in (BOARD, FIGHT))
    assert picture_in(near).args[1].zoom > 1.4 * picture_in(whole).args[1].zoom


@pytest.mark.parametrize("sides", [(1, 1), (500, 500), (500, 1), (1, 500)])
def test_a_board_of_any_allowed_size_is_drawn(sides):
    marks = Viewer(frame=frame_of(BoardMap(*sides, 2))).screen.marks
    assert pygame.Rect(0, 0, 320, 240).contains(picture_in(marks)[:4])


def pixels(colour, **parts):
    """Where a bare board with these parts has this colour, on the smallest wide screen."""
    board = BoardMap(44, 28, 2, focus=(11, 9, 21, 13))._replace(**parts)
    mark = map_mark(board, pygame.Rect(0, 0, 312, 110), scale_for(320, 240))
    picture = draw_map(mark.w, mark.h, *mark.args)
    return pygame.mask.from_threshold(picture, colour, (24, 24, 24))


def test_a_figure_with_room_round_it_has_a_number_as_tall_as_body_text():
    eight, blank = ((MapFigure("foe", label, "#8", 15, 11),) for label in ("8", ""))
    number = pixels(SKY, figures=blank)
    number.erase(pixels(SKY, figures=eight), (0, 0))
    assert number.get_bounding_rects()[0].h >= 13


def test_a_ring_does_not_cross_the_odds():
    odds, ring = MapNote("70%", 15, 11), MapNote("", 15, 11, 1.6)
    assert pixels(WHITE, notes=(odds, ring)).count()
    assert pixels(YELLOW, notes=(odds, ring)).count() == pixels(YELLOW, notes=(odds,)).count() > 0


def test_the_odds_do_not_hide_the_figure_behind():
    queue = (MapFigure("foe", "1", "#1", 15, 11), MapFigure("foe", "2", "#2", 15, 13))
    tagged = pixels(SKY, figures=queue, notes=(MapNote("70%", 15, 11),))
    behind = pixels(SKY, figures=queue).connected_components()[0]
    assert tagged.overlap_area(behind, (0, 0)) == behind.count()


def test_two_places_at_one_point_both_show():
    way_in, way_out = MapMark("entrance", "In", "In", 15, 11), MapMark("exit", "E", "Exit", 15, 11)
    for colour, mark in ((CREAM, way_in), (GREEN, way_out)):
        both = pixels(colour, marks=(way_in, way_out)).count()
        assert both == pixels(colour, marks=(mark,)).count() > 0
