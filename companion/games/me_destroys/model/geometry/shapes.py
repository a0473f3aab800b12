"""Points, bases and boxes."""

from collections.abc import Iterable
from math import dist, hypot
from typing import NamedTuple, TypeAlias

Point: TypeAlias = tuple[float, float]
Wall: TypeAlias = tuple[float, float, float, float]

BASE = 2  # cm across a base, and across a square
RADIUS = BASE / 2
TOUCH = 2.2  # cm between the centres of bases that touch
SLACK = 1e-9  # so that rounding never makes a graze into a collision


class Box(NamedTuple):
    """A rectangle at any angle. Its edge is outside it."""

    west: float  # the upright bounds, for passing it over quickly
    south: float
    east: float
    north: float
    x: float  # its middle
    y: float
    dx: float  # the direction of its length
    dy: float
    half_length: float
    half_width: float

    def corners(self, margin: float = 0) -> list[Point]:
        length, width = self.half_length + margin, self.half_width + margin
        return [
            (self.x + a * self.dx - b * self.dy, self.y + a * self.dy + b * self.dx)
            for a in (-length, length)
            for b in (-width, width)
        ]

    @property
    def is_upright(self) -> bool:
        return not (self.dx and self.dy)


def upright_box(west: float, south: float, east: float, north: float, margin: float = 0) -> Box:
    return Box(
        *(west - margin, south - margin, east + margin, north + margin),
        *((west + east) / 2, (south + north) / 2, 1, 0),
        *((east - west) / 2 + margin, (north - south) / 2 + margin),
    )


def box_round(wall: Wall, margin: float) -> Box:
    x1, y1, x2, y2 = wall
    length = hypot(x2 - x1, y2 - y1)
    dx, dy = (x2 - x1) / length, (y2 - y1) / length
    spread = margin * (abs(dx) + abs(dy))
    return Box(
        *(min(x1, x2) - spread, min(y1, y2) - spread, max(x1, x2) + spread, max(y1, y2) + spread),
        *((x1 + x2) / 2, (y1 + y2) / 2, dx, dy, length / 2 + margin, margin),
    )


def enters(start: Point, end: Point, boxes: Iterable[Box]) -> bool:
    """Whether a line passes through any box: it does unless some axis keeps the two apart."""
    (ax, ay), (bx, by) = start, end
    left, right = (ax, bx) if ax < bx else (bx, ax)
    low, high = (ay, by) if ay < by else (by, ay)
    mx, my, hx, hy = (ax + bx) / 2, (ay + by) / 2, (bx - ax) / 2, (by - ay) / 2
    for box in boxes:
        if right <= box[0] or left >= box[2] or high <= box[1] or low >= box[3]:
            continue
        _, _, _, _, x, y, dx, dy, length, width = box
        u, v = (mx - x) * dx + (my - y) * dy, (my - y) * dx - (mx - x) * dy
        hu, hv = hx * dx + hy * dy, hy * dx - hx * dy
        if (
            abs(u) < length + abs(hu) - SLACK
            and abs(v) < width + abs(hv) - SLACK
            and (start == end or abs(u * hv - v * hu) < length * abs(hv) + width * abs(hu) - SLACK)
        ):
            return True
    return False


def crosses(start: Point, end: Point, walls: Iterable[Wall]) -> bool:
    """A line through a wall's very end crosses it, or it would slip between two walls that meet."""
    (ax, ay), (bx, by) = start, end
    dx, dy = bx - ax, by - ay
    for x1, y1, x2, y2 in walls:
        wx, wy = x2 - x1, y2 - y1
        if (wx * (ay - y1) - wy * (ax - x1)) * (wx * (by - y1) - wy * (bx - x1)) < 0 and (
            dx * (y1 - ay) - dy * (x1 - ax)
        ) * (dx * (y2 - ay) - dy * (x2 - ax)) <= SLACK:
            return True
    return False


def bumps(start: Point, end: Point, others: Iterable[Point]) -> bool:
    """Whether a base that slides along a line meets another. It may back out of an overlap."""
    ax, ay = start
    dx, dy = end[0] - ax, end[1] - ay
    squared = dx * dx + dy * dy
    for x, y in others:
        x, y = x - ax, y - ay
        ahead = x * dx + y * dy
        if ahead > 0:
            share = ahead / squared if ahead < squared else 1
            if hypot(x - share * dx, y - share * dy) < BASE - SLACK:
                return True
    return False


def overlaps(at: Point, others: Iterable[Point]) -> bool:
    for other in others:  # noqa: SIM110 - twice as fast as any(), and much used
        if dist(at, other) < BASE - SLACK:
            return True
    return False


def tidy(x: float, y: float) -> Point:
    """Positions are kept to a tenth of a millimetre, so that they are saved exactly."""
    return round(x, 2), round(y, 2)


def toward(start: Point, end: Point, distance: float) -> Point:
    """The point that far along the line, even beyond `end`. Rounding never makes it farther."""
    length = dist(start, end)
    if not length or distance <= 0:
        return start
    dx, dy = (end[0] - start[0]) / length, (end[1] - start[1]) / length
    point = tidy(start[0] + dx * distance, start[1] + dy * distance)
    if dist(start, point) > distance:
        point = tidy(start[0] + dx * (distance - 0.01), start[1] + dy * (distance - 0.01))
    return point
