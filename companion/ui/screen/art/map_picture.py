"""Draws a map. Every kind of thing has a shape of its own, so that colour only helps."""

from functools import lru_cache
from math import ceil, hypot
from typing import NamedTuple

import pygame

from companion.engine.view import BoardMap, MapArrow, MapNote, column_name
from companion.ui.screen.lettering import line_height, render, width_of
from companion.ui.screen.theme import (
    CREAM,
    GREEN,
    INK,
    MUTED,
    NIGHT,
    ORANGE,
    PINK,
    RAISED,
    SKY,
    VIOLET,
    WELL,
    WHITE,
    YELLOW,
    Colour,
    mix,
)

_SMOOTHING = 3
_GRID = mix(WELL, RAISED, 0.7)
_PROP = mix(RAISED, ORANGE, 0.3)
_REACH = mix(WELL, GREEN, 0.3)
_BOX = ((0, 0), (1, 0), (1, 1), (0, 1))
# Outlines in a unit square. A shape with none is round.
_OUTLINES: dict[str, tuple[tuple[float, float], ...]] = {
    "source": ((0.25, 0), (0.75, 0), (1, 0.5), (0.75, 1), (0.25, 1), (0, 0.5)),
    "terminal": ((0, 0), (1, 0), (1, 0.82), (0.62, 0.82), (0.8, 1), (0.2, 1), (0.38, 0.82),
                 (0, 0.82)),
    "exit": ((0.5, 0), (1, 0.25), (1, 1), (0, 1), (0, 0.25)),
    "entrance": ((0, 0), (1, 0), (1, 0.7), (0.5, 1), (0, 0.7)),
    "portal": ((0.5, 0), (1, 0.5), (0.5, 1), (0, 0.5)),
    "friend": _BOX,
}  # fmt: skip
_COLOURS: dict[str, Colour] = {
    "source": VIOLET, "terminal": YELLOW, "button": ORANGE, "exit": GREEN, "entrance": CREAM,
    "marker": MUTED, "portal": GREEN, "spot": MUTED, "friend": CREAM, "foe": SKY,
}  # fmt: skip
_ARROW_COLOURS = {"move": MUTED, "hit": YELLOW, "miss": PINK}


class Lens(NamedTuple):
    """How the board lies on the picture."""

    zoom: float  # pixels to a cm
    west: float  # the point of the board at the picture's top left corner
    north: float
    left: int  # pixels kept for the rows' numbers
    foot: int  # and for the columns' letters
    size: int  # of the type on figures and marks
    grid_size: int

    def pixel(self, x: float, y: float) -> tuple[int, int]:
        return round((x - self.west) * self.zoom), round((self.north - y) * self.zoom)

    def point(self, x: float, y: float) -> tuple[float, float]:
        return self.west + x / self.zoom, self.north - y / self.zoom

    def rect(self, west: float, south: float, east: float, north: float) -> pygame.Rect:
        (left, top), (right, bottom) = self.pixel(west, north), self.pixel(east, south)
        return pygame.Rect(left, top, right - left + 1, bottom - top + 1)


