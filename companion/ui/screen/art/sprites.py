"""The shared drawings as sprites, with their labels and health."""

from functools import lru_cache

import pygame

from companion.drawings.catalogue import HEALTH_BAR, NAMES, drawing, plate_of
from companion.ui.screen.art.pen import Pen
from companion.ui.screen.lettering import line_height, render, width_of
from companion.ui.screen.theme import GREEN, INK, RED, WHITE, YELLOW, Colour

_CAPITALS = 0.73  # their height, as a share of the type size
_LEAST_CAPITALS = 9  # pixels. On a small figure the number takes more than its share
_PALE_BLUE = (176, 230, 255)
_MASTER = 64  # pixels. Smaller ones are scaled from it, which is far quicker than drawing
_LARGEST_KEPT = 96  # pixels; the painter keeps larger ones, within its own limit


def sprite(side: int, look: str, label: str = "", turn: float = 0) -> pygame.Surface:
    """It may be shared, so it must not be drawn on."""
    if side == _MASTER and not (label or turn):
        return _master(side, look, "", 0)
    return (_kept if side <= _LARGEST_KEPT else _sprite)(side, look, label, turn)


def _sprite(side: int, look: str, label: str, turn: float) -> pygame.Surface:
    if turn:
        return pygame.transform.rotozoom(sprite(side, look), turn, 1)
    if not label and side < _MASTER:
        return pygame.transform.smoothscale(sprite(_MASTER, look), (side, side))
    if not label:
        pen = Pen(side, side)
        pen.draw(drawing(look))
        return pen.finish()
    picture, (x, y, width, height) = sprite(side, look).copy(), plate_of(look)
    unit = side / 100
    tall = max(min(_LEAST_CAPITALS, (side + 8) // 3), round(height * unit))
    words = cropped_words(label, round(tall / _CAPITALS), INK)
    if words.get_width() > (widest := max(round(width * unit), min(side - 4, 13))):
        words = pygame.transform.smoothscale(words, (widest, words.get_height()))
    place = words.get_rect(centerx=round(x * unit), bottom=round((y + height / 2) * unit))
    # A number that outgrows its plate, or has none, would be lost in the drawing.
    if look == "portal" or tall > height * unit + 1:
        is_blue = look.startswith(("meeseeks", "boss"))
        picture.fill(_PALE_BLUE if is_blue else WHITE, place.inflate(2, 2))
    picture.blit(words, place)
    return picture


_kept, _master = lru_cache(maxsize=192)(_sprite), lru_cache(maxsize=len(NAMES))(_sprite)


def picture(width: int, height: int, look: str, label: str = "") -> pygame.Surface:
    return sprite(width, look, label)


def figure(width: int, height: int, look: str, label: str, hp: int, max_hp: int) -> pygame.Surface:
    if not max_hp:
        return sprite(width, look, label)
    body = sprite(width, look, label).copy()
    x, _, across, down = (round(part * width / 100) for part in HEALTH_BAR)
    down = max(2, down)
    bar, share = pygame.Rect(x, height - down, across, down), min(1, hp / max_hp)
    body.fill(INK, bar)
    bar = bar.inflate(-2, -2) if down > 4 else bar
    bar.w = max(1, round(bar.w * share))
    body.fill(GREEN if share > 0.6 else YELLOW if share > 0.3 else RED, bar)
    return body


@lru_cache(maxsize=192)
def cropped_words(text: str, size: int, colour: Colour) -> pygame.Surface:
    line = render(max(1, width_of(text, size)), line_height(size), text, size, colour)
    return line.subsurface(line.get_bounding_rect())
