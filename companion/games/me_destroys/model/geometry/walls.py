"""Whether any of a board's walls lies between two points."""

from collections.abc import Sequence
from functools import lru_cache, reduce
from itertools import accumulate
from operator import and_, or_
from typing import TypeAlias

from companion.games.me_destroys.model.geometry.shapes import Point, Wall, crosses

_Some: TypeAlias = int  # of the walls, with a bit for each


def _reaching(ends: Sequence[tuple[int, int]], length: int) -> list[tuple[_Some, _Some]]:
    """For each cm of an axis, the walls that reach down to it, and those that reach up to it."""
    lows, highs = [0] * (length + 2), [0] * (length + 2)
    for number, pair in enumerate(ends):
        lows[max(0, min(pair))] |= 1 << number
        highs[max(0, max(pair))] |= 1 << number
    down, up = accumulate(lows, or_), list(accumulate(reversed(highs), or_))[::-1]
    return list(zip(down, up, strict=True))


class Walls:
    """Only those that overlap a line along both edges of the board and both diagonals are tried.

    So 400 cost little more than 4.
    """

    def __init__(self, walls: Sequence[Wall], width: int, depth: int) -> None:
        def along_axes(x: float, y: float) -> tuple[int, int, int, int]:
            return int(x), int(y), int(x + y), int(x - y + depth)

        ends = [(along_axes(*wall[:2]), along_axes(*wall[2:])) for wall in walls]
        axes = [_reaching([(a[n], b[n]) for a, b in ends], width + depth) for n in range(4)]

        @lru_cache(maxsize=256)  # a crowd's lines all run between the same few points
        def reaching(x: float, y: float) -> list[_Some]:
            places = zip(axes, along_axes(x, y), strict=True)
            return [some for axis, place in places for some in axis[place]]

        self.all, self._reaching = walls, reaching
        self._last_met: Wall | None = None  # what hides one of a party mostly hides the next

    def cut(self, start: Point, end: Point) -> bool:
        """Both points are on the board."""
        if self._last_met and crosses(start, end, self._last_met):
            return True
        near = reduce(and_, map(or_, self._reaching(*start), self._reaching(*end)))
        while near:
            number = near.bit_length() - 1
            if crosses(start, end, self.all[number]):
                self._last_met = self.all[number]
                return True
            near ^= 1 << number
        return False
