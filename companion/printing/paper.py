"""Sizes of paper, and areas on it. Lengths are mm, from the top left corner."""

from typing import NamedTuple, TypeAlias

PAPERS = {"a4": (210.0, 297.0), "letter": (215.9, 279.4)}
MARGIN = 10.0  # which any home printer can reach

Spot: TypeAlias = tuple[float, float]


class Area(NamedTuple):
    x: float
    y: float
    width: float
    height: float

    @classmethod
    def around(cls, x: float, y: float, width: float, height: float) -> "Area":
        return cls(x - width / 2, y - height / 2, width, height)

    @property
    def right(self) -> float:
        return self.x + self.width

    @property
    def bottom(self) -> float:
        return self.y + self.height

    @property
    def middle(self) -> Spot:
        return self.x + self.width / 2, self.y + self.height / 2

    def inset(self, across: float, down: float | None = None) -> "Area":
        down = across if down is None else down
        return Area(self.x + across, self.y + down, self.width - 2 * across, self.height - 2 * down)

    def below(self, y: float) -> "Area":
        return Area(self.x, y, self.width, self.bottom - y)

    def shared_with(self, other: "Area") -> float:
        """In square mm."""
        across = min(self.right, other.right) - max(self.x, other.x)
        down = min(self.bottom, other.bottom) - max(self.y, other.y)
        return max(across, 0) * max(down, 0)


def sheet_of(paper: str, landscape: bool = False) -> Area:
    short, long = PAPERS[paper]
    return Area(0, 0, long, short) if landscape else Area(0, 0, short, long)
