"""Fits a map into its room, and turns a touch on it back into centimetres."""

from collections.abc import Iterable

import pygame

from companion.engine.view import BoardMap, Text
from companion.ui.map_words import map_lines, prop_words
from companion.ui.screen.art.map_picture import Lens, draw_map
from companion.ui.screen.marks import Mark
from companion.ui.screen.panels.room import Room, Strip, cannot_fit
from companion.ui.screen.panels.words import lay_text
from companion.ui.screen.theme import Scale

_LEAST_LINES, _USUAL_LINES = 4, 6  # a map's height, in lines of body text


def lay_map(board: BoardMap, room: Room) -> list[Strip]:
    if room.height < room.scale.body * _LEAST_LINES:
        return cannot_fit(room)
    # A map to choose from gives up some height, sooner than part from its question.
    lines = _LEAST_LINES if board.reach or board.notes else _USUAL_LINES
    usual = room.height if board.legend else room.scale.body * lines
    height = min(room.height, usual + room.extra)
    mark = map_mark(board, pygame.Rect(0, 0, room.width, height), room.scale)
    # Larger type beside a map would only take its room.
    picture = Strip(mark.h, [mark._replace(y=0)], cramped=room.size > room.scale.body)
    return [picture, *(strip for text in legend_of(board) for strip in lay_text(text, room))]


def legend_of(board: BoardMap) -> list[Text]:
    """Markers are left out, since their numbers say all there is to say."""
    if not board.legend:
        return []
    marks = [mark for mark in board.marks if mark.kind != "marker"]
    entries = [f"{mark.label}={mark.name}" for mark in marks] + prop_words(board)
    key = ", ".join(entries)
    return [Text(f"{board.width} by {board.depth} cm\n{key}", "note")]


def map_mark(board: BoardMap, area: pygame.Rect, scale: Scale) -> Mark:
    """The whole board in the middle of `area`, or its focus if figures would be too small."""
    left, foot = scale.tiny * 3 // 2, scale.tiny + 1
    width, height = area.w - left, area.h - foot
    # The rim leaves room for what stands on the board's very edge.
    rim = board.square / 2
    across, down = board.width + 2 * rim, board.depth + 2 * rim
    zoom = min(width / across, height / down)
    x, y = board.width / 2, board.depth / 2
    if board.focus:
        west, south, east, north = board.focus
        x, y = (west + east) / 2, (south + north) / 2
        fitting = min(width / (east - west + 4 * rim), height / (north - south + 7 * rim))
        zoom = max(zoom, min(fitting, scale.body / board.square))
    width, height = min(width, round(across * zoom)), min(height, round(down * zoom))
    lens = Lens(
        zoom,
        _edge(x + rim, width / zoom, across) - rim - left / zoom,
        _edge(y + rim, height / zoom, down) - rim + height / zoom,
        left,
        foot,
        scale.body,
        scale.tiny,
    )
    place = pygame.Rect(0, 0, width + left, height + foot)
    place.center = area.center
    says = ". ".join(map_lines(board._replace(reach=(), arrows=())))
    return Mark(place.x, place.y, place.w, place.h, draw_map, (board, lens), says)


def _edge(middle: float, shown: float, whole: float) -> float:
    return max(0, min(middle - shown / 2, whole - shown))


def point_on_map(marks: Iterable[Mark], x: int, y: int) -> tuple[float, float] | None:
    """The point of the board under a pixel of a picture, if a map is there."""
    for mark in marks:
        if mark.art is draw_map:
            board, lens = mark.args
            assert isinstance(board, BoardMap) and isinstance(lens, Lens)
            if lens.left <= x - mark.x < mark.w and 0 <= y - mark.y < mark.h - lens.foot:
                east, north = lens.point(x - mark.x, y - mark.y)
                return (
                    round(max(0, min(east, board.width)), 1),
                    round(max(0, min(north, board.depth)), 1),
                )
    return None
