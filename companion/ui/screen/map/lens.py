"""Which squares of a board are in view, and how large."""

from math import ceil, floor
from typing import NamedTuple

import pygame

from companion.engine.view import BoardMap, MapArea
from companion.ui.screen.theme import Scale

# A square's side, in body sizes. There are few, because each needs its own sprites.
_PITCHES = (1.45, 1.2, 1, 0.8, 0.65, 0.5, 0.4, 0.3, 0.2)
_MARGIN = 1  # squares round the focus, where they cost no more than a step of zoom
_LEAST_WHOLE_PITCH = 4


class Lens(NamedTuple):
    """Pixels are counted from the picture's top left corner."""

    zoom: float  # pixels to a cm
    seen: MapArea
    floor: tuple[int, int, int, int]  # the pixels of what is seen; the squares' names are outside
    scale: Scale

    def pixel(self, x: float, y: float) -> tuple[int, int]:
        zoom, (west, _, _, north), (left, top, _, _), _ = self
        return left + round((x - west) * zoom), top + round((north - y) * zoom)

    def point(self, x: float, y: float) -> tuple[float, float]:
        return (
            self.seen[0] + (x - self.floor[0]) / self.zoom,
            self.seen[3] - (y - self.floor[1]) / self.zoom,
        )

    def rect(self, west: float, south: float, east: float, north: float) -> pygame.Rect:
        (left, top), (right, bottom) = self.pixel(west, north), self.pixel(east, south)
        return pygame.Rect(left, top, right - left, bottom - top)

    def sees(self, x: float, y: float) -> bool:
        west, south, east, north = self.seen
        return west <= x <= east and south <= y <= north


def lens_for(board: BoardMap, focus: MapArea | None, size: tuple[int, int], scale: Scale) -> Lens:
    """The whole board, unless its figures would be small and there is a focus to close in on."""
    left, foot, rim = scale.tiny * 5 // 4, scale.tiny, max(1, scale.gap // 2)
    width, height = max(1, size[0] - left - 2 * rim), max(1, size[1] - foot - 2 * rim)
    square = board.square
    columns, rows = ceil(board.width / square), ceil(board.depth / square)
    pitch = min(width / columns, height / rows)
    pitch = floor(pitch) if pitch >= _LEAST_WHOLE_PITCH else pitch
    across, down = range(columns), range(rows)
    if focus and pitch < scale.body * 0.75:
        across, down = _span(focus[0::2], square, columns), _span(focus[1::2], square, rows)
        tight = min(width / len(across), height / len(down))
        roomy = min(width / (len(across) + 2 * _MARGIN), height / (len(down) + 2 * _MARGIN))
        # Room round the focus is given up before the figures are made small.
        most = max(roomy, min(tight, scale.body))
        steps = (round(scale.body * step) for step in _PITCHES)
        pitch = max(pitch, next((step for step in steps if step <= most), most))
        across = _widened(across, int(width / pitch + 1e-6), columns)
        down = _widened(down, int(height / pitch + 1e-6), rows)
    west, south = across.start * square, down.start * square
    east, north = min(board.width, across.stop * square), min(board.depth, down.stop * square)
    zoom = pitch / square
    w, h = max(1, round((east - west) * zoom)), max(1, round((north - south) * zoom))
    place = left + rim + (width - w) // 2, rim + (height - h) // 2, w, h
    return Lens(zoom, (west, south, east, north), place, scale)


def _span(ends: tuple[float, ...], square: int, count: int) -> range:
    first, last = (min(max(int(end // square), 0), count - 1) for end in ends)
    return range(first, last + 1)


def _widened(span: range, length: int, count: int) -> range:
    length = min(length, count)
    first = max(0, min(span.start - (length - len(span)) // 2, count - length))
    return range(first, first + length)
