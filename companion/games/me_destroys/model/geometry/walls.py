"""Whether any of a board's walls lies between two points."""

from collections.abc import Sequence
from itertools import accumulate
from operator import or_

from companion.games.me_destroys.model.geometry.shapes import Point, Wall, crosses


def _index(spans: Sequence[tuple[float, float]], length: int) -> tuple[list[int], list[int]]:
    """For each cm of an axis, the walls that have begun by it, and those that have yet to end.

    Each is an integer with a bit for every wall.
    """
    starts, ends = [0] * (length + 2), [0] * (length + 2)
    for number, span in enumerate(spans):
        starts[max(0, int(min(span)))] |= 1 << number
        ends[max(0, int(max(span)))] |= 1 << number
    return list(accumulate(starts, or_)), list(accumulate(reversed(ends), or_))[::-1]


class Walls:
    """Only those that overlap a line along both edges of the board and both diagonals are tried.

    So 400 cost little more than 4.
    """

    def __init__(self, walls: Sequence[Wall], width: int, depth: int) -> None:
        self.all, self._depth = walls, depth
        self._last_met: Wall | None = None  # what hides one of a party mostly hides the next
        starts = [self._along_axes(*wall[:2]) for wall in walls]
        ends = [self._along_axes(*wall[2:]) for wall in walls]
        self._axes = [
            _index([(a[axis], b[axis]) for a, b in zip(starts, ends, strict=True)], width + depth)
            for axis in range(4)
        ]

    def _along_axes(self, x: float, y: float) -> tuple[int, int, int, int]:
        return int(x), int(y), int(x + y), int(x - y + self._depth)

    def cut(self, start: Point, end: Point) -> bool:
        """Both points are on the board."""
        if self._last_met and crosses(start, end, self._last_met):
            return True
        near, one, other = -1, self._along_axes(*start), self._along_axes(*end)
        for (begun, unended), a, b in zip(self._axes, one, other, strict=True):
            near &= begun[b] & unended[a] if a < b else begun[a] & unended[b]
        while near:
            number = near.bit_length() - 1
            if crosses(start, end, self.all[number]):
                self._last_met = self.all[number]
                return True
            near ^= 1 << number
        return False
