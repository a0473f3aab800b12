"""A picture is a list of marks: plain values, so two pictures can be compared and sprites kept."""

from collections.abc import Callable, Iterable
from typing import Literal, NamedTuple, TypeAlias

import pygame

from companion.ui.screen.art.rounded_rect import rounded
from companion.ui.screen.lettering import line_height, overhang, render, width_of
from companion.ui.screen.theme import Colour

Area: TypeAlias = tuple[int, int, int, int]
Motion: TypeAlias = Literal["", "pop", "drop", "rise", "grow"]
LEFT, CENTRE, RIGHT = 0.0, 0.5, 1.0


class Mark(NamedTuple):
    x: int
    y: int
    w: int
    h: int
    art: Callable[..., pygame.Surface]  # called with w, h and `args`
    args: tuple[object, ...] = ()
    says: str = ""  # its entry in `Screen.lines`
    motion: Motion = ""  # how it arrives
    crop: Area | None = None  # the part that is drawn, from its own corner


def rounded_rect(
    area: Area | pygame.Rect, colour: Colour, radius: int = 0, motion: Motion = ""
) -> Mark:
    x, y, w, h = area
    return Mark(x, y, w, h, rounded, (colour, min(radius, w // 2, h // 2)), "", motion)


def label(
    text: str,
    size: int,
    colour: Colour,
    x: int,
    y: int,
    align: float = LEFT,
    says: str | None = None,
) -> Mark:
    """One line, with its left end, middle or right end at x."""
    width, rise = width_of(text, size), overhang(text, size)
    return Mark(
        x - int(width * align),
        y - rise,
        width,
        line_height(size) + rise,
        render,
        (text, size, colour),
        text if says is None else says,
    )


def paragraph(
    lines: Iterable[str],
    size: int,
    colour: Colour,
    x: int,
    y: int,
    align: float = LEFT,
    says: str | None = None,
) -> list[Mark]:
    pitch = line_height(size)
    return [
        label(line, size, colour, x, y + row * pitch, align, says) for row, line in enumerate(lines)
    ]


def snapped(width: int) -> int:
    """Round down to one of four widths in each doubling, so that a drawing is seldom remade."""
    coarse = max(0, width.bit_length() - 3)
    return width >> coarse << coarse


def moved(marks: Iterable[Mark], dx: int, dy: int) -> list[Mark]:
    return [
        Mark(x + dx, y + dy, w, h, art, args, says, motion, crop)
        for x, y, w, h, art, args, says, motion, crop in marks
    ]
