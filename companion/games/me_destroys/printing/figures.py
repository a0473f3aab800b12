"""Our own Ricks and Morties, 132 units tall. No two of a kind share a hat and a coat."""

from collections.abc import Callable

from companion.printing.inks import (
    BLACK,
    GREEN,
    MIST,
    ORANGE,
    PINK,
    SAND,
    VIOLET,
    WHITE,
    YELLOW,
    Ink,
)
from companion.printing.sketch import Sketch, curve, mirrored, star

_TINTS = (GREEN, ORANGE, VIOLET, YELLOW, PINK)


def _bulb(pen: Sketch, tint: Ink) -> None:
    pen.oval(50, 10, 7, 7, YELLOW)
    pen.both([(39, 9), (33, 7)])
    pen.shape(curve((29, 31), (50, 2), (71, 31)), tint)


def _top_hat(pen: Sketch, tint: Ink) -> None:
    pen.shape([(34, 4), (66, 4), (64, 27), (36, 27)], tint)
    pen.line([(36, 22), (64, 22)], 4)
    pen.box((23, 26, 54, 5), 2, tint)


def _wizard(pen: Sketch, tint: Ink) -> None:
    pen.shape([(27, 31), (56, 2), (73, 31)], tint)
    pen.shape(star(53, 21, 6, 2.6, 5), BLACK)


def _horns(pen: Sketch, tint: Ink) -> None:
    horn = curve((32, 28), (12, 24), (17, 5), 5) + curve((17, 5), (22, 18), (38, 20), 5)
    pen.shape(horn)
    pen.shape(mirrored(horn))
    pen.shape(curve((29, 31), (50, -2), (71, 31)), tint)


def _crown(pen: Sketch, tint: Ink) -> None:
    pen.shape([(31, 31), (27, 8), (40, 19), (50, 4), (60, 19), (73, 8), (69, 31)], tint)


def _chef(pen: Sketch, tint: Ink) -> None:
    for x, y in ((35, 15), (65, 15), (50, 12)):
        pen.oval(x, y, 11, 9)
    pen.box((33, 20, 34, 11), 1, tint)


_HATS: tuple[Callable[[Sketch, Ink], None], ...] = (_bulb, _top_hat, _wizard, _horns, _crown, _chef)


def draw_rick(pen: Sketch, number: int, badge: str = "") -> None:
    """An old inventor in a lab coat. From the seventh on they wear dark goggles and a beard."""
    tint, second_lot = _TINTS[(number - 1) % len(_TINTS)], number > len(_HATS)
    for x in (38, 62):
        pen.oval(x, 127, 10, 4, MIST)
    pen.line([(68, 78), (86, 90), (88, 76)], 2.6)
    pen.shape([(85, 56), (91, 56), (91, 64), (97, 77), (79, 77), (85, 64)], tint)
    pen.line([(32, 78), (13, 94), (24, 104)], 2.6)
    pen.shape([(34, 68), (66, 68), (80, 124), (20, 124)], tint)
    for x in (26, 74):
        pen.shape(star(x, 41, 12, 7, 7), MIST)
    pen.box((29, 22, 42, 50), 17, SAND)
    if second_lot:
        pen.shape([(31, 56), (69, 56), (64, 72), (50, 81), (36, 72)], WHITE)
    pen.line([(29, 43), (71, 43)], 3)
    for x in (40, 60):
        pen.oval(x, 43, 8.5, 8.5, BLACK if second_lot else WHITE)
        pen.dot(x + 1.5, 42 if second_lot else 44, 2.6, WHITE if second_lot else BLACK)
    whisker = curve((50, 55), (40, 52), (32, 62), 4) + curve((32, 62), (44, 64), (50, 58), 4)
    pen.shape(whisker, MIST)
    pen.shape(mirrored(whisker), MIST)
    _HATS[(number - 1) % len(_HATS)](pen, tint)
    pen.box((30, 85, 40, 34), 3)
    pen.label(badge or str(number), 50, 102, 36, within=35)


def draw_morty(pen: Sketch, number: int, badge: str = "") -> None:
    """A small, worried helper with a big head."""
    tint = _TINTS[(number + 1) % len(_TINTS)]
    for x in (39, 61):
        pen.oval(x, 127, 10, 4, MIST)
    pen.both([(30, 92), (16, 100), (15, 110)], 2.6)
    for x in (15, 85):
        pen.oval(x, 112, 4, 4, SAND)
    pen.box((26, 80, 48, 44), 12, tint)
    for x in (23, 77):
        pen.oval(x, 62, 5, 6, SAND)
    pen.oval(50, 59, 27, 26, SAND)
    for x in (40, 60):
        pen.oval(x, 60, 7, 8)
        pen.dot(x, 61, 2.8)
    pen.line(curve((43, 77), (50, 71), (57, 77), 4))
    for x, y in ((30, 70), (34, 73), (70, 70), (66, 73)):
        pen.dot(x, y, 1)
    match number % 4:
        case 1:
            pen.line([(50, 30), (50, 17)])
            pen.shape([(32, 12), (68, 22), (68, 12), (32, 22)], YELLOW)
            pen.shape(curve((25, 48), (50, 8), (75, 48)), tint)
        case 2:
            pen.shape([(44, 10), (56, 10), (69, 43), (31, 43)], ORANGE)
            pen.line([(38, 27), (62, 27)], 5)
            pen.box((23, 42, 54, 6), 1, ORANGE)
        case 3:
            pen.box((70, 38, 26, 5), 2, MIST)
            pen.shape([(29, 24), (71, 24), (74, 48), (26, 48)], MIST)
        case _:
            pen.shape(star(50, 20, 9, 6, 9), WHITE)
            pen.shape(curve((26, 44), (50, 6), (74, 44)), tint)
            pen.box((24, 41, 52, 8), 3)
    pen.oval(50, 104, 16, 16)
    pen.label(badge or str(number), 50, 104, 30, within=26)
