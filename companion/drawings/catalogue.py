"""Every drawing, by the name that a panel gives it."""

from collections.abc import Callable
from functools import lru_cache, partial
from typing import NamedTuple

from companion.drawings import figures
from companion.drawings.effects import EFFECTS
from companion.drawings.places import PLACES
from companion.drawings.props import PROPS
from companion.drawings.shapes import Drawing, fitted


class Plate(NamedTuple):
    """Where a drawing carries its label: the middle, and the most room that it may take."""

    x: float
    y: float
    width: float
    height: float  # of the capitals


FIGURE_PLATE = Plate(50, 73, 54, 29)
OTHER_PLATES = {
    "marker": Plate(51, 35, 56, 38),
    "portal": Plate(50, 50, 50, 40),
    "escape": Plate(38, 82, 42, 21),
}
HEALTH_BAR = (12, 91, 76, 9)  # x, y, width and height, under a figure

_READY = PLACES | PROPS | EFFECTS
_FIGURES: dict[str, Callable[[], Drawing]] = {
    **{f"rick-{n}": partial(figures.rick, n) for n in range(1, figures.RICKS + 1)},
    **{f"morty-{n}": partial(figures.morty, n) for n in range(1, figures.MORTIES + 1)},
    **{f"meeseeks-{mood}": partial(figures.meeseeks, mood) for mood in range(figures.MOODS)},
    "recruit": figures.recruit,
    "boss": figures.boss,
    "rick-down": figures.rick_down,
    "morty-down": figures.morty_down,
    "escape": lambda: (
        *fitted(PLACES["exit"], 34, 0, 0.72, 0.9),
        *fitted(figures.meeseeks(0), 0, 26, 0.76),
    ),
}
NAMES = (*_FIGURES, *_READY)


@lru_cache(maxsize=len(NAMES))
def drawing(name: str) -> Drawing:
    return _READY[name] if name in _READY else _FIGURES[name]()


def plate_of(name: str) -> Plate:
    return OTHER_PLATES.get(name, FIGURE_PLATE)