def draw_map(width: int, height: int, board: BoardMap, lens: Lens) -> pygame.Surface:
    picture = pygame.Surface((width, height), 0, 32)
    picture.fill(NIGHT)
    _grid_names(picture, board, lens)
    picture.set_clip((lens.left, 0, width - lens.left, height - lens.foot))
    _ground(picture, board, lens)
    side = max(lens.size + 4, round(board.square * lens.zoom))
    for mark in board.marks:
        token = _token(mark.kind, mark.label, mark.state, side + 2, lens.grid_size)
        _put(picture, token, lens.pixel(mark.x, mark.y))
    for arrow in board.arrows:
        _arrow(picture, arrow, lens, side)
    for figure in sorted(board.figures, key=lambda figure: figure.state == "active"):
        at = lens.pixel(figure.x, figure.y)
        if figure.state == "active":
            pygame.draw.circle(picture, YELLOW, at, side * 0.75 + 2, max(2, side // 8))
        _put(picture, _token(figure.side, figure.label, figure.state, side, lens.size), at)
    for note in board.notes:
        _note(picture, note, lens, side)
    picture.set_clip(None)
    return picture


def _put(picture: pygame.Surface, sprite: pygame.Surface, at: tuple[int, int]) -> None:
    picture.blit(sprite, sprite.get_rect(center=at))


@lru_cache(maxsize=160)
def _words(text: str, size: int, colour: Colour) -> pygame.Surface:
    line = render(max(1, width_of(text, size)), line_height(size), text, size, colour)
    return line.subsurface(line.get_bounding_rect())


def _grid_names(picture: pygame.Surface, board: BoardMap, lens: Lens) -> None:
    """Every square is named where there is room, else every second or third."""
    width, height = picture.get_size()
    square, size = board.square, lens.grid_size
    columns, pitch = ceil(board.width / square), square * lens.zoom
    for column in range(0, columns, ceil(size * (0.7 if columns <= 26 else 1.5) / pitch)):
        x, _ = lens.pixel((column + 0.5) * square, 0)
        if lens.left <= x <= width - size // 2:
            _put(picture, _words(column_name(column), size, MUTED), (x, height - lens.foot // 2))
    for row in range(0, ceil(board.depth / square), ceil(size * 0.8 / pitch)):
        _, y = lens.pixel(0, (row + 0.5) * square)
        if size // 2 <= y <= height - lens.foot:
            _put(picture, _words(str(row + 1), size, MUTED), (lens.left // 2, y))


def _ground(picture: pygame.Surface, board: BoardMap, lens: Lens) -> None:
    floor, half = lens.rect(0, 0, board.width, board.depth), board.square / 2
    pygame.draw.rect(picture, WELL, floor)
    for x, y in board.reach:
        pygame.draw.rect(picture, _REACH, lens.rect(x - half, y - half, x + half, y + half))
        pygame.draw.circle(picture, GREEN, lens.pixel(x, y), max(1, lens.zoom / 5))
    if board.square * lens.zoom >= 4:
        for x in range(0, board.width, board.square):
            pygame.draw.line(picture, _GRID, lens.pixel(x, 0), lens.pixel(x, board.depth))
        for y in range(0, board.depth, board.square):
            pygame.draw.line(picture, _GRID, lens.pixel(0, y), lens.pixel(board.width, y))
    pygame.draw.rect(picture, mix(RAISED, MUTED, 0.4), floor, 1)
    for prop in board.props:
        area = lens.rect(*prop.area)
        pygame.draw.rect(picture, _PROP, area)
        pygame.draw.line(picture, RAISED, area.topleft, (area.right - 1, area.bottom - 1))
        pygame.draw.line(picture, RAISED, (area.left, area.bottom - 1), (area.right - 1, area.top))
        pygame.draw.rect(picture, mix(_PROP, CREAM, 0.4), area, 1)
    thickness = max(2, round(lens.zoom * 0.4))
    for x1, y1, x2, y2 in board.walls:
        pygame.draw.line(picture, WHITE, lens.pixel(x1, y1), lens.pixel(x2, y2), thickness)


@lru_cache(maxsize=96)
def _token(kind: str, label: str, state: str, side: int, size: int) -> pygame.Surface:
    """Figures are solid and marks hollow. A mark may be struck out, or have a padlock."""
    is_figure, spent = kind in ("friend", "foe"), state in ("closed", "done")
    colour = mix(_COLOURS[kind], WELL, 0.35) if spent else _COLOURS[kind]
    large = side * _SMOOTHING
    shape = pygame.Surface((large, large), pygame.SRCALPHA)
    shape.fill((*WELL, 0))
    rim = max(_SMOOTHING + 1, large // 12)
    layers = ((WELL, 0), (colour, 2)) if is_figure else ((colour, 0), (WELL, rim))
    for fill, inset in layers if kind not in ("marker", "spot") else ():
        inner = large - 2 * inset
        if outline := _OUTLINES.get(kind):
            corners = [(inset + x * (inner - 1), inset + y * (inner - 1)) for x, y in outline]
            pygame.draw.polygon(shape, fill, corners)
        else:
            pygame.draw.ellipse(shape, fill, (inset, inset, inner, inner))
    if spent:
        start, end = (
            ((0, large - rim), (large, large - rim)) if is_figure else ((0, large), (large, 0))
        )
        pygame.draw.line(shape, WHITE, start, end, rim)
    if state == "locked":
        unit = large / 10
        pygame.draw.circle(shape, WHITE, (8.2 * unit, 7 * unit), 1.4 * unit, round(unit / 2))
        pygame.draw.rect(shape, WHITE, (6.4 * unit, 7.2 * unit, 3.6 * unit, 2.8 * unit))
    token = pygame.transform.smoothscale(shape, (side, side))
    words = _words(label, size, INK if is_figure else colour)
    # Dark letters that reached the edge would run into the dark floor.
    fitted = min(words.get_width(), side * 3 // 4), min(words.get_height(), side * 4 // 7)
    if fitted != words.get_size():
        words = pygame.transform.smoothscale(words, fitted)
    _put(token, words, (side // 2, side // 2))
    return token


def _arrow(picture: pygame.Surface, arrow: MapArrow, lens: Lens, side: int) -> None:
    """A move is thin, a hit is thick, and a miss is dashed and has no head."""
    start, end = lens.pixel(arrow.x1, arrow.y1), lens.pixel(arrow.x2, arrow.y2)
    length = hypot(end[0] - start[0], end[1] - start[1])
    tip = length - side / 2
    if tip < 2:
        return
    dx, dy = (end[0] - start[0]) / length, (end[1] - start[1]) / length

    def along(distance: float, aside: float = 0) -> tuple[float, float]:
        return start[0] + dx * distance - dy * aside, start[1] + dy * distance + dx * aside

    colour, thin, head = _ARROW_COLOURS[arrow.kind], max(1, side // 12), side * 0.4
    if arrow.kind == "miss":
        for dash in range(0, int(tip), 8 * thin):
            pygame.draw.line(picture, colour, along(dash), along(min(tip, dash + 4 * thin)), thin)
        return
    thickness = thin + 2 * (arrow.kind == "hit")
    pygame.draw.line(picture, colour, start, along(max(0, tip - head)), thickness)
    wing = head / 2 + thickness / 2
    pygame.draw.polygon(
        picture, colour, [along(tip), along(tip - head, wing), along(tip - head, -wing)]
    )


def _note(picture: pygame.Surface, note: MapNote, lens: Lens, side: int) -> None:
    x, y = lens.pixel(note.x, note.y)
    if note.radius:
        pygame.draw.circle(picture, ORANGE, (x, y), note.radius * lens.zoom, max(2, side // 10))
    if note.text and picture.get_clip().collidepoint(x, y):
        words = _words(note.text, lens.grid_size, INK)
        tag = words.get_rect().inflate(3, 3)
        tag.midbottom = x, y - side // 2
        tag.clamp_ip(picture.get_clip())
        pygame.draw.rect(picture, YELLOW, tag, border_radius=2)
        _put(picture, words, tag.center)
