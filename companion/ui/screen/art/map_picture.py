"""Draws a map. Every kind of thing has a shape of its own, so that colour only helps."""

from functools import lru_cache
from math import ceil, dist, hypot
from typing import NamedTuple

import pygame

from companion.engine.view import BoardMap, MapArrow, MapNote, column_name
from companion.printing.map_outlines import OUTLINES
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
_SMALLEST_FIGURE = 14  # pixels; any smaller cannot hold two digits
_GRID = mix(WELL, RAISED, 0.7)
_PROP = mix(RAISED, ORANGE, 0.3)
_REACH = mix(WELL, GREEN, 0.3)
_COLOURS: dict[str, Colour] = {
    "source": VIOLET, "terminal": YELLOW, "button": ORANGE, "exit": GREEN, "entrance": CREAM,
    "marker": MUTED, "portal": GREEN, "spot": MUTED, "friend": CREAM, "foe": SKY,
}  # fmt: skip
_SPENT = ("closed", "done")
_ARROW_COLOURS = {"move": MUTED, "hit": YELLOW, "miss": PINK}


class Lens(NamedTuple):
    """How the board lies on the picture."""

    zoom: float  # pixels to a cm
    west: float  # the point of the board at the picture's top left corner
    north: float
    left: int  # pixels kept for the rows' numbers
    foot: int  # and for the columns' letters
    size: int  # the largest type on a figure
    grid_size: int  # and all other type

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
    pitch, half = round(board.square * lens.zoom), board.square / 2
    side = max(lens.grid_size + 4, pitch)
    table = lens.rect(-half, -half, board.width + half, board.depth + half)
    for mark in board.marks:
        token = _token(mark.kind, mark.state, side + 2)
        # Places at one point, such as an entrance that is an exit too, stand side by side.
        here = [other for other in board.marks if (other.x, other.y) == (mark.x, mark.y)]
        x, y = lens.pixel(mark.x, mark.y)
        x += (2 * here.index(mark) + 1 - len(here)) * (side + 2) // 2
        at = token.get_rect(center=(x, y)).clamp(table).center
        _put(picture, token, at)
        colour = _colour(mark.kind, mark.state)
        label = _label(mark.label, lens.grid_size, colour, side * 3 // 4, side * 4 // 7)
        _put(picture, label, at)
    for arrow in board.arrows:
        _arrow(picture, arrow, lens, side)
    # Rings go under the figures, and tags over them, so that no line crosses a number.
    for note in (note for note in board.notes if note.radius):
        at = lens.pixel(note.x, note.y)
        pygame.draw.circle(picture, WHITE, at, note.radius * lens.zoom, max(2, side // 10))
    bodies = _figures(picture, board, lens, max(pitch, min(2 * pitch, lens.size + 3)))
    for note in board.notes:
        _tag(picture, note, lens, side, bodies)
    picture.set_clip(None)
    return picture


def _figures(
    picture: pygame.Surface, board: BoardMap, lens: Lens, largest: int
) -> list[pygame.Rect]:
    """Each is as large as its neighbours allow. The numbers go on last, so none is covered."""
    spots = [lens.pixel(figure.x, figure.y) for figure in board.figures]
    bodies = []
    for figure, at in zip(board.figures, spots, strict=True):
        room = min((dist(at, other) for other in spots if other is not at), default=largest)
        side = max(_SMALLEST_FIGURE, min(largest, round(room / 2) * 2))
        if figure.state == "active":
            pygame.draw.circle(picture, YELLOW, at, side * 0.72 + 2, max(2, side // 8))
        bodies.append(pygame.Rect(at[0] - side // 2, at[1] - side // 2, side, side))
    for figure, body in zip(board.figures, bodies, strict=True):
        picture.blit(_token(figure.side, figure.state, body.w), body)
    for figure, body in zip(board.figures, bodies, strict=True):
        label = _label(figure.label, lens.size, INK, body.w * 4 // 5, body.h * 2 // 3)
        _put(picture, label, body.center)
    return bodies


def _put(picture: pygame.Surface, sprite: pygame.Surface, at: tuple[int, int]) -> None:
    picture.blit(sprite, sprite.get_rect(center=at))


@lru_cache(maxsize=96)
def _label(text: str, size: int, colour: Colour, width: int, height: int) -> pygame.Surface:
    """Squeezed to fit, since dark letters that left their token would run into the dark floor."""
    words = _words(text, size, colour)
    shrink = min(1, height / max(1, words.get_height()))
    fitted = min(width, round(words.get_width() * shrink)), round(words.get_height() * shrink)
    return pygame.transform.smoothscale(words, fitted)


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


def _colour(kind: str, state: str) -> Colour:
    return mix(_COLOURS[kind], WELL, 0.35) if state in _SPENT else _COLOURS[kind]


@lru_cache(maxsize=48)
def _token(kind: str, state: str, side: int) -> pygame.Surface:
    """Figures are solid and marks hollow. A mark may be struck out, or have a padlock."""
    is_figure, colour = kind in ("friend", "foe"), _colour(kind, state)
    large = side * _SMOOTHING
    shape = pygame.Surface((large, large), pygame.SRCALPHA)
    shape.fill((*WELL, 0))
    rim = max(_SMOOTHING + 1, large // 12)
    layers = ((WELL, 0), (colour, 2)) if is_figure else ((colour, 0), (WELL, rim))
    for fill, inset in layers if kind not in ("marker", "spot") else ():
        inner = large - 2 * inset
        if outline := OUTLINES.get(kind):
            corners = [(inset + x * (inner - 1), inset + y * (inner - 1)) for x, y in outline]
            pygame.draw.polygon(shape, fill, corners)
        else:
            pygame.draw.ellipse(shape, fill, (inset, inset, inner, inner))
    if state in _SPENT:
        pygame.draw.line(shape, WHITE, (0, large), (large, 0), rim)
    if state == "locked":
        unit = large / 10
        pygame.draw.circle(shape, WHITE, (8.2 * unit, 7 * unit), 1.4 * unit, round(unit / 2))
        pygame.draw.rect(shape, WHITE, (6.4 * unit, 7.2 * unit, 3.6 * unit, 2.8 * unit))
    return pygame.transform.smoothscale(shape, (side, side))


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
    thickness, neck = thin + 2 * (arrow.kind == "hit"), max(0, tip - head)
    pygame.draw.line(picture, colour, along(min(side / 3, neck)), along(neck), thickness)
    wing = head / 2 + thickness / 2
    pygame.draw.polygon(
        picture, colour, [along(tip), along(tip - head, wing), along(tip - head, -wing)]
    )


def _tag(
    picture: pygame.Surface, note: MapNote, lens: Lens, side: int, bodies: list[pygame.Rect]
) -> None:
    """Above or below its figure, whichever hides less."""
    (x, y), clip = lens.pixel(note.x, note.y), picture.get_clip()
    if note.text and clip.collidepoint(x, y):
        words = _words(note.text, lens.grid_size, INK)
        box = words.get_rect(center=(x, y)).inflate(4, 4)
        away = (side + box.h) // 2 + 2
        tag = min(
            (box.move(0, rise).clamp(clip) for rise in (-away, away)),
            key=lambda tag: sum(tag.clip(body).w * tag.clip(body).h for body in bodies),
        )
        # In a crowd, only the pointer says whose odds they are.
        tip = y + (side // 2 - 2) * (1 if tag.centery > y else -1)
        pygame.draw.polygon(picture, YELLOW, [(x - 7, tag.centery), (x + 7, tag.centery), (x, tip)])
        pygame.draw.rect(picture, YELLOW, tag, border_radius=2)
        _put(picture, words, tag.center)
